package solve_test

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/solve"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/summary"
)

// solved gives the rows of solve.csv.
func solved(t *testing.T, keys, key, target, between string) []testkit.Record {
	t.Helper()
	q, err := solve.Ask(testkit.Scenario(t, keys), key, target, between)
	testkit.Must(t, err)
	simulate := func(s *scenario.Scenario) (*summary.Summary, error) {
		return study.Simulate(t.Context(), engine.Pool{}, s, nil)
	}
	total := 0.0
	solution, err := q.Solve(simulate, func(share float64) { total += share })
	testkit.Must(t, err)
	testkit.Close(t, "progress", total, 1, 1e-9)
	return testkit.Records(t, testkit.Written(t, solution.WriteCSV))
}

// R's power.t.test gives a power of 0.8015 with 64 rows a class, and 0.7952 with 63.
func TestTheTextbookSampleSize(t *testing.T) {
	row := solved(t, "missing: 0, mu_2: 0.5, statistics: naive, n: [10, 20]", "n", "rejection_rate=80%", "")[0]
	if math.Abs(row.Number("solution")-64) > 1 || row.Number("solution_low") > 64 || row.Number("solution_high") < 64 ||
		row["holds_level"] != "true" || row["key"] != "n" || row["note"] != "" {
		t.Errorf("got %v", row)
	}
	testkit.Agrees(t, "achieved", row.Number("achieved"),
		0.8015+0.0062*(row.Number("solution")-64), row.Number("achieved_mcse"))

	searched := testkit.Run(t, "missing: 0, mu_2: 0.5, statistics: naive, n: "+row["solution"]).Row(0, 0, 0)
	if searched.Judged.Value == row.Number("achieved") {
		t.Error("what was achieved comes from the search's own datasets")
	}
}

func TestALiberalTestsSolutionIsNotCalledPower(t *testing.T) {
	const keys = "mu_2: 0.5, missing: 0.5, imputation: by-class, noise: false, " +
		"statistics: [naive, two_phase], replicates: 2e4"
	rows := solved(t, keys, "n", "rejection_rate=0.8", "")
	naive, sound := rows[0], rows[1]
	if naive["holds_level"] != "false" || sound["holds_level"] != "true" ||
		naive.Number("solution_high") > sound.Number("solution_low") {
		t.Errorf("got %v", rows)
	}
	testkit.Says(t, naive["note"], "this is not power")

	// The two tests estimate the same difference, so at one true level they need as many rows.
	adjusted := solved(t, keys, "n", "adjusted_power=0.8", "40,160")[0]
	if adjusted.Number("solution_low") > sound.Number("solution_high") ||
		adjusted.Number("solution_high") < sound.Number("solution_low") {
		t.Errorf("got %v and %v", adjusted, sound)
	}
}

// With no useful helper and no noise, class-mean makes the naive t too large by 1/(1 − f), for large n. Its rate at
// level 0.05 is then 0.075 where 1.96·(1 − f) = 1.7805.
func TestTheMissingFractionAtWhichARatePassesALimit(t *testing.T) {
	rows := solved(t, "n: [2000, 5000], imputation: class-mean, noise: false, "+
		"statistics: [naive, complete_case], replicates: 2e4", "missing", "rejection_rate=0.075", "")
	if len(rows) != 4 {
		t.Fatalf("got %v", rows)
	}
	for _, row := range []testkit.Record{rows[0], rows[2]} {
		se := (row.Number("solution_high") - row.Number("solution_low")) / 4
		testkit.Agrees(t, "n = "+row["n"], row.Number("solution"), 1-1.7805/1.96, se)
		if row["holds_level"] != "false" || row["note"] != "" {
			t.Errorf("got %v", row)
		}
	}
	if rows[1]["solution"] != "NA" || rows[1]["holds_level"] != "NA" {
		t.Errorf("got %v", rows[1])
	}
	testkit.Says(t, rows[1]["note"], "never reached: it stays below the target")
}

func TestAMeasureThatTurnsHasNoSolution(t *testing.T) {
	const keys = "mu: 10, sigma: 4, missing: 0, n: 64, statistics: naive, replicates: 1e4"
	row := solved(t, keys, "mu_2", "rejection_rate=0.8", "6,14")[0]
	testkit.Says(t, row["solution"]+" "+row["note"], "NA not monotone", "at mu_2 = 10 to")
	row = solved(t, keys, "mu_2", "rejection_rate=0.8", "")[0]
	testkit.Agrees(t, "mu_2", row.Number("solution"), 12, (row.Number("solution_high")-row.Number("solution_low"))/4)
}

func TestATablesSensitivityAgreesWithARunThere(t *testing.T) {
	const keys = "features: 20, replicates: 200, imputation: [none, mean], statistics: [moderated, eq27], " +
		"versus: {imputation: none}"
	rows := solved(t, keys, "n", "sensitivity=0.6", "20,50")
	if len(rows) != 3 || rows[0]["imputation"] != "none" || rows[2]["statistic"] != "eq27" {
		t.Fatalf("got %v", rows)
	}
	s := testkit.Run(t, "features: 20, replicates: 200, seed: 7, statistics: moderated, n: ["+
		rows[0]["solution_low"]+", "+rows[0]["solution_high"]+"]")
	low, high := s.Row(0, 0, 0).Of(s.Measures.Merit), s.Row(1, 0, 0).Of(s.Measures.Merit)
	if low.Value-4.5*low.MCSE > 0.6 || high.Value+4.5*high.MCSE < 0.6 || high.Value-low.Value > 0.2 {
		t.Errorf("%v gives %v and %v", rows[0], low, high)
	}
}

func TestTheLevelAndAlphaCanBeSolvedFor(t *testing.T) {
	row := solved(t, "missing: 0, statistics: naive, replicates: 2e4", "level", "rejection_rate=0.03", "")[0]
	testkit.Agrees(t, "level", row.Number("solution"), 0.03, math.Sqrt(0.03*0.97/2e4))
	// For large n, α = N calibrates eq. 27 after an imputer that sees the class.
	row = solved(t, "n: 500, imputation: by-class, statistics: eq27, replicates: 2e4",
		"alpha", "rejection_rate=0.05", "")[0]
	testkit.Agrees(t, "α", row.Number("solution"), 1000, (row.Number("solution_high")-row.Number("solution_low"))/4)
}

func TestBadQuestionsAreRefused(t *testing.T) {
	for _, c := range []struct{ keys, key, target, between, want string }{
		{"", "missng", "bias=1", "", `did you mean "missing"`},
		{"", "imputation", "bias=1", "", "not a numeric key"},
		{"", "seed", "bias=1", "", "not a numeric key"},
		{"n_1: 20", "n", "bias=1", "", "the scenario sets n_1"},
		{"", "n", "0.8", "", "MEASURE=VALUE"},
		{"", "n", "power=0.8", "", "called rejection_rate"},
		{"features: 9", "n", "power=0.8", "", "called sensitivity"},
		{"", "n", "fdr=0.1", "", `no measure "fdr"`},
		{"", "n", "coverage=95", "", "between 0 and 1"},
		{"", "n", "bias=x", "", "not a number"},
		{"", "n", "bias=1", "10", "two numbers"},
		{"", "n", "bias=1", "1,10", "from 2"},
		{"", "n", "bias=1", "9,9", "two different numbers"},
		{"parameters: {k: 3}", "k", "bias=1", "", "two different numbers"},
		{"a: {from: 1, to: 4000, step: 1}", "n", "bias=1", "", "over 10,000 rows"},
	} {
		_, err := solve.Ask(testkit.Scenario(t, c.keys), c.key, c.target, c.between)
		testkit.Refused(t, err, c.want)
	}
}
