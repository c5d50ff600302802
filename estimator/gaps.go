package estimator

import (
	"context"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/nearest"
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

// fillFromDonors is fill for a value that comes from a search of the index. at holds each row's first coordinate,
// so that a large index can be read ahead. It reports false if the context ended first.
func (g *gapped) fillFromDonors(
	ctx context.Context, index *nearest.Index, at []float64, value func(row int) float64,
) bool {
	var points [32]float64
	for rows := range slices.Chunk(g.Gaps, len(points)) {
		if ctx.Err() != nil {
			return false
		}
		if index.OutgrowsCache() {
			for i, row := range rows {
				points[i] = at[row]
			}
			index.Warm(points[:len(rows)])
		}
		for _, row := range rows {
			g.s[row] = value(int(row))
		}
	}
	return true
}
