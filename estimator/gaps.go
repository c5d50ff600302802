package estimator

import (
	"context"

	"example.com/imputesim/internal/method/column"
)

// gapped is a column of S with its gaps found, which is where every imputer of rows starts.
type gapped struct {
	column.Pattern
	s      []float64
	values []float64 // Of the observed rows. An imputer may overwrite them.
}

var gappedColumns scratch[gapped]

// findGaps borrows memory, until release is called.
func findGaps(s []float64) *gapped {
	g := gappedColumns.borrow()
	g.Find(s)
	g.s, g.values = s, column.Gather(g.values, s, g.Observed)
	return g
}

func (g *gapped) release() {
	g.s = nil
	gappedColumns.giveBack(g)
}

// fill gives each gap, in order, the value that a function finds for its row.
func (g *gapped) fill(value func(row int) float64) {
	for _, row := range g.Gaps {
		g.s[row] = value(int(row))
	}
}

// fillUntilDone is fill for a slow function. It reports false if the context ended first.
func (g *gapped) fillUntilDone(ctx context.Context, value func(row int) float64) bool {
	const gapsEachCheck = 16
	for i, row := range g.Gaps {
		if i%gapsEachCheck == 0 && ctx.Err() != nil {
			return false
		}
		g.s[row] = value(int(row))
	}
	return true
}
