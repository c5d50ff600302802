package engine_test

import (
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/source/population"
)

// watchRubin lists, for each cell, Rubin's results and then the imputer's own Δ.
func watchRubin(t *testing.T, workers int, plan engine.Plan) [][]float64 {
	rubin, seen := estimator.Rubin(settings.Imputations), make([][]float64, len(plan.Cells))
	testkit.Must(t, engine.Watch[[]float64]{
		Plan: plan, Name: rubin.Name,
		Add: func(_ int, values *[]float64, sample *estimator.Sample, rand estimator.Rand) {
			*values = append(*values, rubin.Test(sample, rand).Variance, sample.Difference())
		},
		Collect: func(block engine.Block, values *[]float64) {
			seen[block.Cell] = append(seen[block.Cell], *values...)
		},
	}.Run(t.Context(), engine.Pool{Workers: workers}))
	return seen
}

func TestAWatchSeesTheDatasetsAndDrawsOfAScoring(t *testing.T) {
	s := scoring(2100, mixedCells(), builtIn("rubin", "naive")...)
	job := s.Job(engine.Options{KeepOutcomes: true})
	want := make([][]float64, len(s.Cells))
	testkit.Must(t, job.Run(t.Context(), engine.Pool{Workers: 1}, func(block engine.Scored) error {
		for i := range block.Count {
			rubin, naive := block.Outcomes[0][i].Result(), block.Outcomes[1][i].Result()
			want[block.Cell] = append(want[block.Cell], rubin.Variance, naive.Difference)
		}
		return nil
	}))
	for cell, got := range watchRubin(t, 3, s.Plan) {
		if len(got) != 2*2100 || !slices.Equal(got, want[cell]) {
			t.Errorf("cell %d: the watch saw other values than were scored", cell+1)
		}
	}
}

func TestSkipPassesOverReplicates(t *testing.T) {
	whole := watchRubin(t, 1, engine.Plan{Cells: mixedCells(), Seed: 1, Replicates: 1500})
	for cell, got := range watchRubin(t, 1, engine.Plan{Cells: mixedCells(), Seed: 1, Replicates: 1200, Skip: 300}) {
		if !slices.Equal(got, whole[cell][2*300:]) {
			t.Errorf("cell %d: skipping 300 replicates doesn't give the rest of a longer run", cell+1)
		}
	}
}

func TestAWatchIsShownOnlyWhatCanBeTested(t *testing.T) {
	cell := newCell(engine.Moments, 4, "mean", false)
	cell.Population.Mechanism = population.MCARBernoulli
	s := scoring(500, []*engine.Cell{cell}, builtIn("complete_case")...)
	defined := tally(t, 1, s)[0].Statistics[0].Moments.Count
	if seen := int64(len(watchRubin(t, 1, s.Plan)[0]) / 2); seen != defined || defined == 500 {
		t.Errorf("the watch saw %d datasets, and %d of 500 can be tested", seen, defined)
	}
}

func TestAPanicInAWatchIsBlamedOnIt(t *testing.T) {
	err := engine.Watch[int]{
		Plan: engine.Plan{Cells: mixedCells(), Replicates: 5}, Name: "mine",
		Add: func(int, *int, *estimator.Sample, estimator.Rand) { panic("no") },
	}.Run(t.Context(), engine.Pool{})
	testkit.Refused(t, err, `"mine" panicked in cell 1, replicate 1: no`)
}

func TestAWatchIsGivenWholeBlocksInGroupsOfTheSizeAsked(t *testing.T) {
	cells := unlikeBlocks(t)
	for most, want := range map[int]string{0: "[0 3 0 3 1 2]", 1: "[0 0 1 2 3 3]"} {
		var order []int
		testkit.Must(t, engine.Watch[int]{
			Plan: engine.Plan{Cells: cells, Replicates: 900, MostShared: most}, Name: "blocks",
			Add: func(int, *int, *estimator.Sample, estimator.Rand) {},
			Collect: func(block engine.Block, _ *int) {
				if block.First%819 == 0 {
					order = append(order, block.Cell)
				}
			},
		}.Run(t.Context(), engine.Pool{}))
		if !same(order, want) {
			t.Errorf("with MostShared %d the cells come as %v, want %s", most, order, want)
		}
	}
}
