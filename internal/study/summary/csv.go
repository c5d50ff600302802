package summary

import (
	"cmp"
	"io"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
)

// Column is a CSV column that knows the release that brought it.
type Column[R any] struct {
	table.Column[R]
	Release int
}

// Since marks columns as brought by a release, counted from 1.
func Since[R any](release int, columns ...table.Column[R]) []Column[R] {
	marked := make([]Column[R], len(columns))
	for i, column := range columns {
		marked[i] = Column[R]{column, release}
	}
	return marked
}

// InReleaseOrder joins groups of columns so that a released column keeps its place, whatever is added later.
func InReleaseOrder[R any](groups ...[]Column[R]) []table.Column[R] {
	marked := slices.Concat(groups...)
	slices.SortStableFunc(marked, func(a, b Column[R]) int { return a.Release - b.Release })
	columns := make([]table.Column[R], len(marked))
	for i := range marked {
		columns[i] = marked[i].Column
	}
	return columns
}

// ColumnsOfKeys are the cell's number and keys, which lead every table of cells.
// Rows come cell by cell, so a value is formatted again only when it changes.
func ColumnsOfKeys[R any](
	keys []*scenario.Key, cell func(R) *scenario.Cell, value func(R, *scenario.Key) scenario.Value,
) []Column[R] {
	columns := Since(1, NumberColumn(cell)...)
	for _, key := range keys {
		var last scenario.Value
		var text string
		format := func(row R) string {
			if v := value(row, key); text == "" || v != last {
				last, text = v, v.String()
			}
			return text
		}
		columns = append(columns, Since(key.Release, table.Column[R]{Name: key.Name, Value: format})...)
	}
	return columns
}

// measureColumns are each measure's value and Monte Carlo standard error, and the judged one's interval.
func measureColumns(set *measure.Set) (columns []Column[*Row]) {
	for _, m := range set.Measures {
		columns = append(columns, Since(m.Release,
			table.MeasureColumn(m.Name, func(r *Row) float64 { return r.Of(m).Value }),
			table.MeasureColumn(m.MCSEColumn(), func(r *Row) float64 { return r.Of(m).MCSE }),
		)...)
		if m == set.Judged {
			columns = append(columns, Since(m.Release,
				table.MeasureColumn(m.Stem()+"_low", func(r *Row) float64 { return r.Judged.Low }),
				table.MeasureColumn(m.Stem()+"_high", func(r *Row) float64 { return r.Judged.High }),
			)...)
		}
	}
	return columns
}

// Columns are those of summary.csv.
func (s *Summary) Columns() []table.Column[*Row] {
	number := table.MeasureColumn[*Row]
	text := func(name string, value func(*Row) string) table.Column[*Row] {
		return table.Column[*Row]{Name: name, Value: value}
	}
	return InReleaseOrder(
		ColumnsOfKeys(s.Keys(), cellOf, (*Row).Value),
		Since(1,
			number("missing_realised", func(r *Row) float64 { return s.missingRealised(r.Cell.Number - 1) }),
			text("statistic", func(r *Row) string { return table.Text(r.Series.Statistic) }),
			text("alpha", func(r *Row) string { return r.Value(scenario.AlphaKey).String() }),
			text("level", func(r *Row) string { return r.Value(scenario.LevelKey).String() }),
			text("replicates", func(r *Row) string { return table.Count(r.Replicates) }),
			text("undefined", func(r *Row) string { return table.Count(r.Undefined) }),
		),
		Since(2, text("alpha_rule", func(r *Row) string { return cmp.Or(r.Series.Alpha.Word, "NA") })),
		measureColumns(s.Measures),
		Since(1,
			number("empirical_variance", func(r *Row) float64 { return r.EmpiricalVariance }),
			number("theory_variance", func(r *Row) float64 { return r.Theory.Variance }),
			number("theory_variance_ratio", func(r *Row) float64 { return r.Theory.VarianceRatio }),
			number("theory_rejection_rate", func(r *Row) float64 { return r.Theory.RejectionRate }),
			text("verdict", func(r *Row) string { return string(r.Verdict) }),
			text("note", (*Row).Note),
		),
		Since(2, text("holds_level", (*Row).holdsLevel)),
	)
}

// WriteCSV writes summary.csv.
func (s *Summary) WriteCSV(w io.Writer) error { return table.Write(w, s.Columns(), s.Rows()) }
