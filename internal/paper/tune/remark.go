package tune

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/theory"
)

// remark is something to know about a row, as a tag for a table and as a sentence.
type remark struct{ tag, text string }

// notNeeded tags the remarks that an imputer's rule sums up.
const notNeeded = "not needed"

func (t *Tuning) remarks(r *Row) (remarks []remark) {
	add := func(tag, text string) { remarks = append(remarks, remark{tag, text}) }
	if r.biased {
		add("bias", "the fault is a bias, which no α cures: an α that fits here fails at any other n or shift")
	}
	fewerDefined := measure.CompareRates(r.defined, t.Replicates, r.fresh[Tuned].defined, t.Replicates)
	switch {
	case r.defined < 2:
		add("undefined", "fewer than 2 replicates were defined")
		return remarks
	case r.noEffect:
		add("no effect", "α has no effect, as nothing is missing or the helper is perfect")
		return remarks
	case r.unreachable:
		add("no α", "no α reaches the level, as α has no effect on the many datasets with nothing missing")
		return remarks
	case r.Alpha < 0 && fewerDefined > measure.DecisiveZ:
		add("unusable", "no correction is needed, and this α is unusable: "+
			"it is so negative that some variances are not positive")
	case r.High < -r.Observed():
		add(notNeeded, "no correction is needed: the interval lies under α = −n_o, "+
			"so even the naive test rejects less than the level")
	case r.needed > 0:
		add("too few", fmt.Sprintf("too few replicates: this level needs at least %d", r.needed))
	case r.Low <= -r.Observed():
		add(notNeeded, "no correction is needed: the interval reaches α = −n_o, where eq. 27 is the naive test")
	}
	if r.defined < t.Replicates {
		add("some NA", "some replicates were undefined, and α is tuned on the rest")
	}
	if theory.UnreliableRatio(&r.Cell.Population, r.Cell.Imputation.Fit, t.Replicates) {
		add("few rows", "alpha_variance is unreliable, as a slope may be fitted on very few rows")
	}
	return remarks
}

// Notes says what else a reader should know, after the rules. Each is a paragraph.
func (t *Tuning) Notes() (paragraphs []string) {
	const mostRemarks = 12
	counts := map[remark]int{}
	var order []remark
	for _, row := range t.Rows {
		for _, remark := range t.remarks(row) {
			counts[remark]++
			if counts[remark] == 1 && remark.tag != notNeeded && len(order) < mostRemarks {
				order = append(order, remark)
			}
		}
	}
	for _, remark := range order {
		paragraphs = append(paragraphs, fmt.Sprintf("In %s (“%s”), %s.",
			t.count(counts[remark]), remark.tag, remark.text))
	}
	if !t.Sets("imputation") {
		paragraphs = append(paragraphs, "The scenario leaves imputation at its default, pooled, "+
			"which is blind to the class. "+
			"An imputer that sees the class (class-term, by-class, class-mean) needs a very different α, near N.")
	}
	if len(t.Cells) > 1 && !math.IsNaN(t.Common[0]) {
		paragraphs = append(paragraphs, t.commonNote())
	}
	return paragraphs
}

// commonNote says what one α for the whole grid would cost, at the first level.
func (t *Tuning) commonNote() string {
	lowest, uncovered, caveat := t.Row(0, 0), 0, ""
	for cell := range t.Cells {
		row := t.Row(cell, 0)
		if math.IsNaN(Common.value(lowest)) || Common.value(row) < Common.value(lowest) {
			lowest = row
		}
		if row.biased {
			caveat = " Where there is a bias it only masks it, in exactly these settings."
		}
		_, most := measure.BradleyBand(row.Level)
		stuckAbove := (row.noEffect || row.unreachable) && Tuned.Rate(row).Low > most
		if row.needed > 0 || math.IsInf(row.High, 1) || stuckAbove {
			uncovered++
		}
	}
	cells := "every cell"
	if uncovered > 0 {
		cells = "every cell but " + table.Grouped(uncovered) + " (where α can't be tuned)"
	}
	return fmt.Sprintf("The single α that keeps %s at or under level %v is %s (common_alpha in tune.csv). "+
		"With it the rate falls as low as %s, in %s.%s",
		cells, t.Levels[0], table.Measure(math.Ceil(t.Common[0]*10)/10),
		table.Brief(Common.value(lowest)), t.CellName(lowest.Cell.Number-1), caveat)
}

// count words a number of rows. With one level, a row is a cell.
func (t *Tuning) count(rows int) string {
	if len(t.Levels) == 1 {
		return table.Plural(rows, "cell")
	}
	return table.Plural(rows, "row")
}
