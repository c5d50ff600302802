package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
)

func TestABaselineCovariateDoesNotMoveWithTheEffect(t *testing.T) {
	s := testkit.Scenario(t, "a: 2, mu_2: [0, 1], helper_shift: [0, 0.25], helper_effect: [0, 0.5]")
	for i, cell := range s.Cells {
		share := s.Key("helper_effect").Resolved(&cell).Number
		want := share*cell.Population.Classes[1].Mean/2 + cell.Population.HelperShift
		testkit.Close(t, s.CellName(i), cell.Population.HelperGap(), want, 1e-15)
	}
	if got := fmt.Sprint(s.Twins()); got != "[0 1 2 3 0 1 2 3]" {
		t.Errorf("the twins are %s", got)
	}
}

func TestAdjustedPowerWarnsOfACellWithNoExactTwin(t *testing.T) {
	s := testkit.Scenario(t,
		"mu_2: [0, 0.5], helper_shift: [0, -0.5], together: [mu_2, helper_shift], adjust_power: yes")
	testkit.Says(t, strings.Join(s.Warnings, "\n"), "NA in 1 cell with no twin, first cell 2")
	if s := testkit.Scenario(t, "mu_2: [0, 0.5], adjust_power: yes"); len(s.Warnings) > 0 || !stored(t, s).AdjustPower {
		t.Errorf("got %v", s.Warnings)
	}
}

func TestPairedCellsShareTheirSampler(t *testing.T) {
	s := testkit.Scenario(t,
		"n: [20, 30], imputation: [knn, pooled, mean], donors: [1, 2], versus: {imputation: Pooled}")
	for i, cell := range s.Cells {
		reference := s.Cells[s.ReferenceCell(i)]
		if reference.Imputation.Name != "pooled" || reference.Population != cell.Population ||
			reference.Settings != cell.Settings || cell.Sampler != engine.Rows {
			t.Errorf("%s has the reference %d and the sampler %s", s.CellName(i), reference.Number, cell.Sampler)
		}
	}
	if again := stored(t, s); again.Fingerprint() != s.Fingerprint() || *again.Versus != *s.Versus {
		t.Errorf("versus is stored as %+v", again.Versus)
	}
	plain, paired := testkit.Scenario(t, ""), testkit.Scenario(t, "versus: eq16")
	if *paired.Versus != (scenario.Versus{Statistic: "eq16"}) || plain.Fingerprint() == paired.Fingerprint() {
		t.Errorf("a plain name gives %+v", paired.Versus)
	}
}

func TestAReferenceMustBeOneMethodOfTheRun(t *testing.T) {
	for keys, want := range map[string]string{
		"features: 9, imputation: [none, mean], min_observed: [0, 0.5], together: [imputation, min_observed], " +
			"versus: {imputation: none}": "have different data",
		"versus: two_phase":             `"two_phase" is not in this scenario's statistics`,
		"versus: {imputation: pmm}":     `"pmm" is not in this scenario's imputation`,
		"versus: {}":                    "names no reference",
		"versus: [naive]":               "single value",
		"versus: {test: naive}":         `unknown key "test"`,
		"versus: eq27, alpha: [1, 2]":   "several values of alpha",
		"features: 9, versus: external": "is not in this scenario's",

		"n: [5, 6], imputation: [knn, pmm], together: [n, imputation], versus: {imputation: pmm}": "different data",
	} {
		_, err := load(scenario.Loader{}, keys)
		testkit.Refused(t, err, want)
	}
	for _, keys := range []string{"versus: theirs", "features: 9, versus: {imputation: external}"} {
		_, err := load(scenario.Loader{Command: true}, keys)
		testkit.Must(t, err)
	}
}

func TestParametersAreSweptLikeAnyKey(t *testing.T) {
	const text = "n: [5, 6]\nparameters: {Mode: Fast, k: {from: 3, to: 4, step: 1}}\ntogether: [n, k]"
	loader := scenario.Loader{Command: true}
	s, err := loader.Parse("s.yaml", []byte(text), scenario.Override{Key: "mode", Value: "[Fast, 1e-3]"})
	testkit.Must(t, err)
	for _, s := range []*scenario.Scenario{s, stored(t, s)} {
		testkit.Says(t, fmt.Sprint(len(s.Cells), s.Warnings, s.CellName(3), s.Cells[2].Variables()),
			"4 []cell 4 (n=6 k=4 Mode=0.001)[IMPUTESIM_K=4 IMPUTESIM_MODE=Fast]")
	}
	k := testkit.Scenario(t, "features: 9, parameters: {k: 1}")
	j := testkit.Scenario(t, "features: 9, parameters: {j: 1}")
	testkit.Says(t, k.Warnings[0], "k: affects no cell")
	if k.Fingerprint() == j.Fingerprint() {
		t.Error("the fingerprint ignores a parameter's name")
	}
}

func TestAParameterThatClashesIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"{k: 1, K: 2}": "given twice", "{k: 1}, k: 2": "given twice", "{seed: 1}": "a key of", "{Rank: 1}": "a key of",
		"{solution: 1}": "a column", "{my k: 1}": "no name", "{é: 1}": "no name", "[k]": "a mapping",
		"{k: '=1+1'}": "neither a number nor a word", "{k: NA}": "other than NA", "{k: a b}": "neither",
		"{k: []}": "empty",
	} {
		_, err := load(scenario.Loader{}, "parameters: "+keys)
		testkit.Refused(t, err, want)
	}
	for _, keys := range []string{"versus: naive, adjust_power: true", "features: 9, versus: naive"} {
		for _, column := range testkit.Run(t, keys+", replicates: 2").Columns() {
			_, err := load(scenario.Loader{}, "parameters: {"+column.Name+": 1}")
			testkit.Refused(t, err, "choose another name")
		}
	}
}
