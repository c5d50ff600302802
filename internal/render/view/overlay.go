package view

import (
	"slices"

	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// overlay is an axis whose steps were made into statistics.
type overlay struct {
	axis int
	from *Space // Where the axis still has all of those steps.
}

// Overlay crosses the statistics with the steps of an axis, so that a figure draws them as curves of one panel.
// The axis is left with a single step. A statistic that ignores the imputer, or α, is not crossed with it, and a pair
// that has no rows is left out.
func (r Run) Overlay(axis int) Run {
	crossed := r.At(axis, 0)
	crossed.overlaid, crossed.Statistics = &overlay{axis, r.Space}, nil
	for step := range r.whole[axis].Len() {
		crossed.Variants = append(crossed.Variants, r.whole[axis].Describe(step))
	}
	imputers := axis == r.AxisOf(scenario.ImputationKey)
	for p := range r.Positions([]int{axis}) {
		usersImputer := imputers && r.Summary.Cells[r.Cell(p)].Imputation.Origin != method.BuiltIn
		for _, statistic := range r.Statistics {
			single := imputers && !statistic.Method.UsesImputer() || axis == r.Alpha && !statistic.VariesWithAlpha()
			statistic.step = r.kept[axis][p[axis]]
			if !single {
				statistic.Variant, statistic.Users = crossed.Variants[statistic.step], statistic.Users || usersImputer
			}
			if (!single || p[axis] == 0) && crossed.has(statistic) {
				crossed.Statistics = append(crossed.Statistics, statistic)
			}
		}
	}
	return crossed
}

// has reports whether a statistic has any row.
func (r Run) has(statistic Statistic) bool {
	r.Statistics = []Statistic{statistic}
	return r.Any(func(*summary.Row) bool { return true })
}

// spread is the space with the overlaid axis, if there is one, given back its steps.
func (r Run) spread() *Space {
	if r.overlaid == nil {
		return r.Space
	}
	axis, sp := r.overlaid.axis, *r.Space
	sp.Axes, sp.kept = slices.Clone(sp.Axes), slices.Clone(sp.kept)
	sp.Axes[axis], sp.kept[axis] = r.overlaid.from.Axes[axis], r.overlaid.from.kept[axis]
	return &sp
}
