package summary

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// A terminal gets every row up to printedRows, and past that only the worst few. It gets printedMethods at most.
const (
	printedRows    = 60
	printedWorst   = 15
	printedMethods = 30
)

// Design states the size of the run and its levels.
func (s *Summary) Design() string {
	text := fmt.Sprintf("%s × %s, seed %d", table.Plural(len(s.Cells), "cell"),
		table.Plural(s.Replicates, "replicate"), s.Seed)
	if len(s.Levels) == 1 {
		text += fmt.Sprintf(", level %v", s.Levels[0])
	}
	for _, series := range s.Series {
		if len(s.Series) == len(s.Statistics) && series.Method.Takes(method.Alpha) {
			text += ", " + strings.ToLower(series.Method.Label) + " with " + scenario.AlphaKey.Describe(series.Alpha)
		}
	}
	return text + "."
}

// Terminal is the result that a command prints. csvPath is where all the rows are.
func (s *Summary) Terminal(csvPath string) string {
	standings := s.standings()
	parts := []string{table.Wrap(s.lead(standings), ""), s.printedStandings(standings)}
	parts = append(parts, table.Wrap(input.Shorten(s.Name, 60)+": "+s.Design(), "")+table.Wrap(s.Setting(), ""))

	counts := s.Counts()
	rows := s.printedRows(counts.Total())
	footer := []string{"Verdicts: " + counts.String() + "."}
	grid, hasKeys := s.fitted(rows, s.printedMeasures())
	parts = append(parts, grid.String())
	if requested := s.requested(); len(requested) > 0 {
		var columns []column
		for _, m := range requested {
			columns = append(columns, withMCSE(m))
		}
		grid, _ = s.fitted(rows, [][]column{columns})
		parts = append(parts, table.Wrap(s.RequestedText(), ""), grid.String())
	}
	if !hasKeys {
		footer = append(footer, "Each cell's keys are in "+csvPath+".")
	}
	if len(rows) < counts.Total() {
		footer = append(footer, "Shown: "+choice(rows)+".", "All "+table.Grouped(s.Len())+" are in "+csvPath+".")
	}
	footer = append(footer, counts.Legend(), s.oneSided(), s.withholding())
	parts = append(parts, table.Wrap(strings.Join(footer, " "), ""))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n")
}

func (s *Summary) printedStandings(standings []*standing) string {
	if !overSettings(standings) {
		return ""
	}
	shown, more := standings[:min(len(standings), printedMethods)], ""
	if len(shown) < len(standings) {
		more = "… and " + table.Grouped(len(standings)-len(shown)) + " more, none of them worse\n"
	}
	grid := table.NewGrid(s.standingColumns(true), shown)
	if !grid.Fits() {
		grid = table.NewGrid(s.standingColumns(false), shown)
	}
	return grid.String() + more
}

// printedRows are the rows that a terminal gets, where count of them repeat no other.
func (s *Summary) printedRows(count int) []*Row {
	if count > printedRows {
		return s.Worst(printedWorst)
	}
	return slices.DeleteFunc(slices.Collect(s.Rows()), func(r *Row) bool { return s.Repeats(r.Cell, r.Series) })
}

// printedMeasures are the choices of columns for a terminal, from the fullest.
func (s *Summary) printedMeasures() (choices [][]column) {
	judged := withMCSE(s.Measures.Judged)
	if merit := s.Measures.Merit; merit != nil {
		return [][]column{{judged, withMCSE(merit), verdictColumn}, {judged, briefly(merit.Name, merit), verdictColumn}}
	}
	extras := []column{briefly("var. ratio", measure.VarianceRatio)}
	if s.hasEffect() {
		extras = slices.Insert(extras, 0, briefly("coverage", measure.Coverage))
	}
	for kept := len(extras); kept >= 0; kept-- {
		choices = append(choices, slices.Concat([]column{judged}, extras[:kept], []column{verdictColumn}))
	}
	return choices
}

// fitted is the table with the first choice of columns that a terminal has room for. The rows' keys go last of all.
func (s *Summary) fitted(rows []*Row, choices [][]column) (grid table.Grid, hasKeys bool) {
	for i, keys := range [][]column{s.keyColumns(), NumberColumn(cellOf)} {
		for _, measures := range choices {
			if grid = table.NewGrid(slices.Concat(keys, s.methodColumns(), measures), rows); grid.Fits() {
				return grid, i == 0
			}
		}
	}
	return grid, false
}

// RequestedText explains the optional measures among those shown. With none given, it explains all that the run has.
func (s *Summary) RequestedText(shown ...*measure.Measure) string {
	if len(shown) == 0 {
		shown = s.Measures.Measures
	}
	var sentences []string
	if v := s.Versus; slices.ContainsFunc(shown, func(m *measure.Measure) bool { return m.DifferenceOf != nil }) {
		reference := v.Imputation + " + " + v.Statistic
		switch {
		case v.Imputation == "":
			reference = v.Statistic + " in the same cell"
		case v.Statistic == "" && v.Imputation == scenario.ExternalImputation:
			reference = "the command"
		case v.Statistic == "":
			reference = "the same test under the imputation " + v.Imputation
		}
		sentences = append(sentences, fmt.Sprintf("A paired difference (diff.) is the row's value less that of %s, "+
			"on the same %ss.", reference, s.Noun()))
	}
	if slices.Contains(shown, measure.AdjustedPower) {
		sentences = append(sentences,
			"Adjusted power is at the threshold that holds the level in the cell with μ₁ = μ₂.")
	}
	return strings.Join(sentences, " ")
}

// choice says which rows [Summary.Worst] gave.
func choice(rows []*Row) string {
	ranked := slices.IndexFunc(rows, func(r *Row) bool { return r.Miss() < 0 })
	switch ranked {
	case -1:
		return "the " + table.Plural(len(rows), "row") + " furthest from their level, the liberal ones first"
	case 0:
		return "the first " + table.Plural(len(rows), "row")
	}
	return fmt.Sprintf("the %s with a false-positive rate, and the first %d others",
		table.Plural(ranked, "row"), len(rows)-ranked)
}
