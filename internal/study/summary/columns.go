package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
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

// column is a column of a table of rows, in a terminal or on a page.
type column = table.Column[*Row]

// withheld stands where a reader is shown no value.
const withheld = "–"

// methodColumns follow a row's keys. Pipelines are named whole, with their imputer.
func (s *Summary) methodColumns() []column {
	const longestName = 24
	columns := []column{{Name: "statistic", Value: func(r *Row) string {
		return input.Shorten(r.seriesName(), longestName)
	}}}
	if s.Measures.Merit != nil {
		columns[0] = column{Name: "pipeline", Value: func(r *Row) string {
			return input.Shorten(r.Method(), 2*longestName)
		}}
	}
	if len(s.Levels) > 1 {
		columns = append(columns, column{Name: "level", Value: func(r *Row) string { return table.Measure(r.Level) }})
	}
	return columns
}

// keyColumns are the swept keys that [Summary.methodColumns] doesn't give.
func (s *Summary) keyColumns() []column {
	return slices.DeleteFunc(CellColumns(s.Scenario, cellOf), func(c column) bool {
		return c.Name == scenario.ImputationKey.Name && s.Measures.Merit != nil
	})
}

// shortName heads a measure's column.
func shortName(m *measure.Measure) string {
	if m == measure.RejectionRate {
		return "rate"
	}
	return strings.NewReplacer("_difference", " diff.", "_", " ").Replace(m.Name)
}

// Withholds reports whether m is hidden from the reader in this row. The set's merit, and its paired difference, are
// hidden where the row looks liberal, since such a pipeline buys its sensitivity with false discoveries. That holds
// even where the replicates are too few for the verdict "liberal".
func (r *Row) Withholds(m *measure.Measure) bool {
	return cmp.Or(m.DifferenceOf, m) == r.summary.Measures.Merit && r.looksLiberal()
}

func withMCSE(m *measure.Measure) column {
	shown := func(r *Row) float64 {
		if r.Withholds(m) {
			return math.NaN()
		}
		return r.Of(m).Value
	}
	return column{Name: shortName(m) + " ± MCSE", Number: shown, Value: func(r *Row) string {
		switch {
		case r.Withholds(m):
			return withheld
		case m.Fragile && r.Unreliable:
			return table.Brief(r.Of(m).Value) + " (unreliable)"
		}
		return table.PlusMinus(r.Of(m).Value, r.Of(m).MCSE)
	}}
}

func briefly(name string, m *measure.Measure) column {
	return column{Name: name, Value: func(r *Row) string {
		const longFrom = 100
		switch value := r.Of(m).Value; {
		case r.Withholds(m):
			return withheld
		case m.Fragile && r.Unreliable:
			return "unreliable"
		case value < longFrom:
			return fmt.Sprintf("%.3f", value)
		default:
			return table.Brief(value)
		}
	}}
}

var verdictColumn = column{Name: "verdict", Value: func(r *Row) string { return string(r.Judgement()) }}

func (s *Summary) hasEffect() bool {
	return slices.ContainsFunc(s.Cells, func(c scenario.Cell) bool { return !c.Null() })
}

// requested are the run's optional measures.
func (s *Summary) requested() []*measure.Measure {
	return list.Where(s.Measures.Measures, func(m *measure.Measure) bool { return m.Optional })
}

// PageColumns are the columns of some rows on a page, with the measures that the run gives cause to look at.
func (s *Summary) PageColumns(rows []*Row) []table.Column[*Row] {
	columns := slices.Concat(NumberColumn(cellOf), s.keyColumns(), s.methodColumns())
	show := func(measures ...*measure.Measure) {
		for _, m := range measures {
			if s.Measures.Has(m) && (m != measure.Coverage || s.hasEffect()) {
				columns = append(columns, withMCSE(m))
			}
		}
	}
	show(s.Measures.Judged)
	columns = append(columns, verdictColumn)
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.FaultyTail() != NoTail }) {
		columns = append(columns, column{Name: "one-sided fault", Value: func(r *Row) string {
			return cmp.Or(string(r.FaultyTail()), "none")
		}})
	}
	show(s.Measures.Merit)
	show(s.requested()...)
	show(measure.Coverage, measure.VarianceRatio, measure.Bias, measure.Selected, measure.AUC)
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.Of(measure.Untested).Value > 0 }) {
		show(measure.Untested)
	}
	if slices.ContainsFunc(rows, func(r *Row) bool { return r.Undefined > 0 }) {
		columns = append(columns, column{Name: "undefined", Value: func(r *Row) string {
			return table.Grouped(r.Undefined)
		}})
	}
	return columns
}
