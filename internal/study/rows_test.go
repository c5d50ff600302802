package study_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

func TestEveryMeasureAgreesWithTheReferenceForRows(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(testkit.ReadFile(t, "testdata/rows.jsonl")), "\n")
	if len(lines) != 28 {
		t.Fatalf("read %d reference lines", len(lines))
	}
	for number, line := range lines {
		var reference struct {
			Scenario   json.RawMessage
			Replicates int
			Expected   map[string]map[string][2]float64
		}
		testkit.Must(t, json.Unmarshal([]byte(line), &reference))
		statistics := strings.Join(slices.Sorted(maps.Keys(reference.Expected)), ", ")
		keys := fmt.Sprintf("%s, replicates: %d, statistics: [%s]",
			bytes.Trim(reference.Scenario, "{}"), reference.Replicates, statistics)
		for row := range testkit.Run(t, keys).Rows() {
			for name, want := range reference.Expected[row.Series.Statistic] {
				got := row.Of(measure.OneFeature.Named(name))
				testkit.Agrees(t, fmt.Sprintf("line %d, %s: %s", number+1, row.Name(), name), got.Value, want[0],
					math.Hypot(got.MCSE, want[1]))
			}
		}
	}
}

// agreesWithRounded compares a rate with one from another simulation, which was printed to a last digit.
func agreesWithRounded(t *testing.T, row *summary.Row, want, replicates, lastDigit float64) {
	t.Helper()
	se := math.Sqrt(want*(1-want)/replicates + row.Judged.MCSE*row.Judged.MCSE + lastDigit*lastDigit/12)
	testkit.Agrees(t, row.Name(), row.Judged.Value, want, se)
}

// The expected rates are from a numpy simulation, which shares no code with the program.
func TestPermutationMendsTwoPhaseWhereItShould(t *testing.T) {
	const common = "missing: 0.5, n_2: 100, level: [0.05, 0.01], statistics: [two_phase, permutation], "
	for keys, want := range map[string][4]float64{ // two_phase at each level, and then permutation.
		"n_1: 6":                                      {0.062, 0.026, 0.041, 0.009},
		"n_1: 20, errors: exponential":                {0.063, 0.019, 0.050, 0.010},
		"n_1: 20, errors: lognormal":                  {0.080, 0.030, 0.051, 0.010},
		"n_1: 20, errors: lognormal, helper_shift: 1": {0.080, 0.030, 0.044, 0.008},
		"n_1: 20, sigma_1: 2":                         {0.052, 0.011, 0.050, 0.010},
		// In these two it is still liberal.
		"n_1: 20, sigma_1: 2, errors: exponential":                     {0.071, 0.026, 0.065, 0.021},
		"n_1: 20, errors: exponential, mechanism: mar, missing_2: 0.1": {0.064, 0.022, 0.060, 0.021},
	} {
		t.Run(keys, func(t *testing.T) {
			result := testkit.Run(t, common+"replicates: 20000, "+keys)
			for i, rate := range want {
				agreesWithRounded(t, result.Row(0, i/2, i%2), rate, 40_000, 0.001)
			}
		})
	}
	power := testkit.Run(t, common+"n_1: 100, mu_2: 0.4, replicates: 1500")
	for i, rate := range []float64{0.68, 0.43, 0.67, 0.41} {
		agreesWithRounded(t, power.Row(0, i/2, i%2), rate, 3000, 0.01)
	}
}

// An MCSE promises the spread of its measure over seeds. An SD over k seeds has a relative error of 1/√(2(k − 1)).
func TestEachMCSEIsTheSpreadOverSeeds(t *testing.T) {
	const seeds = 300
	values := make([][]float64, len(measure.OneFeature.Measures))
	errors := make([][]float64, len(measure.OneFeature.Measures))
	for seed := range seeds {
		row := testkit.Run(t, fmt.Sprintf("n: 20, sigma: 3, mu_2: -1, imputation: mean, statistics: naive, "+
			"replicates: 2000, seed: %d", seed)).Row(0, 0, 0)
		for i, estimate := range row.Values {
			values[i], errors[i] = append(values[i], estimate.Value), append(errors[i], estimate.MCSE)
		}
	}
	for i, m := range measure.OneFeature.Measures {
		testkit.Agrees(t, m.Name+": spread over MCSE", stat.StdDev(values[i], nil)/stat.Mean(errors[i], nil), 1,
			1/math.Sqrt(2*(seeds-1)))
	}
}

func TestTheoryIsAbsentAfterRowImputersButNotForTestsThatIgnoreThem(t *testing.T) {
	result := testkit.Run(t, "imputation: [pooled, pmm], statistics: [naive, two_phase], replicates: 1")
	if afterPMM := result.Row(1, 0, 0).Theory; !math.IsNaN(afterPMM.Variance) || !math.IsNaN(afterPMM.RejectionRate) {
		t.Errorf("naive after pmm has the theory %v", afterPMM)
	}
	testkit.Close(t, "two_phase's variance", result.Row(1, 1, 0).Theory.Variance, result.Row(0, 1, 0).Theory.Variance,
		0)
	for _, keys := range []string{
		"curvature: 0.1", "spare_helpers: 1", "mechanism: detection-limit", "errors: lognormal",
	} {
		if theory := testkit.Run(t, keys+", replicates: 1").Row(0, 0, 0).Theory; !math.IsNaN(theory.VarianceRatio) {
			t.Errorf("%s: got %v", keys, theory)
		}
	}
}

// With a symmetric law and half missing, each row is missing with probability 1/2 whatever the mechanism.
func TestSelectionLeavesABinomialCountOfRows(t *testing.T) {
	const replicates = 200_000
	const defined = 1 - 13.0/4096 // A class has at least 2 of its 12 rows.
	undefined := 1 - defined*defined
	keys := "n: 12, missing: 0.5, mechanism: [mar, mnar, detection-limit], imputation: mean, statistics: naive, " +
		"replicates: 200000"
	for row := range testkit.Run(t, keys).Rows() {
		testkit.Agrees(t, row.Name(), float64(row.Undefined)/replicates, undefined,
			math.Sqrt(undefined*(1-undefined)/replicates))
	}
}
