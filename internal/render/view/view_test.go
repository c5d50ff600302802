package view_test

import (
	"slices"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/render/view"
)

const grid = "n: [20, 50, 100], correlation: [0.6, 0.8], imputation: [pooled, by-class], " +
	"statistics: [naive, eq27, rubin], alpha: [1, total], level: [0.05, 0.01], replicates: 200"

func TestASelectionHasJustTheRowsThatItNames(t *testing.T) {
	s := testkit.Run(t, grid)
	// sigma_eps is not swept, but follows from the correlation.
	where := []string{"n=100,20", "sigma_eps=0.6", "imputation=by-class", "alpha=total", "level=1%"}
	r, err := view.Select(s, view.Selection{Statistics: []string{"eq27,Naive"}, Where: where})
	testkit.Must(t, err)
	var got []string
	for _, row := range r.Rows() {
		got = append(got, row.Name())
	}
	const small, large = "cell 8 (correlation=0.8 n=20 imputation=by-class), ",
		"cell 12 (correlation=0.8 n=100 imputation=by-class), "
	want := []string{
		small + "eq27 (α = N), level 0.01", small + "naive, level 0.01",
		large + "eq27 (α = N), level 0.01", large + "naive, level 0.01",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	const setting = "Imputation: by-class, with noise. Each class has 20 or 100 rows. " +
		"The missing fraction is 0.3 (mcar). " +
		"The correlation of feature and helper is 0.8. Each cell has 200 replicates, with seed 1, " +
		"and the level is 0.01."
	if r.Setting() != setting || r.Label(r.Statistics[0]) != "Eq. 27, α = N" {
		t.Errorf("%s: %s", r.Label(r.Statistics[0]), r.Setting())
	}
}

func TestABadConditionNamesItsCause(t *testing.T) {
	s := testkit.Run(t, grid)
	for condition, want := range map[string]string{
		"n": "KEY=VALUE", "n=30": "its values are 20, 50, 100",
		"mising=0.3": `"missing"`, "missing=0.5": "its values are 0.3",
		"statistics=naive": "--statistics", "seed=1": "not a key that tells rows apart", "imputation=poled": "pooled",
	} {
		_, err := view.Select(s, view.Selection{Where: []string{condition}})
		testkit.Refused(t, err, want)
	}
}

func TestAKeyThatFollowsFromTwoMustChooseAGrid(t *testing.T) {
	// Both σ = 1 with r = 0.6 and σ = 4/3 with r = 0.8 give σ_ε = 0.8. Only σ = 1 with r = 0.8 gives 0.6.
	s := testkit.Run(t, "sigma: [1, 1.333333333333], correlation: [0.6, 0.8], replicates: 20")
	_, err := view.Select(s, view.Selection{Where: []string{"sigma_eps=0.8"}})
	testkit.Refused(t, err, "follows from several swept keys", "sigma, correlation")
	r, err := view.Select(s, view.Selection{Where: []string{"sigma_eps=0.6"}})
	testkit.Must(t, err)
	if cells := r.Scenario().Cells; len(cells) != 1 || cells[0].Number != 2 {
		t.Errorf("the cells are %v", cells)
	}
}

func TestBreakdownsCountEachRowOnceAndLeadWithTheKeyThatMatters(t *testing.T) {
	s := testkit.Run(t, "n: [20, 50, 100], missing: [0.4, 0.5], imputation: [pooled, by-class], replicates: 2000")
	r := view.Whole(s)
	breakdowns := r.Breakdowns(2)
	if name := view.KeyNames(r.Axes[breakdowns[0].Axis]); name != "imputation" {
		t.Errorf("%s leads", name)
	}
	for _, b := range breakdowns {
		if len(b.Counts) != 2 || b.Counts[0].Total()+b.Counts[1].Total() != s.Len() {
			t.Errorf("%s: %v", view.KeyNames(r.Axes[b.Axis]), b.Counts)
		}
	}
}
