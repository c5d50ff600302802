package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
)

func load(loader scenario.Loader, keys string) (*scenario.Scenario, error) {
	return loader.Parse("test.yaml", []byte("{"+keys+"}"))
}

func TestRowsAreDrawnOnlyWhereSomethingNeedsThem(t *testing.T) {
	for keys, want := range map[string]struct{ drawn, held bool }{
		"statistics: [naive, two_phase, rubin]": {false, false},
		"spare_helpers: 2":                      {true, false},
		"curvature: 0.5":                        {true, false},
		"imputation: median":                    {true, true},
		"statistics: permutation":               {true, true},
	} {
		cell := testkit.Scenario(t, keys).Cells[0]
		if (cell.Sampler == engine.Rows) != want.drawn || cell.HoldsRows() != want.held {
			t.Errorf("%s: the sampler is %s, and rows are held: %t", keys, cell.Sampler, cell.HoldsRows())
		}
	}
}

func TestWhatAMethodCannotHoldIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"imputation: knn, n: 1e8":                          "too many for a method that holds",
		"imputation: median, n: 1e5, spare_helpers: 200":   "201 helpers",
		"imputation: forest, n: 1e6, trees: 1e4":           "over a minute",
		"imputation: forest-class-term, n: 1e6":            "over a minute",
		"statistics: permutation, permutations: 1e9":       "over a minute",
		"imputation: knn, sampler: moments":                "the imputer or a statistic reads them",
		"mechanism: detection-limit, missing_1: 0.1":       "one missing fraction",
		"spare_helpers: 201":                               "200",
		"stream: 3":                                        "stream",
		"expect: [{statistic: naive, verdict: calibrted}]": `did you mean "calibrated"`,
		"expect: [{statistic: naive, coverage: [94, 96]}]": "for a percentage",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Refused(t, err, want)
	}
	_, err := load(scenario.Loader{Command: true}, "sampler: moments")
	testkit.Refused(t, err, "the command reads them")
}

func TestWarningsBeforeTheRun(t *testing.T) {
	for keys, want := range map[string]string{
		"n: 3, missing: [0.5, 0.9], mechanism: mar": "over 99% of the replicates will be " +
			"undefined in 1 cell",
		"n: 3, missing: 0.9, replicates: 1e10": "every replicate of a statistic will be " +
			"undefined in 1 cell",
		"n: 20, spare_helpers: [0, 13], statistics: two_phase":         "two_phase in cell 2 (spare_helpers=13)",
		"n: 20, spare_helpers: 12, missing: 0.3, imputation: by-class": "13 helpers and at most 14 and 14",
		"statistics: permutation, level: 0.001":                        "set permutations to 9999 or more",
		"donors: 3":                                                    "affects no cell: it needs imputation: pmm or",
		"imputation: knn, noise: false":                                "only the linear imputers add noise",
		"spare_shift: 1":                                               "it needs spare_helpers",
		"statistics: permutation, level: 0.01":                         "",
		"n: 20, spare_helpers: 11, imputation: by-class":               "",
		"n: 20, spare_helpers: 50, imputation: knn, statistics: naive": "",
		"n: 6, missing: 0.9, mechanism: mcar-bernoulli":                "",
	} {
		got := strings.Join(testkit.Scenario(t, keys).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: the warnings are %q, want %q", keys, got, want)
		}
	}
}

func TestALaterKeyAtItsDefaultLeavesAFingerprintAlone(t *testing.T) {
	plain := testkit.Scenario(t, "n: 20").Fingerprint()
	for _, key := range testkit.Scenario(t, "").Keys() {
		if key.Release == 1 {
			continue
		}
		stated := testkit.Scenario(t, fmt.Sprintf("n: 20, %s: %v", key.Name, key.Default()))
		changed := testkit.Scenario(t, fmt.Sprintf("n: 20, %s: %v", key.Name, key.Default().Number+1))
		if stated.Fingerprint() != plain || changed.Fingerprint() == plain {
			t.Errorf("the fingerprint doesn't follow %s", key.Name)
		}
	}
}

func TestARecordGivesItsScenarioOnItsStream(t *testing.T) {
	s, err := load(scenario.Loader{},
		`"format_version": 1, "stream_version": 1, "command": "rm x", "scenario": {"n": 7}`)
	testkit.Must(t, err)
	if s.Stream != 1 || s.Cells[0].Stream != 1 || s.Cells[0].Population.Size() != 14 ||
		*s.Record != (scenario.Record{}) {
		t.Errorf("got stream %d and %+v", s.Stream, s.Cells[0])
	}
	for keys, want := range map[string]string{
		`"format_version": 2, "stream_version": 1, "scenario": {}`:                     "use a newer imputesim",
		`"format_version": 1, "stream_version": 2, "scenario": {"imputation": "mine"}`: "the program that holds them",

		`"format_version": 1, "stream_version": 9, "scenario": {}`: "stream: 9 must be",
		`"format_version": 1, "stream_version": 1`:                 "no single scenario",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Refused(t, err, want)
	}
}

func TestWhatTakesSecondsIsNotRefused(t *testing.T) {
	for _, keys := range []string{
		"imputation: forest, n: 1e6, trees: 400",
		"imputation: knn, n: 1e5, donors: 1e4",
		"imputation: pmm, n: 1e6, donors: 1e5",
		"statistics: rubin_pmm, n: 2e4, spare_helpers: 200, imputations: 200",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Must(t, err)
	}
}

// A trial that took a shorter path than the run would promise far too little time.
func TestAShrunkCellIsQuickAndKeepsItsPath(t *testing.T) {
	for _, keys := range []string{
		"imputation: knn, n: 5000, donors: 1000, spare_helpers: 3",
		"imputation: forest, n: 300, spare_helpers: 200, trees: 5000",
		"statistics: permutation, n: 2e5, mu_2: 0.02",
	} {
		s := testkit.Scenario(t, keys)
		before := s.Cells[0]
		small := s.Shrunk(0).Cells[0]
		if small.Work > 1e7 || s.Cells[0].Population != before.Population || s.Cells[0].Settings != before.Settings {
			t.Errorf("%s: the work is %g, or the scenario's own cell has changed", keys, small.Work)
		}
		if observed, _ := small.Population.ExpectedCounts(); float64(small.Settings.Donors) >= observed[0] {
			t.Errorf("%s: all %v observed rows of a class are donors", keys, observed[0])
		}
		power := func(c scenario.Cell) float64 {
			return c.Population.Effect() * c.Population.Effect() * float64(c.Population.Size())
		}
		testkit.Close(t, keys+": n·effect²", power(small), power(before), 0.01)
	}
}
