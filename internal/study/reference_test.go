package study_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
)

func TestBothSamplersAgreeWithTheReferenceRates(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(testkit.ReadFile(t, "testdata/rates.jsonl")), "\n")
	if len(lines) != 38 {
		t.Fatalf("read %d reference lines", len(lines))
	}
	for number, line := range lines {
		var reference struct {
			Scenario json.RawMessage
			Expected map[string]map[string]float64
		}
		testkit.Must(t, json.Unmarshal([]byte(line), &reference))
		keys := strings.Trim(string(reference.Scenario), "{}") + ", replicates: 200000, statistics: [" +
			strings.Join(slices.Sorted(maps.Keys(reference.Expected)), ", ") + "]"
		if testkit.Scenario(t, keys).Cells[0].Sampler == engine.Moments {
			keys += ", sampler: [moments, rows]"
		}
		for row := range testkit.Run(t, keys).Rows() {
			want, what := reference.Expected[row.Series.Statistic], fmt.Sprintf("line %d, %s", number+1, row.Name())
			testkit.Agrees(t, what+": rate", row.Judged.Value, want["rejection_rate"],
				math.Hypot(row.Judged.MCSE, want["rejection_mcse"]))
			testkit.Agrees(t, what+": ratio", row.Of(measure.VarianceRatio).Value, want["variance_ratio"],
				math.Hypot(row.Of(measure.VarianceRatio).MCSE, want["variance_ratio_mcse"]))
		}
	}
}

const everyImputer = "imputation: [known, pooled, mean, class-term, by-class, class-mean], noise: [false, true], "

func TestExactVariances(t *testing.T) {
	result := testkit.Run(t, everyImputer+"sigma: 3, a: -2, n: [24, 101], missing: [0, 0.5], statistics: [naive, "+
		"complete_case, two_phase], replicates: 150000")
	for cell := range result.Cells {
		for series := range result.Series {
			row := result.Row(cell, series, 0)
			testkit.Agrees(t, row.Name(), row.EmpiricalVariance, row.Theory.Variance,
				9*result.Tallies[cell].Statistics[series].Moments.Variance().MCSE)
		}
	}
}

func TestLargeSampleTheory(t *testing.T) {
	keys := everyImputer + "n: 100000, missing: 0.4, alpha: [1, total], level: [0.01, 0.2], imputations: 5, " +
		"statistics: [naive, naive_obs, complete_case, welch, eq14, eq16, eq17, eq26, eq27, two_phase, rubin]"
	for row := range testkit.Run(t, keys).Rows() {
		p := row.Theory.RejectionRate
		testkit.Agrees(t, row.Name()+": ratio", row.Of(measure.VarianceRatio).Value, row.Theory.VarianceRatio,
			row.Of(measure.VarianceRatio).MCSE)
		// Rubin's df is only approximate at any n.
		if expected := p * float64(row.Replicates); expected > 50 && row.Series.Statistic != "rubin" {
			testkit.Agrees(t, row.Name()+": rate", row.Judged.Value, p, math.Sqrt(p*(1-p)/float64(row.Replicates)))
		}
	}
}

func TestTheoryIsAbsentWhereItDoesNotApply(t *testing.T) {
	for _, keys := range []string{
		"mu_2: 1", "n_2: 50", "sigma_2: 2", "missing_1: 0.1", "classes: random", "mechanism: mcar-bernoulli",
		"mechanism: mar", "errors: t5",
		"helper_shift: 1", "imputation: known, known_a: 2", "imputation: known, known_b: 1", "n: 4, missing: 0.9",
	} {
		if theory := testkit.Run(t, keys+", replicates: 1").Row(0, 0, 0).Theory; !math.IsNaN(theory.Variance) ||
			!math.IsNaN(theory.VarianceRatio) || !math.IsNaN(theory.RejectionRate) {
			t.Errorf("%s: got %v", keys, theory)
		}
	}
	if theory := testkit.Run(t, "n: 6, missing: 0.5, imputation: by-class, replicates: 1").Row(0, 0,
		0).Theory; !math.IsNaN(theory.Variance) || math.IsNaN(theory.VarianceRatio) {
		t.Errorf("with 3 observed rows, got %v", theory)
	}
}

// The line is given in the user's units, far from the origin about which the engine draws.
func TestAKnownLineKeepsItsMeaning(t *testing.T) {
	const keys = "mu: 50, sigma: 4, a: 2, mu_h: 3, missing_1: 0.5, missing_2: 0.1, imputation: known, known_a: " +
		"1.5, known_b: 7"
	row := testkit.Run(t, keys).Row(0, 0, 0)
	testkit.Agrees(t, "bias", row.Of(measure.Bias).Value, (0.5-0.1)*(1.5*(50/2+3)+7-50), row.Of(measure.Bias).MCSE)
}
