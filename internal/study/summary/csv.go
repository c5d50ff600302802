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

// measureColumns are the value and Monte Carlo standard error of each measure, and the judged one's interval.
// They are those of the optional measures, or else of the others.
func measureColumns[R any](set *measure.Set, optional bool, of func(R) *measure.Measures) (columns []Column[R]) {
	for _, m := range set.Measures {
		add := func(name string, value func(R) float64) {
			if m.Optional == optional {
				columns = append(columns, Column[R]{table.MeasureColumn(name, value), m.Release})
			}
		}
		add(m.Name, func(r R) float64 { return of(r).Of(m).Value })
		add(m.MCSEColumn(), func(r R) float64 { return of(r).Of(m).MCSE })
		if m == set.Judged {
			add(m.Stem()+"_low", func(r R) float64 { return of(r).Judged.Low })
			add(m.Stem()+"_high", func(r R) float64 { return of(r).Judged.High })
		}
	}
	return columns
}

// MeasureColumns are the columns of a table run's summary.csv from replicates to verdict, for rows of any type.
func MeasureColumns[R any](set *measure.Set, of func(R) *measure.Measures) []table.Column[R] {
	return slices.Concat(
		[]table.Column[R]{{Name: "replicates", Value: func(r R) string { return table.Count(of(r).Replicates) }}},
		InReleaseOrder(measureColumns(set, false, of)),
		[]table.Column[R]{{Name: "verdict", Value: func(r R) string { return string(of(r).Verdict) }}},
	)
}

// Columns are those of summary.csv.
func (s *Summary) Columns() []table.Column[*Row] {
	number, measures := table.MeasureColumn[*Row], func(r *Row) *measure.Measures { return &r.Measures }
	text := func(name string, value func(*Row) string) column { return column{Name: name, Value: value} }
	// These columns apply only to tests that estimate one difference.
	ofEstimate := func(release int, columns ...column) []Column[*Row] {
		if !s.Measures.Has(measure.Bias) {
			return nil
		}
		return Since(release, columns...)
	}
	columns := slices.Concat(
		ColumnsOfKeys(s.Keys(), cellOf, (*Row).Value),
		ofEstimate(1, number("missing_realised", func(r *Row) float64 { return s.missingRealised(r.Cell.Number - 1) })),
		Since(1,
			text("statistic", func(r *Row) string { return table.Text(r.Series.Statistic) }),
			text("alpha", func(r *Row) string { return r.Value(scenario.AlphaKey).String() }),
			text("level", func(r *Row) string { return r.Value(scenario.LevelKey).String() }),
			text("replicates", func(r *Row) string { return table.Count(r.Replicates) }),
		),
		ofEstimate(1, text("undefined", func(r *Row) string { return table.Count(r.Undefined) })),
		ofEstimate(2, text("alpha_rule", func(r *Row) string { return cmp.Or(r.Series.Alpha.Word, table.NA) })),
		measureColumns(s.Measures, false, measures),
		ofEstimate(1,
			number("empirical_variance", func(r *Row) float64 { return r.EmpiricalVariance }),
			number("theory_variance", func(r *Row) float64 { return r.Theory.Variance }),
			number("theory_variance_ratio", func(r *Row) float64 { return r.Theory.VarianceRatio }),
			number("theory_rejection_rate", func(r *Row) float64 { return r.Theory.RejectionRate }),
		),
		Since(1, text("verdict", func(r *Row) string { return string(r.Verdict) }), text("note", (*Row).Note)),
		ofEstimate(2, text("holds_level", (*Row).holdsLevel)),
		measureColumns(s.Measures, true, measures),
	)
	for i := range columns { // No column of this kind of run is older than its measures.
		columns[i].Release = max(columns[i].Release, s.Measures.Release)
	}
	return InReleaseOrder(columns)
}

// WriteCSV writes summary.csv.
func (s *Summary) WriteCSV(w io.Writer) error { return table.Write(w, s.Columns(), s.Rows()) }
