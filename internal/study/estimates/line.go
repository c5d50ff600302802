package estimates

import (
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/table"
)

// line is one statistic's estimate for one dataset, in the user's units. What it leaves out is NaN.
type line struct {
	cell, replicate int64
	statistic       string
	alpha, ownP     float64
	result          estimator.Result
}

// outcome is the line in units of σ_1, as the engine has its own.
func (l line) outcome(unit float64) estimator.Outcome {
	result := l.result
	result.Difference /= unit
	result.Variance = result.Variance / unit / unit
	if math.IsNaN(l.ownP) {
		return estimator.ByT(result)
	}
	return estimator.ByP(l.ownP, result)
}

// requireColumns refuses a table that lacks what its lines need. A test with its own p needs no estimate.
func requireColumns(reader *table.Reader) error {
	needed := []string{"cell", "replicate", "statistic"}
	switch {
	case reader.Find("own_p") >= 0:
	case reader.Find("se") >= 0:
		needed = append(needed, "difference", "df")
	default:
		needed = append(needed, "difference", "variance", "df")
	}
	for _, name := range needed {
		if _, err := reader.Require(name); err != nil {
			return err
		}
	}
	return nil
}

func parseLine(r *table.NamedRow) line {
	l := line{
		cell: r.Whole("cell"), replicate: r.Whole("replicate"), statistic: table.Name(r.Text("statistic")),
		result: estimator.Result{
			Difference: r.Number("difference"), Variance: r.Number("variance"), DF: r.Number("df"),
		},
		alpha: r.Number("alpha"), ownP: r.Number("own_p"),
	}
	if !r.Has("variance") {
		se := r.Number("se")
		l.result.Variance = se * math.Abs(se) // A negative one stays undefined.
	}
	return l
}
