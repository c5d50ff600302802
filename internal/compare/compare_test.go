package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/study/bridge"
)

// compared races some methods on the first table of a scenario.
func compared(t *testing.T, keys, imputers, tests string) *Comparison {
	t.Helper()
	methods := method.Standard.ForTables()
	o := Options{Readings: []Reading{Random}, Real: 0.05, Level: 0.05, Replicates: 200, Seed: 1}
	for name := range strings.FieldsSeq(imputers) {
		o.Imputers = append(o.Imputers, methods.Imputer(name))
	}
	for name := range strings.FieldsSeq(tests) {
		o.Tests = append(o.Tests, methods.Statistic(name))
	}
	c, err := New(t.Context(), simulated(t, keys), bridge.Numbered, o)
	testkit.Must(t, err)
	testkit.Must(t, c.Run(t.Context(), engine.Pool{}))
	return c
}

// trueVerdict judges a pipeline on fresh tables of the model that made the one which was compared.
func trueVerdict(t *testing.T, keys string, e *Entrant) measure.Verdict {
	t.Helper()
	const run = "%s, imputation: %s, statistics: %s, noise: false, replicates: 400"
	return testkit.Run(t, fmt.Sprintf(run, keys, e.Imputation, e.Statistic)).Row(0, 0, 0).Verdict
}

func TestFromOneTableItFlagsTheLiberalPipelineAndRecommendsASoundOne(t *testing.T) {
	for name, c := range map[string]struct{ keys, imputers, tests, liberal, says string }{
		"unequal gaps": {
			"features: 100, n: 30, mechanism: mcar-bernoulli, missing_1: 0.1, missing_2: 0.3, mu_spread: 2",
			"none minimum", "moderated", "minimum + moderated", "The gaps are unequal",
		},
		"correlated features": {
			"features: 12, group: 12, correlation: 0.8, real: 0.25, n: 100, missing: 0.5",
			"none pooled", "moderated", "pooled + moderated", "little sign",
		},
		"unequal spread": {
			"features: 40, n_1: 15, n_2: 60, sigma_1: 2, sigma_2: 1, missing: 0.3, sigma_spread: 0.3",
			"none", "moderated welch_permutation", "moderated", "The spread is unequal",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := compared(t, c.keys, c.imputers, c.tests)
			isBad := func(e *Entrant) bool { return e.String() == c.liberal }
			bad := got.Entrants[slices.IndexFunc(got.Entrants, isBad)]
			if truth := trueVerdict(t, c.keys, bad); truth != measure.Liberal {
				t.Fatalf("the case is wrong: %s is truly %s", bad, truth)
			}
			testkit.Says(t, got.avoid(), "Avoid", strings.Fields(c.liberal)[0])
			testkit.Says(t, strings.Join(got.lead(), " ")+got.findings(), c.says)
			winner := got.winner(Random)
			if winner == nil || trueVerdict(t, c.keys, winner) == measure.Liberal {
				t.Errorf("it recommends %v:\n%s", winner, got.grid())
			}
		})
	}
}

// scripted is a comparison of made-up results, under the readings random and low.
type scripted struct{ *Comparison }

func newScripted() scripted {
	conditions := []condition{{reading: Random}, {reading: Low}}
	return scripted{&Comparison{Options: Options{Level: 0.05}, model: new(model), conditions: conditions}}
}

// score is a false discovery rate with its MCSE, and a sensitivity.
type score struct{ fdr, mcse, sensitivity float64 }

// add enters a pipeline with a score for each reading. Its sensitivities wander from copy to copy, in a pattern of
// its own, so that a paired difference with any other has an MCSE near 0.01.
func (s scripted) add(imputer, test string, scores ...score) {
	const copies = 256
	e := s.newEntrant(imputer, test)
	if imputer != pipeline.None.Name {
		e.pipeline.Imputer = method.Standard.ForTables().Imputer(imputer).Table.New(method.Defaults)
	}
	for i, score := range scores {
		r := &e.results[i]
		for copy := range copies {
			r.sensitivities = append(r.sensitivities, score.sensitivity+0.113*float64(2*(copy>>len(s.Entrants)&1)-1))
		}
		r.Measures = measure.Tables.Read(new(measure.Statistic), copies, measure.Target{Level: s.Level})
		r.Values[slices.Index(measure.Tables.Measures, measure.Sensitivity)].Value = score.sensitivity
		r.Judged.Estimate = measure.Estimate{Value: score.fdr, MCSE: score.mcse}
		r.Judged.Low, r.Judged.High = r.Judged.Interval(measure.Z95)
		switch r.Verdict = measure.Inconclusive; {
		case r.Judged.Low > 0.055:
			r.Verdict = measure.Liberal
		case r.Judged.High < 0.055:
			r.Verdict = measure.Controlled
		}
	}
	s.Entrants = append(s.Entrants, e)
}

func (s scripted) said() string {
	line := func(imputer, test string) string { return "screen " + imputer + " " + test }
	return strings.Join(append(s.lead(), s.invitation(), s.commands(line)), "\n")
}

func TestAnImputerMustEarnItsPassButATestNeedOnlyNotFail(t *testing.T) {
	s := newScripted()
	s.add("none", "naive", score{0.06, 0.01, 0.5}, score{0.06, 0.01, 0.5})
	s.add("median", "naive", score{0.06, 0.01, 0.9}, score{0.06, 0.01, 0.9})
	testkit.Says(t, s.said(), "Whether gaps are random or lost low values, use the naive test with no imputation",
		"not shown to fail", "table:\nscreen none naive")
	if strings.Contains(s.said(), "It held") {
		t.Errorf("it is not controlled, yet: %s", s.said())
	}
}

func TestAPipelineThatPassesUnderOneReadingIsAdvisedForThatOne(t *testing.T) {
	s := newScripted()
	s.add("none", "naive", score{0.04, 0.001, 0.5}, score{0.2, 0.001, 0.5})
	advice := s.advise(s.Entrants)
	if len(advice) != 2 || !advice[0].passes || advice[1].passes {
		t.Errorf("it should pass under random gaps alone, yet: %s", s.said())
	}
}

func TestATieGoesToTheSimplestPipeline(t *testing.T) {
	for lead, want := range map[float64]string{0.015: "moderated", 0.025: "median + moderated"} {
		s := newScripted()
		s.add("median", "moderated", score{0.04, 0.001, 0.5 + lead}, score{0.04, 0.001, 0.5 + lead})
		s.add("none", "learned", score{0.04, 0.001, 0.502}, score{0.04, 0.001, 0.502})
		s.add("none", "moderated", score{0.04, 0.001, 0.5}, score{0.04, 0.001, 0.5})
		if got := s.winner(Random).String(); got != want {
			t.Errorf("with a lead of %v the winner is %s, want %s", lead, got, want)
		}
		testkit.Says(t, s.said(), "It held the level of 5%")
		if explained := strings.Contains(s.said(), "simpler than median + moderated"); explained != (lead < 0.02) {
			t.Errorf("with a lead of %v it says: %s", lead, s.said())
		}
	}
}

func TestReadingsThatDisagreeGetACommandEach(t *testing.T) {
	s := newScripted()
	s.add("none", "moderated", score{0.04, 0.001, 0.6}, score{0.04, 0.001, 0.3})
	s.add("minimum", "moderated", score{0.2, 0.01, 0.7}, score{0.04, 0.001, 0.6})
	if first := s.lead()[0]; !strings.Contains(first, "moderated test with no imputation, which passes whether") {
		t.Errorf("it leads with: %s", first)
	}
	testkit.Says(t, s.said(), "If gaps are random, avoid minimum (20% false)",
		"# If gaps are random, or you cannot tell:\nscreen none moderated\n",
		"# If gaps are lost low values:\nscreen minimum moderated")
}

func TestThePipelineForBothReadingsGetsItsCommandToo(t *testing.T) {
	s := newScripted()
	s.add("none", "moderated", score{0.04, 0.001, 0.6}, score{0.2, 0.01, 0.3})
	s.add("minimum", "moderated", score{0.2, 0.01, 0.7}, score{0.04, 0.001, 0.6})
	s.add("median", "naive", score{0.04, 0.001, 0.2}, score{0.04, 0.001, 0.2})
	testkit.Says(t, s.said(), "missing, use median + naive", "# If you cannot tell:\nscreen median naive\n# If gaps")
}

func TestWhereNonePassesItNamesTheLeastLiberal(t *testing.T) {
	s := newScripted()
	s.add("none", "naive", score{0.3, 0.01, 0.9}, score{0.3, 0.01, 0.9})
	s.add("median", "naive", score{0.1, 0.01, 0.5}, score{0.1, 0.01, 0.5})
	testkit.Says(t, s.said(), "no pipeline passes. The least liberal is median + naive: 10%", "where none passes")
	if slices.ContainsFunc(s.rows(), func(r row) bool { return r.recommended }) {
		t.Error("a row is recommended")
	}
}

func TestAnImputerToAvoidGetsTheRatesOfAllItsTests(t *testing.T) {
	s := newScripted()
	s.add("minimum", "naive", score{0.1, 0.01, 0.5}, score{0.2, 0.01, 0.5})
	s.add("minimum", "moderated", score{0.15, 0.01, 0.5}, score{0.3, 0.01, 0.5})
	s.add("median", "naive", score{0.04, 0.001, 0.5}, score{0.04, 0.001, 0.5})
	s.add("median", "moderated", score{0.09, 0.01, 0.5}, score{0.09, 0.01, 0.5})
	testkit.Says(t, s.said(), "Avoid minimum (10% to 30% false) and median + moderated (9.0% false).")
}

func TestAPipelineIsRankedByItsWorstCondition(t *testing.T) {
	s := newScripted()
	s.conditions[1] = condition{reading: Random, unequal: true}
	s.add("none", "moderated", score{0.04, 0.001, 0.9}, score{0.04, 0.001, 0.3})
	s.add("median", "naive", score{0.04, 0.001, 0.5}, score{0.04, 0.001, 0.5})
	if got := s.winner(Random).String(); got != "median + naive" {
		t.Errorf("the winner is %s", got)
	}
}

func TestEachConditionKeepsItsOwnCopiesForPairing(t *testing.T) {
	c := compared(t, "features: 40, n: 20, mechanism: mcar-bernoulli, missing_1: 0.1, missing_2: 0.4", "none", "naive")
	if len(c.conditions) != 2 {
		t.Fatalf("the conditions are %v", c.conditions)
	}
	for _, r := range c.judge(c.Entrants[0], c.readings()...).under {
		testkit.Close(t, "the copies' mean sensitivity", stat.Mean(r.sensitivities, nil), r.sensitivity(), 1e-9)
	}
}
