// Package tables sets a run's measures out for a paper, in Markdown or LaTeX.
//
// A [Table] has a row for each setting and a column for each statistic. Each value is rounded to what its
// Monte Carlo SE supports. A mark flags what a reader must not miss, and the notes explain just the marks in use.
package tables

import (
	"cmp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Table is a table's content, apart from its format.
type Table struct {
	Label string // What a LaTeX document refers to it by.

	title, notes     string
	keys, statistics []string // The headers.
	measures         int      // How many there are.
	rows             []row    // Measure by measure.
}

type row struct {
	measure string
	keys    []string
	cells   []cell
}

type cell struct{ value, mcse, marks string }

func (c cell) String() string {
	if c.mcse == "" {
		return c.value + c.marks
	}
	return c.value + " (" + c.mcse + ")" + c.marks
}

func (c cell) hasValue() bool { return c.value != table.NA && c.value != noRow }

// mark flags the cells of some rows.
type mark struct {
	sign, meaning string
	applies       func(*measure.Measure, *summary.Row) bool
}

// rateIs marks a rate, or a difference of rates, in a row with a judgement.
func rateIs(judgement measure.Verdict) func(*measure.Measure, *summary.Row) bool {
	return func(m *measure.Measure, r *summary.Row) bool {
		return isRate(cmp.Or(m.DifferenceOf, m)) && r.Judgement() == judgement
	}
}

// verdictIs marks the judged measure in a row with a verdict.
func verdictIs(verdict measure.Verdict) func(*measure.Measure, *summary.Row) bool {
	return func(m *measure.Measure, r *summary.Row) bool {
		return (m == measure.RejectionRate || m == measure.FDR) && r.Verdict == verdict
	}
}

func isRate(m *measure.Measure) bool {
	return m == measure.RejectionRate || m == measure.RejectionUpper
}

var marks = []mark{
	{"†", "Liberal: the rate's 95% interval is above 1.1 times the level.", verdictIs(measure.Liberal)},
	{"‡", "Conservative: the rate's 95% interval is below 0.9 times the level.", verdictIs(measure.Conservative)},
	{"§", "A one-sided fault: one tail rejects more than half the level allows, and more than the other.",
		func(m *measure.Measure, r *summary.Row) bool { return isRate(m) && r.FaultyTail() != summary.NoTail }},
	{"*", "Here " + summary.Meanings[summary.LevelNotHeld] + ".", rateIs(summary.LevelNotHeld)},
	{"*", "The pipeline is or looks liberal, so what it finds is no merit.",
		func(m *measure.Measure, r *summary.Row) bool { return r.Withholds(m) }},
	{"?", "Here " + summary.Meanings[summary.LevelUnknown] + ".", rateIs(summary.LevelUnknown)},
	{"!", "Unreliable, as a slope may be fitted on very few rows.",
		func(m *measure.Measure, r *summary.Row) bool { return m.Fragile && r.Unreliable }},
	{"°", "Over fewer replicates, as some were undefined or absent.",
		func(_ *measure.Measure, r *summary.Row) bool {
			return r.Verdict != measure.Undefined && r.Undefined+r.Absent > 0
		}},
}

// New sets out some measures of a run. With none it takes the error rate, the sensitivity or, where μ₁ ≠ μ₂, the
// coverage, and any that the scenario asked for, such as adjusted power.
func New(r view.Run, measures []*measure.Measure) Table {
	if len(measures) == 0 {
		set := r.Summary.Measures
		measures = list.Where(set.Measures, func(m *measure.Measure) bool {
			wanted := m == set.Merit || m.Optional || m == measure.Coverage && r.HasEffect()
			return m == set.Judged || wanted && r.Has(m)
		})
	}
	t := Table{measures: len(measures), statistics: r.Labels()}
	for _, key := range r.VaryingKeys() {
		t.keys = append(t.keys, cmp.Or(key.Symbol, key.Name))
	}
	var names []string
	used := make([]bool, len(marks))
	for _, m := range measures {
		name := m.Label
		if m == r.Summary.Measures.Judged {
			name = r.RateName()
		}
		names = append(names, name)
		for p := range r.Positions(r.Varying()) {
			line := row{measure: name}
			for _, key := range r.VaryingKeys() {
				line.keys = append(line.keys, r.Value(key, p).String())
			}
			for _, statistic := range r.Statistics {
				line.cells = append(line.cells, newCell(m, r.Row(p, statistic), used))
			}
			// These measures exist only where there is something to find.
			needsEffect := m == measure.AdjustedPower || cmp.Or(m.DifferenceOf, m) == r.Summary.Measures.Merit
			if !needsEffect || slices.ContainsFunc(line.cells, cell.hasValue) {
				t.rows = append(t.rows, line)
			}
		}
	}
	t.Label = "tab:" + notInLabel.ReplaceAllString(
		strings.Join(append([]string{r.Summary.Name}, measure.Names(measures)...), "-"), "-")
	t.title, t.notes = title(names, r.Summary.Name), notes(r, measures, used)
	return t
}

// noRow stands where a test does not follow an imputer.
const noRow = "–"

// newCell is a measure of a row. It sets used[i] if the cell has marks[i].
func newCell(m *measure.Measure, r *summary.Row, used []bool) cell {
	if r == nil {
		return cell{value: noRow}
	}
	var c cell
	c.value, c.mcse, _ = strings.Cut(table.PlusMinus(r.Of(m).Value, r.Of(m).MCSE), " ± ")
	for i, mark := range marks {
		if c.value != table.NA && mark.applies(m, r) {
			c.marks, used[i] = c.marks+mark.sign, true
		}
	}
	return c
}

func title(measures []string, run string) string {
	const longestName = 100
	for i := 1; i < len(measures); i++ {
		measures[i] = strings.ToLower(measures[i])
	}
	return table.List(measures) + ": " + input.Shorten(run, longestName) + "."
}

func notes(r view.Run, measures []*measure.Measure, used []bool) string {
	sentences := []string{
		"Monte Carlo standard errors are in parentheses.", r.Summary.RequestedText(measures...), r.Setting(),
	}
	ignoresImputer := func(s view.Statistic) bool { return !s.Method.UsesImputer() }
	imputersVary := slices.Contains(r.VaryingKeys(), scenario.ImputationKey)
	if imputersVary && slices.ContainsFunc(r.Statistics, ignoresImputer) {
		sentences = append(sentences, "A test that ignores these imputers is repeated for each.")
	}
	takesNoAlpha := func(s view.Statistic) bool { return !s.VariesWithAlpha() }
	if r.Axes[r.Alpha].Len() > 1 && slices.ContainsFunc(r.Statistics, takesNoAlpha) {
		sentences = append(sentences, "A statistic that takes no α is repeated for each.")
	}
	isPower := func(row *summary.Row) bool { return row.Judgement() == measure.Power }
	if slices.Contains(measures, measure.RejectionRate) && r.Any(isPower) {
		sentences = append(sentences, "Where μ₁ ≠ μ₂, an unmarked rate is power: "+summary.Meanings[measure.Power]+".")
	}
	for i, mark := range marks {
		if used[i] {
			sentences = append(sentences, mark.sign+" "+mark.meaning)
		}
	}
	return view.Sentences(sentences...)
}

// Markdown writes the title, the table and its notes.
func (t Table) Markdown() string {
	first := 0
	if t.measures == 1 { // The title names it.
		first = 1
	}
	grid := table.Grid{Header: slices.Concat([]string{"measure"}, t.keys, t.statistics)[first:]}
	for _, r := range t.rows {
		line := append([]string{r.measure}, r.keys...)
		for _, c := range r.cells {
			line = append(line, c.String())
		}
		grid.Rows = append(grid.Rows, line[first:])
	}
	return page.MarkdownText(t.title) + "\n\n" + page.MarkdownTable(grid, nil) + "\n\n" +
		page.MarkdownText(t.notes) + "\n"
}
