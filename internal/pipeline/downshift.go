package pipeline

import (
	"context"
	"math"
)

// SampleDownshift gives a gap a normal draw centred 1.8 SDs under its row's mean, with 0.3 of its row's SD. It takes a
// gap for a value too faint to measure in that sample, and is what Perseus and DEP's "man" do. A row with under two
// values has no SD, and keeps its gaps.
var SampleDownshift = Imputer{Name: "sample-downshift", Fill: fillDownshift}

func fillDownshift(_ context.Context, job *Job) error {
	const shift, width = 1.8, 0.3
	columns := job.Completed.Columns
	job.row = resize(job.row, len(columns))
	for row := range job.Completed.Rows() {
		for feature, values := range columns {
			job.row[feature] = values[row]
		}
		own := momentsOf(job.row)
		if own.count < 2 {
			continue
		}
		sd := math.Sqrt(own.squares / (own.count - 1))
		for feature, x := range job.row {
			if math.IsNaN(x) {
				columns[feature][row] = own.mean + sd*(width*job.Rand.NormFloat64()-shift)
			}
		}
	}
	return nil
}
