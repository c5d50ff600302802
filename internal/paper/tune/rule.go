package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
)

// nearTotal is the factor within which a tuned α counts as about N, where the rate at N is too noisy for a verdict.
const nearTotal = 1.25

// imputed is the rows of one imputer.
type imputed struct {
	name string
	rows []*Row
}

func (t *Tuning) byImputer() (groups []imputed) {
	for cell := range t.Cells {
		name := t.Cells[cell].Imputation.Name
		i := slices.IndexFunc(groups, func(g imputed) bool { return g.name == name })
		if i < 0 {
			i, groups = len(groups), append(groups, imputed{name: name})
		}
		groups[i].rows = append(groups[i].rows, t.rowsOf(cell)...)
	}
	return groups
}

// Rules gives the rule for α that the run supports, in a paragraph for each imputer.
// A rule is judged by its rate on the fresh datasets.
func (t *Tuning) Rules() (paragraphs []string) {
	for _, group := range t.byImputer() {
		paragraphs = append(paragraphs, "After "+group.name+" imputation: "+t.rule(group.rows))
	}
	return paragraphs
}

func (t *Tuning) rule(all []*Row) string {
	biased := len(where(all, func(r *Row) bool { return r.biased }))
	rows := where(all, func(r *Row) bool { return !r.biased && !math.IsNaN(r.Alpha) })
	var untuned string
	if left := len(all) - len(rows) - biased; left > 0 {
		untuned = "That leaves out " + t.count(left) + " where α can't be tuned."
	}
	bias := "the fault is a bias, which no α cures, in " + t.share(biased, len(all)) + "."
	switch {
	case biased == 0 && len(rows) == 0:
		return "α can't be tuned. The notes say why."
	case biased == 0:
		return view.Sentences(t.ruleWithoutBias(rows), untuned)
	case len(rows) == 0:
		return view.Sentences(bias, untuned)
	}
	return view.Sentences(bias, "Where there is no bias,", t.ruleWithoutBias(rows), untuned)
}

func (t *Tuning) ruleWithoutBias(rows []*Row) string {
	uncorrected := len(where(rows, (*Row).needsNoCorrection))
	most := func(test func(*Row) bool) bool { return 2*len(where(rows, test)) > len(rows) }
	formula := "calibrated in " + t.record(rows, func(r *Row) Trial { return r.AtAuto })
	tuned := "The tuned α is " + overTotal(rows) + "."
	switch {
	case uncorrected == len(rows):
		return fmt.Sprintf("no correction is needed. The ordinary t-test holds its level in %s. The formula is %s.",
			t.share(uncorrected, len(rows)), formula)
	case most((*Row).isNearTotal):
		return fmt.Sprintf("α ≈ N, and the formula is %s. %s α = N is calibrated in %s.",
			formula, tuned, t.record(rows, func(r *Row) Trial { return r.AtTotal }))
	case most((*Row).needsNoCorrection):
		return fmt.Sprintf("no correction is needed in %s; in the rest the ordinary t-test is %s. The formula is %s.",
			t.share(uncorrected, len(rows)), naiveFaults(rows), formula)
	case most(func(r *Row) bool { return r.AtAuto.Verdict == measure.Calibrated }):
		return fmt.Sprintf("use the formula, which is %s. %s", formula, tuned)
	case most((*Row).isUndecided):
		return fmt.Sprintf("these replicates support no rule, and more may. The formula is %s. %s", formula, tuned)
	}
	return fmt.Sprintf("no rule fits, so use the tuned α of the cell most like your data. The formula is %s. %s",
		formula, tuned)
}

func (r *Row) needsNoCorrection() bool {
	_, most := measure.BradleyBand(r.Level)
	return r.Naive.High <= most
}

func (r *Row) isNearTotal() bool {
	if r.AtTotal.Verdict != measure.Inconclusive {
		return r.AtTotal.Verdict == measure.Calibrated
	}
	return r.Naive.Verdict == measure.Liberal && 1/nearTotal <= r.OverTotal() && r.OverTotal() <= nearTotal
}

func (r *Row) isUndecided() bool {
	return r.AtAuto.Verdict == measure.Inconclusive || r.Naive.Verdict == measure.Inconclusive
}

func where(rows []*Row, keep func(*Row) bool) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return !keep(r) })
}

// share words so many of so many rows, as in "46 of 48 cells".
func (t *Tuning) share(some, all int) string { return table.Grouped(some) + " of " + t.count(all) }

// record counts the rows in which a trial is calibrated, and then its other verdicts.
func (t *Tuning) record(rows []*Row, trial func(*Row) Trial) string {
	counts := map[measure.Verdict]int{}
	for _, row := range rows {
		counts[trial(row).Verdict]++
	}
	var others []string
	for _, verdict := range measure.Verdicts {
		if verdict != measure.Calibrated && counts[verdict] > 0 {
			others = append(others, fmt.Sprintf("%s in %s", verdict, table.Grouped(counts[verdict])))
		}
	}
	text := t.share(counts[measure.Calibrated], len(rows))
	if len(others) > 0 {
		text += " (" + strings.Join(others, ", ") + ")"
	}
	return text
}

// naiveFaults words the verdicts of the rows in which the ordinary test is not shown to hold its level.
func naiveFaults(rows []*Row) string {
	var verdicts []string
	for _, row := range rows {
		if verdict := string(row.Naive.Verdict); !row.needsNoCorrection() && !slices.Contains(verdicts, verdict) {
			verdicts = append(verdicts, verdict)
		}
	}
	return strings.Join(verdicts, " or ")
}

// overTotal words the range of the rows' α, as in "0.98 N to 1.21 N".
func overTotal(rows []*Row) string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		low, high = min(low, row.OverTotal()), max(high, row.OverTotal())
	}
	return strings.Join(slices.Compact([]string{twoPlaces(low) + " N", twoPlaces(high) + " N"}), " to ")
}

func twoPlaces(x float64) string {
	if math.IsNaN(x) {
		return table.NA
	}
	return fmt.Sprintf("%.2f", x)
}

// Eq. 27, and the terms that the rules use.
const (
	equation = "t = Δ / √( (1/n_1 + 1/n_2)·[s²_all + f_m·(1 + α/n_o)·s²_ε] )"
	terms    = "Δ is the difference of the classes' means after imputation, and s²_all their pooled variance. " +
		"f_m is the missing fraction, and s²_ε the imputer's residual variance. " +
		"N = n_1 + n_2 counts all the rows of both classes, and n_o those that are observed. " +
		"So α = −n_o is the ordinary t-test. “The formula” is alpha: auto, which sets α from each dataset's counts. " +
		"Calibrated means that the rate is shown to lie within a tenth of the level."
)
