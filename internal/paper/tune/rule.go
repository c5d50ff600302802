package tune

import (
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/measure"
)

// rule words the simplest rule for α that some rows support, going by their rates on the fresh datasets, and names it.
// The rows must be tuned, and have no bias.
func (t *Tuning) rule(rows []*Row) (name, text string) {
	most := func(some []*Row) bool { return 2*len(some) > len(rows) }
	needless, nearTotal := list.Where(rows, (*Row).needsNoCorrection), list.Where(rows, (*Row).isNearTotal)
	formula := t.record(rows, Auto)
	switch {
	case len(rows) == 0:
		return "untunable", "α can't be tuned. The notes say why."
	case len(needless) == len(rows):
		return "never correct", fmt.Sprintf("no correction is needed. The ordinary t-test holds its level in %s%s. "+
			"The formula is %s.", t.share(rows, rows), naiveCaution(rows), formula)
	case most(nearTotal):
		var reach string
		if len(nearTotal) < len(rows) {
			reach = " in " + t.share(nearTotal, rows)
		}
		return "near N", fmt.Sprintf("α ≈ N%s, and the formula is %s. %s α = N is %s.",
			reach, formula, tunedRange(rows), t.record(rows, Total))
	case most(needless):
		rest := slices.DeleteFunc(slices.Clone(rows), (*Row).needsNoCorrection)
		return "seldom correct", fmt.Sprintf("no correction is needed in %s; in the rest the ordinary t-test is %s. "+
			"The formula is %s.", t.share(needless, rows), t.record(rest, Naive), formula)
	case most(Auto.having(measure.Calibrated, rows)):
		return "by formula", fmt.Sprintf("use the formula, which is %s. %s", formula, tunedRange(rows))
	case most(list.Where(rows, (*Row).isUndecided)):
		return "undecided", fmt.Sprintf("these replicates support no rule, and more may. The formula is %s. %s",
			formula, tunedRange(rows))
	}
	return "by cell", fmt.Sprintf("no rule fits, so use the tuned α of the cell most like your data. "+
		"The formula is %s. %s", formula, tunedRange(rows))
}

func (r *Row) isBiased() bool { return r.biased }

func (r *Row) isTuned() bool { return !math.IsNaN(r.Alpha) }

func (r *Row) supportsARule() bool { return r.isTuned() && !r.biased }

func (r *Row) needsNoCorrection() bool {
	_, most := measure.BradleyBand(r.Level)
	return Naive.Rate(r).High <= most
}

func (r *Row) isNearTotal() bool {
	const factor = 1.25 // Within it a tuned α counts as about N, where the rate at N is too noisy for a verdict.
	if verdict := Total.Verdict(r); verdict != measure.Inconclusive {
		return verdict == measure.Calibrated
	}
	return Naive.Verdict(r) == measure.Liberal && 1/factor <= r.OverTotal() && r.OverTotal() <= factor
}

func (r *Row) isUndecided() bool {
	return Auto.Verdict(r) == measure.Inconclusive || Naive.Verdict(r) == measure.Inconclusive
}

// having keeps the rows in which the choice gets a verdict.
func (c Choice) having(verdict measure.Verdict, rows []*Row) []*Row {
	return list.Where(rows, func(r *Row) bool { return c.Verdict(r) == verdict })
}

// imputed is the rows of some imputers, and what those have in common.
type imputed struct {
	names  []string
	rows   []*Row
	rule   string
	biased bool // Some of each imputer's rows are.
}

// byImputer has a group for each imputer. Where they are many, those that come to the same rule share one.
func (t *Tuning) byImputer() (groups []imputed) {
	const mostApart = 6
	var imputers []string
	for i := range t.Cells {
		if name := t.Cells[i].Imputation.Name; !slices.Contains(imputers, name) {
			imputers = append(imputers, name)
		}
	}
	for _, imputer := range imputers {
		rows := list.Where(t.Rows, func(r *Row) bool { return r.Cell.Imputation.Name == imputer })
		rule, _ := t.rule(list.Where(rows, (*Row).supportsARule))
		biased := slices.ContainsFunc(rows, (*Row).isBiased)
		i := slices.IndexFunc(groups, func(g imputed) bool { return g.rule == rule && g.biased == biased })
		if i < 0 || len(imputers) <= mostApart {
			i, groups = len(groups), append(groups, imputed{rule: rule, biased: biased})
		}
		groups[i].names, groups[i].rows = append(groups[i].names, imputer), append(groups[i].rows, rows...)
	}
	return groups
}
