package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// A terminal gets every row up to printedRows, and past that only the worst few.
const (
	printedRows  = 60
	printedWorst = 15
)

// CellColumns are the columns that say which cell a row of type R is in.
func CellColumns[R any](s *scenario.Scenario, cell func(R) *scenario.Cell) []table.Column[R] {
	var columns []table.Column[R]
	for i, axis := range s.Axes {
		for j, key := range axis.Keys {
			columns = append(columns, table.Column[R]{Name: key.Name, Value: func(row R) string {
				return axis.Values[j][s.Position(cell(row).Number - 1)[i]].String()
			}})
		}
	}
	return columns
}

// NumberColumn gives a row's cell by its number.
func NumberColumn[R any](cell func(R) *scenario.Cell) []table.Column[R] {
	return []table.Column[R]{{Name: "cell", Value: func(row R) string { return strconv.Itoa(cell(row).Number) }}}
}

func cellOf(r *Row) *scenario.Cell { return r.Cell }

// leadingColumns follow a row's keys in every table for a reader.
func (s *Summary) leadingColumns() []table.Column[*Row] {
	const longestName = 24
	columns := []table.Column[*Row]{{Name: "statistic", Value: func(r *Row) string {
		if len(s.Series) == len(s.Statistics) {
			return input.Shorten(r.Series.Statistic, longestName)
		}
		return input.Shorten(r.Series.String(), longestName)
	}}}
	if len(s.Levels) > 1 {
		columns = append(columns, table.Column[*Row]{Name: "level", Value: func(r *Row) string {
			return table.Measure(r.Level)
		}})
	}
	return append(columns, withMCSE("rate", s.Measures.Judged))
}

func withMCSE(name string, m *measure.Measure) table.Column[*Row] {
	return table.Column[*Row]{Name: name + " ± MCSE", Value: func(r *Row) string {
		if m.Fragile && r.Unreliable {
			return table.Brief(r.Of(m).Value) + " (unreliable)"
		}
		return table.PlusMinus(r.Of(m).Value, r.Of(m).MCSE)
	}}
}

func briefly(name string, m *measure.Measure) table.Column[*Row] {
	return table.Column[*Row]{Name: name, Value: func(r *Row) string {
		const longFrom = 100
		switch value := r.Of(m).Value; {
		case m.Fragile && r.Unreliable:
			return "unreliable"
		case value < longFrom:
			return fmt.Sprintf("%.3f", value)
		default:
			return table.Brief(value)
		}
	}}
}

var verdictColumn = table.Column[*Row]{Name: "verdict", Value: func(r *Row) string { return string(r.Judgement()) }}

func (s *Summary) hasEffect() bool {
	return slices.ContainsFunc(s.Cells, func(c scenario.Cell) bool { return !c.Null() })
}

// Detailed is a table of rows for a page. It has the measures that the run gives cause to look at.
func (s *Summary) Detailed(rows []*Row) table.Grid {
	columns := slices.Concat(NumberColumn(cellOf), CellColumns(s.Scenario, cellOf), s.leadingColumns())
	columns = append(columns, verdictColumn)
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.FaultyTail() != NoTail }) {
		columns = append(columns, table.Column[*Row]{Name: "one-sided fault", Value: func(r *Row) string {
			return cmp.Or(string(r.FaultyTail()), "none")
		}})
	}
	if s.hasEffect() {
		columns = append(columns, withMCSE("coverage", measure.Coverage))
	}
	columns = append(columns, withMCSE("variance ratio", measure.VarianceRatio), withMCSE("bias", measure.Bias))
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.Undefined > 0 }) {
		columns = append(columns, table.Column[*Row]{Name: "undefined", Value: func(r *Row) string {
			return table.Grouped(r.Undefined)
		}})
	}
	return table.NewGrid(columns, rows)
}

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

// Terminal is the short table that a command prints. csvPath is where the whole table is.
func (s *Summary) Terminal(csvPath string) string {
	var rows []*Row
	if s.Len() <= printedRows {
		rows = slices.Collect(s.Rows())
	} else {
		rows = s.Worst(printedWorst)
	}
	counts := s.Counts()
	footer := []string{"Verdicts: " + counts.String() + "."}
	grid, hasKeys := s.fitted(rows)
	if !hasKeys {
		footer = append(footer, "Each cell's keys are in "+csvPath+".")
	}
	if len(rows) < s.Len() {
		footer = append(footer, "Shown: "+choice(rows)+".", "All "+table.Grouped(s.Len())+" are in "+csvPath+".")
	}
	footer = append(footer, counts.Legend(), s.oneSided())
	return table.Wrap(input.Shorten(s.Name, 60)+": "+s.Design(), "") + table.Wrap(s.Setting(), "") +
		"\n" + grid.String() + "\n" + table.Wrap(strings.TrimSpace(strings.Join(footer, " ")), "")
}

// fitted is the fullest table that a terminal has room for. The rows' keys are the last thing to go.
func (s *Summary) fitted(rows []*Row) (grid table.Grid, hasKeys bool) {
	extras := []table.Column[*Row]{briefly("var. ratio", measure.VarianceRatio)}
	if s.hasEffect() {
		extras = slices.Insert(extras, 0, briefly("coverage", measure.Coverage))
	}
	for i, keys := range [][]table.Column[*Row]{CellColumns(s.Scenario, cellOf), NumberColumn(cellOf)} {
		for kept := len(extras); kept >= 0; kept-- {
			grid = table.NewGrid(append(slices.Concat(keys, s.leadingColumns(), extras[:kept]), verdictColumn), rows)
			if grid.Fits() {
				return grid, i == 0
			}
		}
	}
	return grid, false
}

// choice says which rows [Summary.Worst] gave.
func choice(rows []*Row) string {
	ranked := slices.IndexFunc(rows, func(r *Row) bool { return r.Miss() < 0 })
	switch ranked {
	case -1:
		return "the " + table.Plural(len(rows), "row") + " furthest from their level"
	case 0:
		return "the first " + table.Plural(len(rows), "row")
	}
	return fmt.Sprintf("the %s with a false-positive rate, and the first %d others",
		table.Plural(ranked, "row"), len(rows)-ranked)
}
