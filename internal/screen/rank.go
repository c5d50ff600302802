// Package screen tests each feature of a real table against a two-class target, and says which discoveries hold.
//
// Package scan reads the table. [Rank] gives each feature a t-test from its moments: two_phase where helpers can stand
// in for its gaps, and otherwise Welch's. Real features are skewed and real classes unequal, and there a t is liberal
// just where screening works, in the far tail. So [Ranking.Shuffle] checks each t against shuffles of the rows, and
// features are selected by Benjamini and Hochberg's q on the larger of the two p-values.
package screen

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/screen/scan"
)

// Feature is one feature's tests, in the file's unit. A value that doesn't exist is NaN.
type Feature struct {
	*scan.Column
	Helper      string // The helpers that could be used, parted by commas.
	Correlation float64
	TwoPhase    bool // The t is two_phase's, and not Welch's.

	Means                               [2]float64
	Difference, SE                      float64
	DifferenceLow, DifferenceHigh       float64
	T, DF, P, Q                         float64
	PPermutation, QPermutation          float64
	PMissing                            float64
	PCompleteCase, PNaive, PEq16, PEq27 float64
	Notes                               []string

	sd             float64 // Within the classes, of the observed values.
	skewed         bool    // Enough to make its t liberal.
	hits, shuffles int
	place          int // Among the table's features.
}

// Tested reports whether the feature has a p.
func (f *Feature) Tested() bool { return !math.IsNaN(f.P) }

// Ranking is a table's features, by rising p.
type Ranking struct {
	*scan.Table
	Ranked []*Feature
	Level  float64

	tested []*Feature // The first of Ranked.
	// shuffling is how far the shuffles went.
	shuffling shuffling
}

// Rank tests every feature. eq27 is that statistic with the user's α, and level is for intervals and selection.
func Rank(t *scan.Table, eq27 estimator.Statistic, level float64) *Ranking {
	r := &Ranking{Table: t, Level: level, Ranked: make([]*Feature, len(t.Features))}
	tests := tester{Table: t, eq27: eq27, atLevel: student.NewTests([]float64{level})[0], byGaps: map[[2]int]float64{}}
	for i, c := range t.Features {
		r.Ranked[i] = tests.test(c)
		r.Ranked[i].place = i
	}
	slices.SortFunc(r.Ranked, func(a, b *Feature) int {
		if byP := cmp.Compare(-b.P, -a.P); byP != 0 {
			return byP
		}
		// A strong effect's p underflows to 0, and its t still tells.
		return cmp.Or(cmp.Compare(math.Abs(b.T), math.Abs(a.T)), cmp.Compare(a.place, b.place))
	})
	r.tested = r.Ranked[:count(r.Ranked, (*Feature).Tested)]
	adjust(r.tested, func(f *Feature) (float64, *float64) { return f.P, &f.Q })
	return r
}

// adjust gives each feature Benjamini and Hochberg's q for one of its p-values.
func adjust(features []*Feature, fields func(*Feature) (p float64, q *float64)) {
	type pair struct {
		p float64
		q *float64
	}
	pairs := make([]pair, len(features))
	for i, f := range features {
		pairs[i].p, pairs[i].q = fields(f)
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.p, b.p) })
	least := 1.0
	for i, pair := range slices.Backward(pairs) {
		least = min(least, pair.p*float64(len(pairs))/float64(i+1))
		*pair.q = least
	}
}

// Selects reports whether a feature is a discovery: by q_permutation or, where there was no shuffle, by q.
func (r *Ranking) Selects(f *Feature) bool {
	if r.shuffling.done {
		return f.QPermutation < r.Level
	}
	return f.Q < r.Level
}

// onlyByQ reports whether q would have added a feature to the selection.
func (r *Ranking) onlyByQ(f *Feature) bool { return f.Q < r.Level && !r.Selects(f) }

// forReader is the ranking with the selected features first.
func (r *Ranking) forReader() []*Feature {
	features := slices.Clone(r.Ranked)
	slices.SortStableFunc(features, func(a, b *Feature) int { return cmp.Compare(-b.QPermutation, -a.QPermutation) })
	return features
}

func count(features []*Feature, holds func(*Feature) bool) (n int) {
	for _, f := range features {
		if holds(f) {
			n++
		}
	}
	return n
}
