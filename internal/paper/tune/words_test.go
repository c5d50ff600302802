package tune_test

import (
	"math"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/plots"
)

func TestTheRuleFollowsTheRun(t *testing.T) {
	const tooShort = "imputation: by-class, replicates: 1000"
	const unequal = "n_1: 40, n_2: 160, imputation: class-term, "
	for keys, want := range map[string]string{
		"n: [100, 200], imputation: known": "known imputation: no correction is needed. " +
			"The ordinary t-test",
		"n: [100, 200], imputation: by-class": "α ≈ N, and the formula is calibrated in 2 of 2 cells.",
		"missing: [0, 0.5], imputation: by-class": "in 1 of 1 cell. " +
			"That leaves out 1 cell where α can't be tuned.",
		"level: [0.05, 0.1], imputation: by-class": "calibrated in 2 of 2 rows",
		unequal + "missing_1: 0.6, missing_2: 0.1": "use the formula, which is calibrated in 1 of 1 cell",
		unequal + "sigma_1: 2, correlation: 0.8":   "no rule fits",
		"helper_shift: [0, 0.5]":                   "no α cures, in 1 of 2 cells. Where there is no bias, no",
		"n_1: 40, correlation: 0.8, sigma_1: [0.9, 1, 2]": "in 2 of 3 cells; " +
			"in the rest the ordinary t-test is liberal",
		"replicates: 300, missing: 0.1, imputation: known": "these replicates support no rule",
		"missing: 0": "α can't be tuned.",

		"n: [6, 100, 200], imputation: class-mean": "α ≈ N in 2 of 3 cells, " +
			"and the formula is calibrated in 2 of 3",
		"n: [6, 100], imputation: class-mean":   "The formula is liberal only with 4 or fewer observed rows",
		"imputation: minimum, replicates: 2000": "in 1 of 1 cell, and is conservative in 1. The formula is",
		"imputation: by-class, replicates: 2000": "It takes about 30,000 to show a rate calibrated " +
			"at level 0.05.",
		"n: {from: 51, to: 100, step: 1}, " + tooShort: "In the middle 80%, the tuned α is",
	} {
		testkit.Says(t, strings.Join(tuned(t, keys).Rules(), " "), want)
	}
}

func TestManyImputersShareTheirRules(t *testing.T) {
	const keys = "imputation: [known, mean, class-term, pooled, class-mean, by-class, hot-deck], replicates: 50000"
	rules := tuned(t, keys).Rules()
	if len(rules) != 2 {
		t.Fatalf("the rules are %q", rules)
	}
	testkit.Says(t, rules[0], "After known, mean, pooled and hot-deck imputation: no correction is needed.",
		"4 of 4 cells")
	testkit.Says(t, rules[1], "After class-term, class-mean and by-class imputation: α ≈ N")
}

func TestAStrayAlphaDoesNotFlattenTheFigure(t *testing.T) {
	tuning := tuned(t, "n: 10, missing: [0.1, 0.2, 0.3, 0.4, 0.5, 0.8], imputation: class-term, replicates: 5000")
	figure := tuning.Figures()[1]
	chart, _ := figure.Chart.(plots.Curves)
	points := chart.Panels[0].Series[0].Points
	if points[4].Y != tuning.Rows[4].OverTotal() || !math.IsNaN(points[5].Y) || points[5].Guide != 0 {
		t.Errorf("the points are %+v", points)
	}
	testkit.Says(t, figure.Caption, "leaves out 1 cell with α over")
}

func TestNotesSayWhatIsWrong(t *testing.T) {
	for keys, want := range map[string]string{
		"missing: 0":         "α has no effect",
		"sigma_eps: 0":       "α has no effect",
		"helper_shift: 0.5":  "a bias, which no α cures",
		"level: 1e-5":        "needs at least 1000000",
		"n: 4, missing: 0.9": "fewer than 2",
		"n: 50":              "needs a very different α",
		"n_2: 20, sigma_1: 3, missing: 0.03, mechanism: mcar-bernoulli":  "this α is unusable",
		"n_1: 20, sigma_1: 2, missing: 0.002, mechanism: mcar-bernoulli": "no α reaches the level",
	} {
		testkit.Says(t, strings.Join(tuned(t, keys).Notes(), " "), want)
	}
}

func TestTheRulesComeFirstAndTheSingleAlphaLast(t *testing.T) {
	tuning := tuned(t, "n: [50, 100], imputation: [pooled, by-class]")
	html := testkit.Written(t, tuning.Page(nil, report.Origin{}).WriteHTML)
	inOrder := []string{"After pooled", "After by-class", "α/n_o)·s²_ε]", "n_o those that are", "The single α"}
	for _, text := range []string{tuning.Terminal("tune.csv"), html} {
		text = strings.Join(strings.Fields(text), " ")
		for _, part := range inOrder {
			_, rest, found := strings.Cut(text, part)
			if !found {
				t.Fatalf("%q is missing, or out of order", part)
			}
			text = rest
		}
	}
}

func TestTheScatterHasEachRowUnderItsVerdict(t *testing.T) {
	tuning := tuned(t, "helper_shift: [0, 0.5], missing: [0, 0.5]")
	chart, _ := tuning.Figures()[0].Chart.(plots.Scatter)
	if len(chart.Clouds) != 2 {
		t.Fatalf("the clouds are %+v", chart.Clouds)
	}
	for i, label := range []string{"Formula calibrated", "Formula liberal"} {
		row, cloud := tuning.Rows[2+i], chart.Clouds[i]
		want := plots.Dot{X: row.AlphaAuto() / 200, Y: row.Alpha / 200}
		if cloud.Label != label || len(cloud.Dots) != 1 || cloud.Dots[0] != want || math.IsNaN(want.Y) {
			t.Errorf("got %+v, want %s at %v", cloud, label, want)
		}
	}
	if drawn := tuned(t, "missing: 0").Figures(); len(drawn) > 0 {
		t.Errorf("%s is drawn with no point", drawn[0].Name)
	}
}
