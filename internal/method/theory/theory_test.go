package theory_test

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

func populationOf(t *testing.T, keys string) *population.Population {
	return &testkit.Scenario(t, keys).Cells[0].Population
}

// With σ² = 1, σ²_ε = 0.36 and half of 100 rows missing, the values follow by hand from docs/reference/method.md.
func TestTheFormulasGiveTheirWorkedValues(t *testing.T) {
	p := populationOf(t, "missing: 0.5")
	for method, want := range map[fit.Method]struct{ variance, ratio, alpha float64 }{
		fit.Mean:      {0.02 * 0.5, 1, -100},
		fit.Pooled:    {0.02 * (0.64 + 0.36*(0.5+0.5/97)), 1, -100},
		fit.ClassMean: {0.02 * 2, 0.25, 200},
		fit.ByClass:   {0.02 * (0.64 + 0.72*(1+0.5/47)), 0.82 / 1.36, 200},
	} {
		setting, applies := theory.NewSetting(p, fit.Imputer{Method: method})
		if !applies || setting.Alpha() != want.alpha {
			t.Fatalf("%v: applies is %t, and α is %v", method, applies, setting.Alpha())
		}
		naive := theory.Naive(setting, 0, 0.05)
		testkit.Close(t, method.String()+": var(Δ)", naive.Variance, want.variance, 1e-12)
		testkit.Close(t, method.String()+": ρ", naive.VarianceRatio, want.ratio, 1e-12)
		testkit.Close(t, method.String()+": rate", naive.RejectionRate, math.Erfc(1.959964*math.Sqrt(want.ratio/2)),
			1e-5)
		testkit.Close(t, method.String()+": eq. 27's rate", theory.Eq27(setting, want.alpha, 0.05).RejectionRate, 0.05,
			1e-9)
	}
}

func TestARatioIsUnreliableOnFewRowsForItsHelpers(t *testing.T) {
	for keys, want := range map[string]bool{
		"n: 10, missing: 0.5": true, "n: 12, missing: 0.5": false, "n: 5, missing: 0": false,
		"n: 12, missing: 0.5, spare_helpers: 1":          true,
		"n: 30, missing: 0.5, mechanism: mcar-bernoulli": true,
		"n: 90, missing: 0.5, mechanism: mcar-bernoulli": false,
	} {
		p := populationOf(t, keys)
		if got := theory.UnreliableRatio(p, fit.ByClass, 100_000); got != want ||
			theory.UnreliableRatio(p, fit.Mean, 100_000) {
			t.Errorf("%s: got %t", keys, got)
		}
	}
}
