package scenario_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/scenarios"
)

func parse(text string, overrides ...scenario.Override) (*scenario.Scenario, error) {
	return scenario.Parse("s.yaml", []byte(text), overrides...)
}

func TestOtherSpellingsGiveTheCleanResult(t *testing.T) {
	for clean, spellings := range map[string][]string{
		"n: 50\nmissing: 0.2": {"\ufeffn: 50\r\nmissing: 0.2  \r\n", "---\nn: 50.0\nmissing: .2\n---\n",
			`{"n": "50", "missing": 2e-1}`, "n: [50]\nmissing_fraction: 20%", "n: 050\nMissing: 20 %"},
		"replicates: 1000000": {"replicates: 1e6", "replicates: 1_000_000"},
		"seed: 10":            {"seed: 010", "seed: 1e1"},
		"sigma: 2\nimputation: by-class\nnoise: true": {"Sigma: 2\nimputation: By_Class\nnoise: yes",
			"σ: 2\nimputation: “by class”\nnoise: TRUE"},
		"mu: -3\nsigma_eps: 0.5\nalpha: 7": {"μ: −3\nσ_ε: 0.5\nα: 7",
			"mu_T: -3\nsigma-eps: 0.5\neq27_alpha: 7"},
		"missing: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]": {"missing: {from: 0, to: 0.7, step: 0.1}",
			"missing: {from: 0%, to: 70%, step: 10%}"},
		"helper_shift: [0.3, 0.2, 0.1, 0, -0.1]": {"helper_shift: {from: 0.3, to: -0.1, step: -0.1}"},
		"n_1: [5, 6]\nn_2: [5, 6]":               {"n_2: &sizes [5, 6]\nn_1: *sizes"},
	} {
		want, err := parse(clean)
		testkit.Must(t, err)
		for _, text := range spellings {
			got, err := parse(text)
			if err != nil || got.Fingerprint() != want.Fingerprint() ||
				got.CellName(len(got.Cells)-1) != want.CellName(len(want.Cells)-1) {
				t.Errorf("%q is not read as %q: %v", text, clean, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a: &a0 [1, 1]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("x%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for text, want := range map[string]string{
		"n: 50.7": "s.yaml:1: n: 50.7 must be a whole number", "n: -5": "whole number", "n: 2e9": "limit of 1000000000",
		"sigma: .nan":                  "not a number",
		"sigma: .inf":                  "not a number",
		"n: 0x10":                      "not a number",
		"sigma:":                       "sigma: has no value",
		"sigma: 1e999":                 "past the limit",
		"n: []":                        "the list is empty",
		"n: [10, ~]":                   "has no value",
		"n: [10, 10.0]":                "10 is listed twice",
		"n: [[10]]":                    "single value",
		"missing: 30":                  "0.3 or 30%",
		"missing: 0,3":                 "write 0.3",
		"missing: 1":                   "under 1",
		"n: 10, 20, 30":                "list as [a, b]",
		"alpha: 0.05":                  "level: 0.05, or eq27_alpha",
		"mu: [0, 0.5]":                 "mu_1 and mu_2",
		"seed: [1, 2]":                 "not swept",
		"seed: -1":                     "whole number",
		"sigma_esp: 0.5":               `did you mean "sigma_eps"`,
		"n: {from: 2, to: 5, stpe: 1}": `did you mean "step"`,
		"statistics: [eq72]":           `did you mean "eq`,
		"n:\u00a05\nmu: 1":             "non-breaking", "name: \xe9": "UTF-8",
		"n: 5\nN: 6":                           "s.yaml:2: N: is given twice",
		"n: 5\n---\nn: 6":                      "s.yaml:2: a second document",
		"# nothing":                            "is empty",
		"n:5":                                  "space after each colon",
		"n: {from: 2, to: 5, step: 0}":         "step is 0",
		"n: {from: 5, to: 2, step: 1}":         "leads away",
		"missing: {from: 0, to: 1, step: 0.5}": "in the range",
		"sigma_eps: [0.5, 1.5]": "in cell 2 (sigma_eps=1.5), 1.5 is above sigma = 1, " +
			"and no such population",
		"sigma: 1\nsigma_h_2: 1":                            "can't be given with sigma",
		"correlation: 0.5\nsigma_eps: 1":                    "can't be given with correlation",
		"a: 0\ncorrelation: 0.5":                            "useless helper",
		"a: 0\nsigma_eps: 0.5":                              "must equal sigma",
		"a: 2\nsigma_h: 1\ncorrelation: 0":                  "remove a or sigma_h",
		"correlation_1: 0":                                  "one class only",
		"mu_2: 1e12":                                        "1e9 SDs apart",
		"sampler: moments\nerrors: t5":                      "exact only for normal",
		"level: 0.7":                                        "1e-12 and 0.5",
		"imputations: 1":                                    "from 2",
		"replicates: 1e12":                                  "limit",
		"n_1: [5, 6]\nn_2: [5, 6, 7]\ntogether: [n_1, n_2]": "one length",
		"n_1: [5, 6]\ntogether: [n_1, n_2]":                 "n_2 is not swept",
		"n_1: [5, 5]\nn_2: [6, 6]\ntogether: [n_1, n_2]":    "comes twice",
		"plot: {x: missng}":                                 `did you mean "missing"`,
		"expect: [{statistic: naive}]":                      "no band",
		"expect: [{statistic: naive, bias: [1, 0]}]":        "low end",
		"mu_h: {from: 0, to: 1e12, step: 1}":                "past the limit of 100000",
		bomb + "n: *a39":                                    "single value",
		"n: {from: 2, to: 1001, step: 1}\nmu_h: {from: 0, to: 100, step: 1}":  "101000 cells, past the limit",
		"n: {from: 2, to: 1001, step: 1}\nalpha: {from: 1, to: 999, step: 1}": "rows",
		strings.Repeat("#", 1<<20+1):                                          "1 MiB",
	} {
		_, err := parse(text)
		testkit.Refused(t, err, "s.yaml", want)
	}
}

func TestAllErrorsComeTogether(t *testing.T) {
	_, err := parse("sigma_eps: 2\nlevle: 0.1\nstatistics: [naiv]\nseed: x")
	testkit.Refused(t, err, "s.yaml:1:", "s.yaml:2:", "s.yaml:3:", "s.yaml:4:")
}

func TestWarnings(t *testing.T) {
	for keys, want := range map[string]string{
		"alpha: auto, imputation: knn":        "auto assumes one helper",
		"n: 100.000":                          "is read as 100, but",
		"known_a: 1":                          "needs imputation: known",
		"strength: 2":                         "needs mechanism",
		"imputations: 5":                      "needs rubin or rubin_pmm among",
		"n: 5, n_1: 6, n_2: 7":                "both classes have their own",
		"noise: false, statistics: two_phase": "none of these statistics",
		"sigma: 232, sigma_eps: 0.6":          "above 0.999",
		"a: [1, 2]":                           "give sigma_h with sigma_eps",
		"n: {from: 10, to: 25, step: 10}":     "ends at 20",
		"plot: {x: n}":                        "n is not swept", "N: 200": "rows in each class",
	} {
		testkit.Says(t, strings.Join(testkit.Scenario(t, keys).Warnings, "\n"), want)
	}
}

func TestThePopulationFollowsFromAnyTwoKeys(t *testing.T) {
	for keys, want := range map[string]string{ // a, sigma, sigma_h, correlation and sigma_eps.
		"":                               "1 1 0.8 0.8 0.6",
		"a: -2, sigma: 5, sigma_eps: 3":  "-2 5 2 0.8 3",
		"a: 2, sigma_h: 2":               "2 5 2 0.8 3",
		"sigma_h: 4, sigma_eps: 3":       "1 5 4 0.8 3",
		"a: 0, sigma: 3":                 "0 3 1 0 3",
		"a: 2, correlation: 0":           "0 1 1 0 1",
		"a: 2, sigma_eps: 1":             "0 1 1 0 1",
		"a: 0, sigma_h: 2, sigma_eps: 3": "0 3 2 0 3",
		"correlation: 1":                 "1 1 1 1 0", "sigma: 5, sigma_2: 10": "1 NA NA 0.8 NA",
	} {
		s := testkit.Scenario(t, keys)
		var got []string
		for _, name := range strings.Fields("a sigma sigma_h correlation sigma_eps") {
			got = append(got, s.Key(name).Resolved(&s.Cells[0]).String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", keys, got, want)
		}
	}
	if gaps := population.Gaps(0.29, 100); gaps != 29 {
		t.Errorf("0.29 of 100 is %d", gaps)
	}
}

func TestCellsAreNumberedInTheKeysOrder(t *testing.T) {
	s := testkit.Scenario(t, "imputation: [mean, known], n_2: [9, 9, 7], n_1: [5, 6, 6], together: [n_2, n_1]")
	testkit.Says(t, s.CellName(1)+s.CellName(4), "cell 2 (n_1=5 n_2=9 imputation=known)",
		"cell 5 (n_1=6 n_2=7 imputation=mean)")
	if len(s.Cells) != 6 || s.Cells[4].Population.Classes[1].N != 7 {
		t.Errorf("got %v", s.Cells)
	}
}

func TestAnOverrideReplacesAKeyAndItsRival(t *testing.T) {
	s, err := parse("n: [5, 6]\nsigma_eps: 0.1", scenario.Override{Key: "n", Value: "9"},
		scenario.Override{Key: "correlation", Value: "0.5"})
	testkit.Must(t, err)
	testkit.Says(t, s.DataBrief(), "Each class has 9 rows.", "helper is 0.5.")
}

func TestANameStaysInsideTheOutputFolder(t *testing.T) {
	for name, want := range map[string]string{
		"../../x": "x", "..": "scenario", `C:\a b`: "C-a-b", "/étude 1": "étude-1",
	} {
		if got := testkit.Scenario(t, "name: '"+name+"'").Folder(); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func shipped() []string {
	texts := []string{scenario.Starter(method.Standard), scenario.TableStarter(method.Standard)}
	for _, name := range scenarios.Names() {
		text, _ := scenarios.Text(name)
		texts = append(texts, string(text))
	}
	return texts
}

func TestShippedScenariosAreClean(t *testing.T) {
	for _, text := range shipped() {
		if s, err := parse(text); err != nil || len(s.Warnings) > 0 || s.Description == "" {
			t.Errorf("%v, %+v in:\n%s", err, s, text)
		}
	}
}

// FuzzParse holds that any text is either refused as bad input, or read as a scenario that survives being stored.
func FuzzParse(f *testing.F) {
	for _, text := range append(shipped(), "<<: {a: 1}\nn: [1]",
		"a: 0\nseed: 18446744073709551615\neq27_alpha: [0.1, total]", "expect: &e [*e]", "? [a]\n: b") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil {
			if _, ok := errors.AsType[*input.Error](err); !ok {
				t.Errorf("not an input error: %v", err)
			}
			return
		}
		stored, err := s.MarshalJSON()
		testkit.Must(t, err)
		if again, err := new(scenario.Loader).Restore("stored", stored); err != nil ||
			again.Fingerprint() != s.Fingerprint() || again.Name != s.Name {
			t.Errorf("%v after storing as %s", err, stored)
		}
	})
}

func TestTheStartersExplainEveryKeyAndListEveryMethod(t *testing.T) {
	for starter, methods := range map[string]*method.Registry{
		scenario.Starter(method.Standard):      method.Standard,
		scenario.TableStarter(method.Standard): method.Standard.ForTables(),
	} {
		s, err := parse(starter)
		testkit.Must(t, err)
		for _, key := range s.RowKeys() {
			if stem := strings.TrimSuffix(strings.TrimSuffix(key.Name, "_1"), "_2"); stem == key.Name {
				testkit.Says(t, strings.ReplaceAll(starter, "\n# ", "\n"), "\n"+key.Name+": ")
			}
		}
		testkit.Says(t, starter, append(methods.ImputerNames(), methods.StatisticNames()...)...)
	}
}
