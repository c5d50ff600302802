package summary

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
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

func (s *Summary) statisticColumns() []table.Column[*Row] {
	columns := []table.Column[*Row]{{Name: "statistic", Value: func(r *Row) string {
		if len(s.Series) == len(s.Statistics) {
			return input.Shorten(r.Series.Statistic, 20)
		}
		return input.Shorten(r.Series.String(), 20)
	}}}
	if len(s.Levels) > 1 {
		columns = append(columns, table.Column[*Row]{Name: "level", Value: func(r *Row) string { return table.Measure(r.Level) }})
	}
	return append(columns, table.Column[*Row]{Name: "rate ± MCSE", Value: func(r *Row) string { return table.PlusMinus(r.Rejection.Value, r.Rejection.MCSE) }})
}

var verdictColumn = table.Column[*Row]{Name: "verdict", Value: func(r *Row) string { return string(r.Verdict) }}

// Detailed is a table of rows with all their measures, for a page.
func (s *Summary) Detailed(rows []*Row) table.Grid {
	columns := slices.Concat(NumberColumn(cellOf), CellColumns(s.Scenario, cellOf), s.statisticColumns(), []table.Column[*Row]{
		verdictColumn,
		{Name: "variance ratio ± MCSE", Value: func(r *Row) string {
			if r.Unreliable {
				return table.Brief(r.VarianceRatio.Value) + " (unreliable)"
			}
			return table.PlusMinus(r.VarianceRatio.Value, r.VarianceRatio.MCSE)
		}},
		{Name: "bias ± MCSE", Value: func(r *Row) string { return table.PlusMinus(r.Bias.Value, r.Bias.MCSE) }},
		{Name: "undefined", Value: func(r *Row) string { return table.Grouped(r.Undefined) }},
	})
	return table.NewGrid(columns, rows)
}

// Design states the size of the run and its levels.
func (s *Summary) Design() string {
	text := fmt.Sprintf("%s × %s, seed %d", table.Plural(len(s.Cells), "cell"), table.Plural(s.Replicates, "replicate"), s.Seed)
	if len(s.Levels) == 1 {
		text += fmt.Sprintf(", level %v", s.Levels[0])
	}
	if eq27 := slices.IndexFunc(s.Series, func(series scenario.Series) bool { return series.String() != series.Statistic }); eq27 >= 0 && len(s.Series) == len(s.Statistics) {
		text += ", eq. 27 with " + scenario.AlphaKey.Describe(s.Series[eq27].Alpha)
	}
	return text + "."
}

// Terminal is the short table that a command prints. csvPath is where the whole table is.
func (s *Summary) Terminal(csvPath string) string {
	limit := printedRows
	if s.Len() > limit {
		limit = printedWorst
	}
	rows := s.Worst(limit)
	measures := append(s.statisticColumns(), table.Column[*Row]{Name: "var. ratio", Value: func(r *Row) string {
		if r.Unreliable {
			return "unreliable"
		}
		if r.VarianceRatio.Value < 100 {
			return fmt.Sprintf("%.3f", r.VarianceRatio.Value)
		}
		return table.Brief(r.VarianceRatio.Value)
	}}, verdictColumn)
	grid, footer := table.NewGrid(append(CellColumns(s.Scenario, cellOf), measures...), rows), "Verdicts: "+s.Verdicts()+"."
	if !grid.Fits() {
		grid = table.NewGrid(append(NumberColumn(cellOf), measures...), rows)
		footer += " Each cell's keys are in " + csvPath + "."
	}
	if len(rows) < s.Len() {
		footer += fmt.Sprintf(" Shown: the %d rows furthest from their level. All %s are in %s.", len(rows), table.Grouped(s.Len()), csvPath)
	}
	return table.Wrap(input.Shorten(s.Name, 60)+": "+s.Design(), "") + table.Wrap(s.Setting(), "") + "\n" + grid.String() + "\n" + table.Wrap(footer, "")
}
