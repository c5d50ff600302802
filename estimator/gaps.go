package estimator

import (
	"context"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/nearest"
)

// gapped is a table with the gaps of its S found, which is where most imputers of rows start. It reuses its memory.
type gapped struct {
	Table
	column.Pattern
	values []float64     // S over the observed rows.
	sorter column.Sorter // For an imputer that needs them in order.
}

func (g *gapped) load(table Table) {
	g.Table = table
	g.Find(table.S)
	g.values = column.Gather(g.values, table.S, g.Observed)
}

var gappedTables scratch[gapped]

// fromValues is the method that fills gaps by a rule of the observed values of S alone.
func fromValues(name string, rule func(*gapped, Rand) bool) Method {
	fill := func(_ context.Context, table Table, rand Rand) bool {
		s := gappedTables.borrow()
		defer gappedTables.giveBack(s)
		s.load(table)
		return rule(s, rand)
	}
	return Method{Name: name, Fill: fill}
}

// fill gives each gap, in order, the value that a function finds for its row.
func (g *gapped) fill(value func(row int) float64) {
	for _, row := range g.Gaps {
		g.S[row] = value(int(row))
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
			g.S[row] = value(int(row))
		}
	}
	return true
}
