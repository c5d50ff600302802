package summary

import (
	"io"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// KeyColumns are the cell's number and keys, which lead every table of cells.
// A cell's rows come together, so each value is formatted once.
func KeyColumns[R any](cell func(R) *scenario.Cell, value func(R, *scenario.Key) scenario.Value) []table.Column[R] {
	columns := NumberColumn(cell)
	for _, key := range scenario.CellKeys {
		var last *scenario.Cell
		var text string
		columns = append(columns, table.Column[R]{Name: key.Name, Value: func(row R) string {
			if cell(row) != last {
				last, text = cell(row), value(row, key).String()
			}
			return text
		}})
	}
	return columns
}

// WriteCSV writes summary.csv.
func (s *Summary) WriteCSV(w io.Writer) error {
	measure := table.MeasureColumn[*Row]
	columns := slices.Concat(KeyColumns(cellOf, (*Row).Value), []table.Column[*Row]{
		measure("missing_realised", func(r *Row) float64 { return s.MissingRealised(r.Cell.Number - 1) }),
		{Name: "statistic", Value: func(r *Row) string { return table.Text(r.Series.Statistic) }},
		{Name: "alpha", Value: func(r *Row) string { return r.Value(scenario.AlphaKey).String() }},
		{Name: "level", Value: func(r *Row) string { return r.Value(scenario.LevelKey).String() }},
		{Name: "replicates", Value: func(r *Row) string { return table.Count(r.Replicates) }},
		{Name: "undefined", Value: func(r *Row) string { return table.Count(r.Undefined) }},
		measure("rejection_rate", func(r *Row) float64 { return r.Rejection.Value }),
		measure("rejection_mcse", func(r *Row) float64 { return r.Rejection.MCSE }),
		measure("rejection_low", func(r *Row) float64 { return r.Rejection.Low }),
		measure("rejection_high", func(r *Row) float64 { return r.Rejection.High }),
		measure("variance_ratio", func(r *Row) float64 { return r.VarianceRatio.Value }),
		measure("variance_ratio_mcse", func(r *Row) float64 { return r.VarianceRatio.MCSE }),
		measure("bias", func(r *Row) float64 { return r.Bias.Value }),
		measure("bias_mcse", func(r *Row) float64 { return r.Bias.MCSE }),
		measure("empirical_variance", func(r *Row) float64 { return r.EmpiricalVariance }),
		measure("theory_variance", func(r *Row) float64 { return r.Theory.Variance }),
		measure("theory_variance_ratio", func(r *Row) float64 { return r.Theory.VarianceRatio }),
		measure("theory_rejection_rate", func(r *Row) float64 { return r.Theory.RejectionRate }),
		{Name: "verdict", Value: func(r *Row) string { return string(r.Verdict) }},
		{Name: "note", Value: (*Row).Note},
	})
	return table.Write(w, columns, s.Rows())
}
