// Package nearest finds the donors nearest to a gap, for predictive mean matching and k nearest neighbours.
//
// Donors are sorted by their first coordinate. If that is the only one, the k nearest are next to each other, and one
// binary search finds them, so all the gaps cost n·log n. With more coordinates, a search walks outwards from
// the gap, and stops once the first alone is further than the worst donor kept.
package nearest

import (
	"example.com/imputesim/internal/method/column"
	"example.com/imputesim/internal/source/rng"
)

// Index holds donors. Call Reset, and then search. It reuses its memory.
type Index struct {
	first  column.Sorter // The donors' first coordinates.
	values []float64     // In that order.
	blocks []block       // All their coordinates, where there are several.
	ties   uint64        // A counter, whose scrambled values break ties.

	picked map[int]bool
	found  []neighbour
	result []float64
}

// Reset takes in donors: their values, and a column for each coordinate. The seed will break ties.
func (x *Index) Reset(values []float64, coordinates [][]float64, seed uint64) {
	x.first.Sort(coordinates[0])
	x.values, x.ties = column.Gather(x.values, values, x.first.Order), rng.Scramble(seed)
	if len(coordinates) > 1 {
		x.fillBlocks(coordinates)
	}
}

// Nearest gives the values of the k donors nearest to a point, or of all if there are fewer, in no set order.
// Among equally near ones it picks at random. The result is read-only, and lasts until the next search.
func (x *Index) Nearest(k int, point []float64) []float64 {
	switch {
	case k >= len(x.values):
		return x.values
	case len(point) == 1:
		return x.onLine(k, point[0])
	}
	return x.inSpace(k, point)
}

// golden is SplitMix64's step.
const golden = 0x9e3779b97f4a7c15

// draw gives 64 random bits.
func (x *Index) draw() uint64 {
	x.ties += golden
	return rng.Scramble(x.ties)
}
