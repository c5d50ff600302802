package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/population"
)

func TestATableScenariosDefaults(t *testing.T) {
	s := testkit.Scenario(t, "features: 50")
	class := population.TableClass{N: 100, SD: 1, Missing: 0.3}
	want := population.Table{
		Classes: [2]population.TableClass{class, class}, Features: 50, Group: 10, Real: 0.1, Effect: 1,
		Correlation: 0.8, Errors: population.Normal, Mechanism: population.MCAR, Strength: 1,
	}
	cell := s.Cells[0]
	if cell.Table != want || cell.MinObserved != 0 || cell.Settings.Rank != 3 || cell.Settings.Permutations != 0 {
		t.Errorf("got %+v", cell)
	}
	if got := fmt.Sprint(cell.Imputation.Name, s.Statistics, s.Replicates); got != "none[naive moderated] 1000" {
		t.Errorf("got %s", got)
	}
}

func TestEveryTableKeyIsSweptAndStored(t *testing.T) {
	values := map[string]string{
		"features": "20, 30", "group": "2, 3", "n": "5, 6", "donors": "1, 2", "rank": "1, 2", "trees": "1, 2",
		"imputations": "2, 3", "permutations": "9, 99", "real_groups": "true, false", "noise": "true, false",
		"errors": "t5, uniform", "mechanism": "mar, mnar", "imputation": "low-rank, mean", "n_1": "5, 6", "n_2": "5, 6",
	}
	for _, key := range testkit.Scenario(t, "features: 20").Keys() {
		list := values[key.Name]
		if list == "" {
			list = "0.25, 0.5"
		}
		s, err := parse("features: 20", scenario.Override{Key: key.Name, Value: "[" + list + "]"})
		testkit.Must(t, err)
		if got := fmt.Sprintf("%v, %v", key.Resolved(&s.Cells[0]), key.Resolved(&s.Cells[1])); got != list {
			t.Errorf("%s is %s, want %s", key.Name, got, list)
		}
		if again := stored(t, s); again.Fingerprint() != s.Fingerprint() {
			t.Errorf("%s is lost in storing", key.Name)
		}
	}
}

func stored(t *testing.T, s *scenario.Scenario) *scenario.Scenario {
	text, err := s.MarshalJSON()
	testkit.Must(t, err)
	again, err := s.Loader.Restore("stored", text)
	testkit.Must(t, err)
	return again
}

func TestWhatSuitsOnlyTheOtherKindIsRefusedWithWhatToUse(t *testing.T) {
	feature, tables := testkit.Scenario(t, ""), testkit.Scenario(t, "features: 20")
	for _, name := range append(scenario.Names(feature.Keys()), "adjust_power") {
		if tables.Key(name) == nil {
			_, err := parse("features: 20\n" + name + ": 1")
			testkit.Refused(t, err, "s.yaml:2: "+name+" is a key for one feature")
			if err != nil && !strings.Contains(err.Error(), " use ") && name != "sampler" {
				t.Errorf("nothing to use in: %v", err)
			}
		}
	}
	for keys, want := range map[string]string{
		"effect: 0.5":                      "give features to simulate them, or for one feature use mu_2",
		"rank: 2":                          "rank is for whole tables",
		"imputation: sample-knn":           "for one feature use knn",
		"statistics: [naive, Learned]":     "for one feature use two_phase",
		"features: 20, imputation: known":  "use imputation: pooled",
		"features: 20, statistics: limma":  `did you mean "moderated"`,
		"features: 20, statistics: [eq27]": "eq27 has no row",

		"features: 20, expect: [{statistic: naive, bias: [0, 1]}]":        `unknown key "bias"`,
		"features: 20, expect: [{statistic: naive, verdict: calibrated}]": "controlled",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Refused(t, err, want)
	}
}

func TestATablePastTheLimitsIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"features: 1":                                               "from 2",
		"features: 20, errors: cauchy":                              `errors: "cauchy" is not one of`,
		"features: 20, n_2: 1":                                      "n_2: 1 must be",
		"features: 20, group: 0":                                    "group: 0 must be",
		"features: 20, real: 1.1":                                   "real: 1.1 must be",
		"features: 20, correlation: -0.1":                           "correlation: -0.1 must be",
		"features: 20, sigma_spread: 4":                             "sigma_spread: 4 must be",
		"features: 100001":                                          "limit of 100000",
		"features: 100000, n: 101":                                  "the limit for a table",
		"features: 20, real: 10":                                    "for a percentage",
		"features: 20, stream: 1":                                   "stream",
		"features: 3, imputation: low-rank":                         "but rank is 3",
		"features: 20, n: 2, imputation: low-rank":                  "but rank is 3",
		"features: 1e5, imputation: feature-knn":                    "feature-knn would take about",
		"features: 1e5, statistics: welch_permutation, level: 1e-4": "welch_permutation would take about",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Refused(t, err, want)
	}
	testkit.Scenario(t, "features: 100000, n: 100, imputation: [none, sample-knn, low-rank], statistics: moderated")
}

func TestWhichPipelinesHaveRows(t *testing.T) {
	s := testkit.Scenario(t, "features: 20, imputation: [pooled, none, sample-knn], statistics: [naive, eq27, learned]")
	var got []string
	for i := range s.Cells {
		for _, series := range append(slices.Clip(s.Series), scenario.NewSeries(method.NewOutside("theirs"))) {
			if cell := &s.Cells[i]; s.Applies(cell, series) && !s.Repeats(cell, series) {
				got = append(got, cell.Imputation.Name+"+"+series.Statistic)
			}
		}
	}
	want := "pooled+naive pooled+eq27 none+naive none+learned none+theirs sample-knn+naive"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}

func TestWarningsOnTables(t *testing.T) {
	for keys, want := range map[string]string{
		"statistics: [naive, eq16]": "eq16 has no row",
		"real: 0.001":               "rounds to no feature",
		"real: 0, effect: 2":        "no feature is real",
		"rank: 2":                   "needs imputation: low-rank",
		"imputation: median, statistics: learned":         "none of these statistics",
		"statistics: welch_permutation, permutations: 99": "set permutations to 1999",
		"statistics: welch_permutation":                   "",
		"mechanism: mar, strength: 2":                     "",
	} {
		got := strings.Join(testkit.Scenario(t, "features: 100, "+keys).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: the warnings are %q, want %q", keys, got, want)
		}
	}
}

func TestATableIsDescribed(t *testing.T) {
	s := testkit.Scenario(t, "features: 200, real_groups: true, sigma_1: 2, imputation: low-rank, min_observed: 0.5")
	testkit.Says(t, s.ImputerText()+" "+s.DataText(), "use a rank of 3.", "200 features, in groups of 10",
		"by 1 SD, in whole groups.", "SD is 2 in class 1 and 1 in class 2", "a share of 0.5 of its values")
	testkit.Says(t, testkit.Scenario(t, "features: 200, real: 0").DataBrief(), "None of them differs")
}

func TestShrunkCellsStillShareTheirTables(t *testing.T) {
	s := testkit.Scenario(t, "features: 20000, imputation: [none, low-rank], statistics: [learned, naive]")
	small := s.Shrunk(0, 1)
	if small.Cells[0].Table != small.Cells[1].Table || small.Cost() > s.Cost()/10 ||
		s.Cells[0].Table.Features != 20000 {
		t.Errorf("got %+v and %+v", small.Cells[0].Table, small.Cells[1].Table)
	}
}
