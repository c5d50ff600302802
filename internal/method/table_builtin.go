package method

import (
	"cmp"
	"fmt"

	"example.com/imputesim/internal/numeric/shuffle"
	"example.com/imputesim/internal/pipeline"
)

// builtInTableImputers lists the imputers that work on whole tables alone.
func builtInTableImputers() []*Imputer {
	entry := func(table TableImputer, reads ...Key) *Imputer {
		if table.Check == nil {
			table.Check = anySize
		}
		return &Imputer{Name: table.New(Settings{}).Name, Reads: reads, Table: &table}
	}
	return []*Imputer{
		entry(TableImputer{New: fixed(pipeline.None), Seconds: eachValue(0)}),
		entry(TableImputer{
			New:     func(s Settings) pipeline.Imputer { return pipeline.SampleKNN(s.Donors) },
			Seconds: func(s Settings, size TableSize) float64 { return knnSeconds(s, size, size.Rows) },

			LearnsFromOthers: true,
		}, Donors),
		entry(TableImputer{
			New:     func(s Settings) pipeline.Imputer { return pipeline.FeatureKNN(s.Donors) },
			Seconds: func(s Settings, size TableSize) float64 { return knnSeconds(s, size, size.Features) },

			LearnsFromOthers: true,
		}, Donors),
		entry(TableImputer{
			New:     func(s Settings) pipeline.Imputer { return pipeline.LowRank(s.Rank) },
			Seconds: lowRankSeconds, Check: checkRank, LearnsFromOthers: true,
		}, Rank),
		entry(TableImputer{New: fixed(pipeline.SampleDownshift), Seconds: eachValue(8)}),
	}
}

// builtInTableTests lists the tests that work on whole tables alone. A test's place gives it its colour and marker,
// so add at the end.
func builtInTableTests() []*Statistic {
	entry := func(statistic Statistic, table TableTest) *Statistic {
		test := table.New(Settings{})
		statistic.Name, table.IgnoresImputer, statistic.Table = test.Name, test.IgnoresImputer, &table
		return &statistic
	}
	return []*Statistic{
		entry(
			Statistic{Label: "Moderated", Summary: "limma's t, which steadies each variance by those of all features"},
			TableTest{New: fixed(pipeline.Moderated), Seconds: tSeconds, AssumesEqualSpread: true},
		),
		entry(
			Statistic{Label: "Learned", Summary: "the moderated t, helped across its gaps by the correlated features"},
			TableTest{
				New: fixed(pipeline.Learned), Seconds: learnedSeconds,
				LearnsFromOthers: true, AssumesEqualSpread: true,
			},
		),
		entry(
			Statistic{
				Label: "Welch, permutation", Reads: []Key{Permutations},
				Summary: "Welch's test, with the larger of its own p and a permutation test's",
			},
			TableTest{New: welchPermutation, Seconds: welchPermutationSeconds},
		),
	}
}

func anySize(Settings, TableSize) error { return nil }

// checkRank refuses a rank that would fit the centred table exactly, and so leave each gap at its feature's mean.
func checkRank(s Settings, size TableSize) error {
	if s.Rank < min(size.Rows-1, size.Features) {
		return nil
	}
	return fmt.Errorf("low-rank needs a rank under both the rows less 1 (%d) and the features (%d), but rank is %d",
		size.Rows-1, size.Features, s.Rank)
}

func welchPermutation(s Settings) pipeline.Test {
	return pipeline.WelchPermutation(s.SmallestLevel, s.LargestLevel, cmp.Or(s.Permutations, pipeline.Enough))
}

// The times below were fitted to one core with AVX2, on tables from 8 × 3,000 to 3,000 × 30, and hold within a
// factor of about three.

const (
	nanosecond = 1e-9
	// productSeconds is the time of one multiplication and addition in package gram. A distance's term takes two.
	productSeconds = 0.05 * nanosecond
)

func (s TableSize) values() float64 { return float64(s.Rows) * float64(s.Features) }

// eachValue is the Seconds of a method that spends some nanoseconds on each of a table's values.
func eachValue(nanoseconds float64) func(Settings, TableSize) float64 {
	return func(_ Settings, size TableSize) float64 { return nanoseconds * nanosecond * size.values() }
}

// tSeconds is the time of a t-test from the moments, most of which goes on its p-values.
func tSeconds(_ Settings, size TableSize) float64 {
	return (2*size.values() + 500*float64(size.Features)) * nanosecond
}

// knnSeconds is the time to compare every two of a number of vectors, and to fill their gaps.
func knnSeconds(s Settings, size TableSize, vectors int) float64 {
	count := float64(vectors)
	eachValue := 2*count*productSeconds + (5+3*size.Missing*min(float64(s.Donors), count))*nanosecond
	eachPair := (4 + float64(s.Donors)/8) * nanosecond
	return size.values()*eachValue + count*count*eachPair + count*2000*nanosecond
}

func lowRankSeconds(s Settings, size TableSize) float64 {
	const steps = 10
	side := float64(min(size.Rows, size.Features))
	eachValue := side/2*productSeconds + (2+float64(s.Rank)/2)*nanosecond
	return steps * (size.values()*eachValue + side*side*(side*0.7+25)*nanosecond)
}

// searchSeconds is the time to find every feature's helpers, once.
func searchSeconds(size TableSize) float64 {
	helpers := float64(min(size.Features, pipeline.MostHelpers))
	eachFeature := (helpers/4 + 700) * nanosecond
	return size.values()*(helpers*productSeconds+6*nanosecond) + float64(size.Features)*eachFeature
}

func learnedSeconds(s Settings, size TableSize) float64 {
	const folds = 5
	return tSeconds(s, size) + folds*(searchSeconds(size)+5*nanosecond*size.values())
}

// welchPermutationSeconds rests on each selected feature needing 20/threshold shuffles, where the threshold is the
// level times the share selected. Whatever that share, it comes to 20/level shuffles for each of the table's features.
func welchPermutationSeconds(s Settings, size TableSize) float64 {
	const ofNull = 200 // About the mean shuffles of a null feature, to its 50th hit.
	deals := shuffle.Deals([2]int{size.Rows / 2, size.Rows - size.Rows/2}, [2]int{})
	shuffles := min(ofNull+20/s.SmallestLevel, deals, float64(cmp.Or(s.Permutations, pipeline.Enough)))
	eachShuffle := (20 + float64(size.Rows)*(1-size.Missing)) * nanosecond
	return tSeconds(s, size) + float64(size.Features)*shuffles*eachShuffle
}
