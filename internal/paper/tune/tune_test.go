package tune_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/paper/tune"
)

func tuned(t *testing.T, keys string) *tune.Tuning {
	tuning, err := tune.Run(t.Context(), engine.Pool{}, testkit.Scenario(t, keys))
	testkit.Must(t, err)
	return tuning
}

func TestTheTunedAlphasDoWhatTheySay(t *testing.T) {
	const keys = "n: 20, missing: 0.5, imputation: by-class, replicates: 200000, "
	for _, row := range tuned(t, keys+"level: [0.01, 0.05, 0.5]").Rows {
		// Just above α, so that the replicate on the boundary doesn't reject by rounding.
		run := testkit.Run(t, fmt.Sprintf("%sstatistics: eq27, level: %v, alpha: [%v, %v]", keys, row.Level, row.Alpha+1e-9, row.AlphaVariance))
		testkit.Close(t, "rate on the same datasets", run.Row(0, 0, 0).Rejection.Value, row.Level, 1e-12)
		testkit.Close(t, "ratio at the variance-matching α", run.Row(0, 1, 0).Of(measure.VarianceRatio).Value, 1, 1e-9)
		testkit.Agrees(t, "rate on fresh datasets", row.Validated.Value, row.Level, math.Sqrt2*row.Validated.MCSE)
		if row.Validated.Value == row.Level {
			t.Error("the validation reused the datasets")
		}
	}
}

// Under known imputation with noise the naive test is exact, so the true α is −n_o.
func TestTheIntervalCovers95Percent(t *testing.T) {
	const seeds = 1000
	covered := 0.0
	for seed := range seeds {
		if row := tuned(t, fmt.Sprint("imputation: known, missing: 0.5, replicates: 8000, seed: ", seed)).Rows[0]; row.Low <= -100 && -100 <= row.High {
			covered++
		}
	}
	testkit.Agrees(t, "coverage", covered/seeds, 0.95, math.Sqrt(0.95*0.05/seeds))
}

func TestTheoryForLargeSamples(t *testing.T) {
	for _, row := range tuned(t, "n: 5000, missing: 0.5, imputation: [pooled, mean, class-term, class-mean], noise: [false, true]").Rows {
		testkit.Agrees(t, "α", row.Alpha, row.AlphaTheory, (row.High-row.Low)/3.92)
	}
}

func TestTheSingleAlphaKeepsEveryCellAtItsLevel(t *testing.T) {
	tuning := tuned(t, "n: [20, 100], imputation: [pooled, by-class]")
	for _, row := range tuning.Rows {
		if row.High > tuning.Common[0] || row.AtCommon.Value > 0.05+4.5*row.AtCommon.MCSE {
			t.Errorf("α = %v gives %+v", tuning.Common, row)
		}
	}
	testkit.Says(t, strings.Join(tuning.Findings(), " "), "The single α", "falls as low as", "cell 1 (n=20 imputation=pooled)")
}

func TestPlainWords(t *testing.T) {
	for keys, want := range map[string]string{
		"imputation: known": "no correction is needed", "missing: 0": "α has no effect", "sigma_eps: 0": "α has no effect",
		"helper_shift: 0.5": "a bias, which no α cures", "level: 1e-5": "needs at least 1000000", "n: 4, missing: 0.9": "fewer than 2",
		"n_2: 20, sigma_1: 3, missing: 0.03, mechanism: mcar-bernoulli":  "this α is unusable",
		"n_1: 20, sigma_1: 2, missing: 0.002, mechanism: mcar-bernoulli": "no α reaches the level",
		"n: 50": "needs a very different α",
	} {
		testkit.Says(t, strings.Join(tuned(t, keys).Findings(), " "), want)
	}
	testkit.Refused(t, tune.Check(testkit.Scenario(t, "mu_2: [0, 1]")), "cell 2", "not under H0")
	testkit.Refused(t, tune.Check(testkit.Scenario(t, "replicates: 1e11")), "past the limit")
}
