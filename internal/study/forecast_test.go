package study

import (
	"fmt"
	"slices"
	"testing"

	"example.com/imputesim/internal/scenario"
)

func TestCellsThatCostDifferentlyAreTimedApart(t *testing.T) {
	for keys, want := range map[string]string{
		"mu_2: [2, 0, 2.1, 0.01], statistics: permutation": "[[0 2] [1 3]]",
		"mu_2: [2, 0, 2.1, 0.01], statistics: naive":       "[[0 1 2 3]]",
		"n: [20, 30], imputation: [pooled, forest]":        "[[0 2] [1 3]]",
	} {
		s, err := scenario.Loader{}.Parse("s.yaml", []byte("{"+keys+"}"))
		if err != nil {
			t.Fatal(err)
		}
		var kinds [][]int
		for _, groups := range kindsOf(s) {
			var cells []int
			for _, group := range groups {
				cells = append(cells, group...)
			}
			kinds = append(kinds, cells)
		}
		slices.SortFunc(kinds, slices.Compare)
		if got := fmt.Sprint(kinds); got != want {
			t.Errorf("%s: the kinds are %s, want %s", keys, got, want)
		}
	}
}
