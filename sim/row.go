package sim

import (
	"fmt"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

// Row is one statistic at one level in one cell of a scenario: a row of summary.csv.
type Row struct {
	Measures
	Cell int // Counted from 1.

	summary *summary.Summary
	row     *summary.Row
}

func newRow(s *summary.Summary, row *summary.Row) Row {
	measures := newMeasures(row.Series.Statistic, row.Level, s.Measures, row.Measures)
	measures.RatioUnreliable = row.Unreliable
	return Row{Measures: measures, Cell: row.Cell.Number, summary: s, row: row}
}

// Column is the row's text in a column of summary.csv, such as "imputation" or "n".
// It panics if there is no such column.
func (r Row) Column(name string) string {
	for _, column := range r.summary.Columns() {
		if column.Name == name {
			return column.Value(r.row)
		}
	}
	panic(fmt.Sprintf("sim: summary.csv has no column %q", name))
}

// Measure is a measure by the name of its column, such as "coverage". It panics if there is no such measure.
func (r Row) Measure(name string) Estimate {
	m := r.summary.Measures.Named(name)
	if m == nil {
		known := measure.Names(r.summary.Measures.Measures)
		panic(fmt.Sprintf("sim: no measure is named %q; they are %v", name, known))
	}
	return Estimate(r.row.Of(m))
}

// String says which row this is, and how the statistic did.
func (r Row) String() string {
	text := r.Measures.String()
	if r.summary.Measures.Has(measure.FDR) {
		text = fmt.Sprintf("%s is %s: false discovery rate %.3g (%.3g to %.3g) at level %v, sensitivity %.3g",
			r.Statistic, r.Verdict, r.row.Judged.Value, r.row.Judged.Low, r.row.Judged.High, r.Level,
			r.row.Of(measure.Sensitivity).Value)
	}
	return r.summary.CellName(r.Cell-1) + ": " + text
}

// CheckCalibrated is [Measures.CheckCalibrated], with an error that names the cell.
func (r Row) CheckCalibrated() error { return r.check(r) }
