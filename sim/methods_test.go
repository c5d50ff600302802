package sim_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/sim"
)

// fillWithMean is the built-in mean imputer without noise, written on rows.
func fillWithMean(_ context.Context, table estimator.Table, _ estimator.Rand) bool {
	observed := slices.DeleteFunc(slices.Clone(table.S), math.IsNaN)
	for i, s := range table.S {
		if math.IsNaN(s) {
			table.S[i] = stat.Mean(observed, nil)
		}
	}
	return true
}

func TestAUsersImputerGivesTheBuiltInOnesNumbers(t *testing.T) {
	methods := sim.Methods{Imputers: []estimator.Method{{Name: "mine", Fill: fillWithMean}}}
	const keys = "{n: 15, mu_2: 1, noise: false, sampler: rows, statistics: [naive, eq27], replicates: 2000}"
	rows, err := methods.RunYAML(t.Context(), keys, "imputation=[mean, class-mean, mine, mine-by-class]")
	testkit.Must(t, err)
	testkit.Says(t, rows[7].Column("imputation"), "mine-by-class")
	for i, builtIn := range rows[:4] {
		for _, name := range []string{"rejection_rate", "variance_ratio", "coverage", "mse"} {
			testkit.Close(t, rows[4+i].String()+": "+name, rows[4+i].Measure(name).Value, builtIn.Measure(name).Value,
				1e-9)
		}
	}
}

func TestATestThatSortsItsRowsDisturbsNoOther(t *testing.T) {
	sorting := estimator.Test{Name: "sorting",
		Run: func(_ context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
			slices.Sort(d.S)
			slices.Sort(d.Completed)
			return estimator.OnlyP(rand.Float64())
		}}
	methods := sim.Methods{Tests: []estimator.Test{sorting}}
	const keys = "{n: 15, imputation: [knn, pmm], imputations: 2, replicates: 4000}"
	beside, err := methods.RunYAML(t.Context(), keys, "statistics=[sorting, rubin_pmm, naive]")
	testkit.Must(t, err)
	alone, err := methods.RunYAML(t.Context(), keys, "statistics=[rubin_pmm, naive]")
	testkit.Must(t, err)
	if beside[1].Measures != alone[0].Measures || beside[5].Measures != alone[3].Measures {
		t.Errorf("got %v, but alone %v", beside, alone)
	}
	testkit.Agrees(t, "a uniform p's rate", beside[0].Rejection.Value, 0.05, beside[0].Rejection.MCSE)
	testkit.Says(t, beside[0].Column("coverage")+beside[0].Column("bias"), "NANA")
}

func TestAPanicIsBlamedOnItsMethod(t *testing.T) {
	methods := sim.Methods{
		Imputers: []estimator.Method{{Name: "filler",
			Fill: func(context.Context, estimator.Table, estimator.Rand) bool { panic("no donor") }}},
		Tests: []estimator.Test{{Name: "tester",
			Run: func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome { panic("no p") }}},
	}
	_, err := methods.RunYAML(t.Context(), "imputation: [pooled, filler]")
	testkit.Refused(t, err, `imputer "filler" panicked in cell 2, replicate 1: no donor`)
	_, err = methods.RunYAML(t.Context(), "statistics: [naive, tester]")
	testkit.Refused(t, err, `statistic "tester" panicked in cell 1, replicate 1: no p`)
}

func TestBadMethodsAndSettingsAreRefused(t *testing.T) {
	for want, methods := range map[string]sim.Methods{
		"the name knn is taken":    {Imputers: []estimator.Method{{Name: "KNN", Fill: fillWithMean}}},
		"needs either Fill or Fit": {Imputers: []estimator.Method{{Name: "mine"}}},
		"a name is a letter":       {Statistics: []estimator.Statistic{{Name: "=1+1", Test: estimator.Naive().Test}}},
		"needs a Run":              {Tests: []estimator.Test{{Name: "mine"}}},
	} {
		_, err := methods.Run(t.Context(), "sample-size")
		testkit.Refused(t, err, want)
	}
	_, err := sim.Methods{}.Run(t.Context(), "sample-size", "n")
	testkit.Refused(t, err, "write KEY=VALUE")
}
