package tune

import (
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
)

// rule is the advice on α that a run supports. Each is judged by the rates on the fresh datasets.
type rule int

const (
	untunable rule = iota
	neverCorrect
	nearTotal
	seldomCorrect
	byFormula
	undecided
	byCell
)

// ruleOf is the simplest rule that the rows support. They must be tuned, and have no bias.
func ruleOf(rows []*Row) rule {
	most := func(test func(*Row) bool) bool { return 2*len(where(rows, test)) > len(rows) }
	switch {
	case len(rows) == 0:
		return untunable
	case len(where(rows, (*Row).needsNoCorrection)) == len(rows):
		return neverCorrect
	case most((*Row).isNearTotal):
		return nearTotal
	case most((*Row).needsNoCorrection):
		return seldomCorrect
	case most(func(r *Row) bool { return r.AtAuto.Verdict == measure.Calibrated }):
		return byFormula
	case most((*Row).isUndecided):
		return undecided
	}
	return byCell
}

func (r *Row) isBiased() bool { return r.biased }

func (r *Row) supportsARule() bool { return !r.biased && !math.IsNaN(r.Alpha) }

func (r *Row) needsNoCorrection() bool {
	_, most := measure.BradleyBand(r.Level)
	return r.Naive.High <= most
}

func (r *Row) isNearTotal() bool {
	const factor = 1.25 // Within it a tuned α counts as about N, where the rate at N is too noisy for a verdict.
	if r.AtTotal.Verdict != measure.Inconclusive {
		return r.AtTotal.Verdict == measure.Calibrated
	}
	return r.Naive.Verdict == measure.Liberal && 1/factor <= r.OverTotal() && r.OverTotal() <= factor
}

func (r *Row) isUndecided() bool {
	return r.AtAuto.Verdict == measure.Inconclusive || r.Naive.Verdict == measure.Inconclusive
}

func where(rows []*Row, keep func(*Row) bool) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return !keep(r) })
}

// imputed is the rows of some imputers.
type imputed struct {
	names []string
	rows  []*Row
}

// byImputer has a group for each imputer. Where they are many, those that come to the same rule share one.
func (t *Tuning) byImputer() (groups []imputed) {
	const mostApart = 6
	for cell := range t.Cells {
		name := t.Cells[cell].Imputation.Name
		i := slices.IndexFunc(groups, func(g imputed) bool { return g.names[0] == name })
		if i < 0 {
			i, groups = len(groups), append(groups, imputed{names: []string{name}})
		}
		groups[i].rows = append(groups[i].rows, t.rowsOf(cell)...)
	}
	if len(groups) <= mostApart {
		return groups
	}
	return joinAlike(groups)
}

func joinAlike(groups []imputed) (joined []imputed) {
	type outcome struct {
		rule   rule
		biased bool
	}
	places := map[outcome]int{}
	for _, g := range groups {
		o := outcome{ruleOf(where(g.rows, (*Row).supportsARule)), slices.ContainsFunc(g.rows, (*Row).isBiased)}
		i, seen := places[o]
		if !seen {
			i, places[o], joined = len(joined), len(joined), append(joined, imputed{})
		}
		joined[i].names, joined[i].rows = append(joined[i].names, g.names...), append(joined[i].rows, g.rows...)
	}
	return joined
}
