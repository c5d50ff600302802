package pipeline

import (
	"context"
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// SampleDownshift gives a gap a normal draw centred 1.8 SDs under its row's mean, with 0.3 of its row's SD. It takes a
// gap for a value too faint to measure in that sample, and is what Perseus and DEP's "man" do. A row with under two
// values has no SD, and keeps its gaps.
var SampleDownshift = Imputer{Name: "sample-downshift", Fill: fillDownshift}

func fillDownshift(_ context.Context, job *Job) error {
	const shift, width = 1.8, 0.3
	columns := job.Completed.Columns
	job.rowMoments = rowMoments(job.rowMoments, columns)
	for _, values := range columns {
		job.pattern.Find(values)
		for _, row := range job.pattern.Gaps {
			if own := &job.rowMoments[row]; own.count >= 2 {
				sd := math.Sqrt(own.squares / (own.count - 1))
				values[row] = own.mean + sd*(width*job.Rand.NormFloat64()-shift)
			}
		}
	}
	return nil
}

// rowMoments describes each row of a table, in the memory of old. It goes down the columns, as they lie in memory:
// once for the means, and once for the squares about them.
func rowMoments(old []moments, columns [][]float64) []moments {
	rows := column.Zeros(old, len(columns[0]))
	for _, values := range columns {
		for row, x := range values {
			observed := !math.IsNaN(x)
			rows[row].count += float64(column.OneIf(observed))
			rows[row].mean += column.OnlyIf(observed, x)
		}
	}
	for row := range rows {
		rows[row].mean /= max(rows[row].count, 1)
	}
	for _, values := range columns {
		for row, x := range values {
			offset := column.OnlyIf(!math.IsNaN(x), x-rows[row].mean)
			rows[row].squares += offset * offset
		}
	}
	return rows
}
