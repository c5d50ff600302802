package scenario_test

import (
	"fmt"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestATwinDiffersOnlyInItsMeans(t *testing.T) {
	for keys, want := range map[string]string{
		"mu_2: 0.5":                   "[-1]",
		"mu_2: [0, 0.5], n: [10, 20]": "[0 1 0 1]",
		// Of two cells under H0, the one with the same μ_1 is taken.
		"mu_1: [0, 1], mu_2: [0, 1]": "[0 0 3 3]",
		// Where no cell has the same shift, the helper's means may be as far apart.
		"mu_2: [0, 0.5], helper_shift: [0, -0.5], together: [mu_2, helper_shift]": "[0 0]",
		"mu_2: [0, 0.5], helper_shift: [0, 1], together: [mu_2, helper_shift]":    "[0 -1]",
	} {
		if got := fmt.Sprint(testkit.Scenario(t, keys).Twins()); got != want {
			t.Errorf("%s: the twins are %s, want %s", keys, got, want)
		}
	}
}
