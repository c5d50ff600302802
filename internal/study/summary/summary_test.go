package summary_test

import (
	"math"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

func column(t *testing.T, keys, name string) string {
	t.Helper()
	var values []string
	for _, record := range testkit.Records(t, testkit.Written(t, testkit.Run(t, keys).WriteCSV)) {
		values = append(values, record[name])
	}
	return strings.Join(values, " ")
}

func TestHoldsLevelFollowsTheMatchingCellUnderH0(t *testing.T) {
	for keys, want := range map[string]string{
		"mu_2: [0, 0.3], imputation: [pooled, by-class]": "NA NA true false",
		"mu_2: [0, 0.3], statistics: eq27, alpha: total": "NA true", // Conservative.
		"mu_2: [0.3, 0.6]": "NA NA",
		"mu_2: [0, 0.3], n: [50, 60], together: [mu_2, n]": "NA NA",
		"mu_2: [0, 0.3], helper_shift: [0, 1]":             "NA NA true false",
		// The helper's means agree.
		"mu_2: [0, 0.3], helper_shift: [0, -0.3], together: [mu_2, helper_shift]": "NA true",
		"mu_2: [0, 0.3], replicates: 100":                                         "NA NA",
	} {
		if !strings.Contains(keys, "statistics") {
			keys += ", statistics: naive"
		}
		if got := column(t, keys, "holds_level"); got != want {
			t.Errorf("%s: holds_level is %s, want %s", keys, got, want)
		}
	}
}

func TestAlphaIsANumberOnlyWhereTheCountsAreFixed(t *testing.T) {
	const keys = "statistics: [naive, eq27], alpha: [auto, total], mechanism: [mcar, mcar-bernoulli], " +
		"imputation: class-mean, noise: false, missing: 0.5, replicates: 2"
	testkit.Says(t, column(t, keys, "alpha"), "NA 200 200 NA NA 200")
	testkit.Says(t, column(t, keys, "alpha_rule"), "NA auto total NA auto total")
}

func TestLaterColumnsFollowEarlierOnes(t *testing.T) {
	named := func(name string) table.Column[int] { return table.Column[int]{Name: name} }
	var got string
	for _, c := range summary.InReleaseOrder(summary.Since(1, named("a")), summary.Since(2, named("c"), named("d")),
		summary.Since(1, named("b"))) {
		got += c.Name
	}
	if got != "abcd" {
		t.Errorf("the order is %s", got)
	}
}

func TestALevelHoldsOnlyWhereTheTwinsRateIsWithinTheBand(t *testing.T) {
	s := testkit.Run(t, "mu_2: [0, 1], statistics: naive, replicates: 2000")
	for rejections, want := range map[int64]measure.Verdict{
		60: measure.Power, 109: measure.Power, 111: summary.LevelUnknown, 140: summary.LevelNotHeld,
	} {
		s.Tallies[0].Statistics[0].Rejections[0] = rejections
		if got := s.Row(1, 0, 0).Judgement(); got != want {
			t.Errorf("with %d of 2,000 rejected under H0, the judgement is %s, want %s", rejections, got, want)
		}
	}
}

// The reference values are from 40,000 datasets, simulated row by row in numpy.
func TestAdjustedPowerAndPairedDifferencesAgreeWithAnotherSimulation(t *testing.T) {
	const replicates, theirs = 100_000, 40_000
	s := testkit.Run(t, "n: 50, missing: 0.5, imputation: by-class, noise: false, mu_2: [0, 0.5], adjust_power: true, "+
		"statistics: [naive, two_phase, complete_case], versus: complete_case, replicates: 100000")
	both := math.Sqrt(1 + float64(replicates)/theirs)
	for series, want := range []struct{ power, difference, sd float64 }{{0.555, 0.318, 0.486}, {0.561, 0.151, 0.454}} {
		row := s.Row(1, series, 0)
		power, difference := row.Of(measure.AdjustedPower), row.Of(measure.RejectionDifference)
		testkit.Agrees(t, row.Name()+": adjusted power", power.Value, want.power, both*power.MCSE)
		testkit.Agrees(t, row.Name()+": difference", difference.Value, want.difference, both*difference.MCSE)
		testkit.Close(t, row.Name()+": its SD", difference.MCSE*math.Sqrt(replicates), want.sd, 0.01)
	}
	if underH0 := s.Row(0, 0, 0).Of(measure.AdjustedPower); !math.IsNaN(underH0.Value) {
		t.Errorf("under H0 the adjusted power is %v", underH0)
	}
	testkit.Says(t, printed(s), "less that of complete_case in the same cell")
}

func TestHoldsLevelUsesTheTwinWithTheSameHelperEffect(t *testing.T) {
	const keys = "mu_2: [0, 0.5], helper_effect: 0, helper_shift: [0, -0.5], " +
		"statistics: naive, missing: 0.6, replicates: 4000"
	s := testkit.Run(t, keys)
	for _, shifted := range []int{0, 1} { // The cells under H0 come first.
		for rejections, want := range map[int64]measure.Verdict{100: measure.Power, 400: summary.LevelNotHeld} {
			s.Tallies[shifted].Statistics[0].Rejections[0] = rejections
			s.Tallies[1-shifted].Statistics[0].Rejections[0] = 500 - rejections
			if got := s.Row(2+shifted, 0, 0); got.Judgement() != want {
				t.Errorf("%s is %s, want %s", got.Name(), got.Judgement(), want)
			}
		}
	}
}

func TestEachAlphaIsPairedWithItselfUnderTheReferencesImputer(t *testing.T) {
	s := testkit.Run(t, "imputation: [pooled, by-class], statistics: eq27, alpha: [1, 500], "+
		"versus: {imputation: pooled}, replicates: 2000")
	for series := range s.Series {
		own, reference := s.Row(1, series, 0), s.Row(0, series, 0)
		testkit.Close(t, own.Name(), own.Of(measure.RejectionDifference).Value,
			own.Judged.Value-reference.Judged.Value, 1e-9)
	}
}
