package tune_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/scenario"
)

func tuned(t *testing.T, keys string) *tune.Tuning {
	t.Helper()
	tuning, err := tune.Run(t.Context(), engine.Pool{}, testkit.Scenario(t, keys))
	testkit.Must(t, err)
	return tuning
}

func TestTheTunedAlphasDoWhatTheySay(t *testing.T) {
	for _, keys := range []string{
		"n: 20, missing: 0.5, imputation: by-class, replicates: 200000, ",
		"n: 20, missing: 0.5, imputation: knn-by-class, replicates: 10000, ",
	} {
		for _, row := range tuned(t, keys+"level: [0.01, 0.05, 0.5]").Rows {
			// Just above α, so that the replicate on the boundary doesn't reject by rounding.
			run := testkit.Run(t, fmt.Sprintf("%sstatistics: eq27, level: %v, alpha: [%v, %v]",
				keys, row.Level, row.Alpha+1e-9, row.AlphaVariance))
			testkit.Close(t, "rate on the same datasets", run.Row(0, 0, 0).Judged.Value, row.Level, 1e-12)
			testkit.Close(t, "ratio at the variance-matching α", run.Row(0, 1, 0).Of(measure.VarianceRatio).Value, 1,
				1e-9)
			fresh := tune.Tuned.Rate(row)
			testkit.Agrees(t, "rate on fresh datasets", fresh.Value, row.Level, math.Sqrt2*fresh.MCSE)
			if fresh.Value == row.Level {
				t.Error("the validation reused the datasets")
			}
		}
	}
}

// A run of 2R replicates, less one of R, is the fresh datasets.
func TestEachRuleHasTheRateThatARunGivesIt(t *testing.T) {
	const keys = "n_1: 30, n_2: 50, missing: 0.4, mechanism: mcar-bernoulli, imputation: class-term, " +
		"statistics: [eq27, naive], alpha: [auto, total], replicates: "
	row, first, both := tuned(t, keys+"5000").Rows[0], testkit.Run(t, keys+"5000"), testkit.Run(t, keys+"10000")
	for series, choice := range []tune.Choice{tune.Auto, tune.Total, tune.Naive} {
		fresh := 2*both.Row(0, series, 0).Judged.Value - first.Row(0, series, 0).Judged.Value
		testkit.Close(t, both.Series[series].String(), choice.Rate(row).Value, fresh, 1e-9)
	}
}

// Under known imputation with noise the naive test is exact, so the true α is −n_o.
func TestTheIntervalCovers95Percent(t *testing.T) {
	const seeds = 600
	covered := 0.0
	for seed := range seeds {
		row := tuned(t, fmt.Sprint("imputation: known, missing: 0.5, replicates: 4000, seed: ", seed)).Rows[0]
		if row.Low <= -100 && -100 <= row.High {
			covered++
		}
	}
	testkit.Agrees(t, "coverage", covered/seeds, 0.95, math.Sqrt(0.95*0.05/seeds))
}

func TestTheoryAndTheFormulaForLargeSamples(t *testing.T) {
	const keys = "n: 5000, missing: 0.5, imputation: [pooled, mean, class-term, class-mean], noise: [false, true]"
	for _, row := range tuned(t, keys).Rows {
		se := (row.High - row.Low) / (2 * measure.Z95)
		testkit.Agrees(t, "α against theory", row.Alpha, row.AlphaTheory(), se)
		testkit.Agrees(t, "α against the formula", row.Alpha, row.AlphaAuto(), se)
	}
}

func TestTheFormulaHoldsInUnequalClassesWhereNDoesNot(t *testing.T) {
	const keys = "n_1: 40, n_2: 160, missing_1: 0.6, missing_2: 0.1, imputation: class-term, noise: false"
	record := testkit.Records(t, testkit.Written(t, tuned(t, keys).WriteCSV))[0]
	testkit.Close(t, "alpha_auto", record.Number("alpha_auto"), 984, 0.5/984)
	testkit.Close(t, "alpha_over_total", record.Number("alpha_over_total"), record.Number("alpha")/200, 1e-6)
	testkit.Agrees(t, "the formula's rate", record.Number("auto_rejection_rate"), 0.05,
		record.Number("auto_rejection_mcse"))
	testkit.Agrees(t, "the rate at N", record.Number("total_rejection_rate"), 0.087, math.Sqrt(0.087*0.913/1e5))
}

func TestTheFormulaFailsOutsideItsAssumptions(t *testing.T) {
	s, err := scenario.BuiltIn("alpha-auto-limits")
	testkit.Must(t, err)
	tuning, err := tune.Run(t.Context(), engine.Pool{}, s)
	testkit.Must(t, err)
	var liberal []string
	for _, row := range tuning.Rows {
		if tune.Auto.Verdict(row) == measure.Liberal {
			p := &row.Cell.Population
			liberal = append(liberal, fmt.Sprintf("%s: shift %v, SD %.0f, n %d",
				row.Cell.Imputation.Name, p.HelperShift, p.SD(0), p.Classes[0].N))
		}
	}
	const want = "pooled: shift 0.5, SD 1, n 40; " +
		"pooled: shift 0, SD 2, n 40; class-term: shift 0, SD 2, n 40; class-mean: shift 0, SD 2, n 40; " +
		"class-term: shift 0, SD 1, n 8; class-mean: shift 0, SD 1, n 8"
	if got := strings.Join(liberal, "; "); got != want {
		t.Errorf("it is liberal in\n%s\nwant\n%s", got, want)
	}
}

func TestTheSingleAlphaKeepsEveryCellAtItsLevel(t *testing.T) {
	tuning := tuned(t, "n: [20, 100], imputation: [pooled, by-class]")
	for _, row := range tuning.Rows {
		rate := tune.Common.Rate(row)
		if row.High > tuning.Common[0] || rate.Value > 0.05+measure.DecisiveZ*rate.MCSE {
			t.Errorf("α = %v gives %+v", tuning.Common, row)
		}
	}
	testkit.Says(t, strings.Join(tuning.Notes(), " "), "The single α", "falls as low as",
		"cell 1 (n=20 imputation=pooled)")
}

const manyLevels = "imputation: [pooled, by-class], replicates: 2000, level: {from: 0.00025, to: 0.5, step: 0.00025}"

// Alone, a level keeps only its largest values. Among many, it is read from every replicate.
func TestALevelIsTunedTheSameAmongMany(t *testing.T) {
	among := tuned(t, manyLevels)
	for _, level := range []int{0, 39, 199, 1999} {
		alone := tuned(t, fmt.Sprint("imputation: [pooled, by-class], replicates: 2000, level: ", among.Levels[level]))
		for cell := range alone.Cells {
			numbers := func(r *tune.Row) string {
				text := fmt.Sprint(r.Alpha, r.Low, r.High)
				for _, choice := range []tune.Choice{tune.Tuned, tune.Common, tune.Auto} {
					text += fmt.Sprint(choice.Rate(r), choice.Verdict(r))
				}
				return text
			}
			if got, want := numbers(among.Row(cell, level)), numbers(alone.Row(cell, 0)); got != want {
				t.Errorf("level %v gives %s, but alone %s", among.Levels[level], got, want)
			}
		}
	}
}

func TestALevelCostsLittleMemory(t *testing.T) {
	s := testkit.Scenario(t, manyLevels)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	tuning, err := tune.Run(t.Context(), engine.Pool{Workers: 1}, s)
	runtime.ReadMemStats(&after)
	testkit.Must(t, err)
	// A store for each level would take 5,000 bytes a row.
	if perRow := (after.TotalAlloc - before.TotalAlloc) / uint64(len(tuning.Rows)); perRow > 3000 {
		t.Errorf("each row allocated %d bytes", perRow)
	}
}

func TestItStopsAmongTheLevels(t *testing.T) {
	s := testkit.Scenario(t, manyLevels)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0.0
	_, err := tune.Run(ctx, engine.Pool{Workers: 2, Progress: func(cost float64) {
		done += cost
		if done > tune.Cost(s)/10 {
			cancel()
		}
	}}, s)
	if err == nil || done > tune.Cost(s)/5 {
		t.Errorf("after %.2f of the work, the error is %v", done/tune.Cost(s), err)
	}
}

func TestProgressAddsUpToTheCost(t *testing.T) {
	for _, keys := range []string{manyLevels, "imputation: [pmm, mean], statistics: permutation, replicates: 500"} {
		s, done := testkit.Scenario(t, keys), 0.0
		_, err := tune.Run(t.Context(), engine.Pool{Progress: func(cost float64) { done += cost }}, s)
		testkit.Must(t, err)
		testkit.Close(t, "progress", done, tune.Cost(s), 1e-9)
	}
}

func TestWhatCannotBeTunedIsRefused(t *testing.T) {
	testkit.Refused(t, tune.Check(testkit.Scenario(t, "mu_2: [0, 1]")), "cell 2", "not under H0")
	testkit.Refused(t, tune.Check(testkit.Scenario(t, "replicates: 1e11")), "past the limit")
	testkit.Must(t, tune.Check(testkit.Scenario(t, "level: {from: 0.000025, to: 0.5, step: 0.000025}")))
}
