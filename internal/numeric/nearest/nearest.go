// Package nearest finds the donors nearest to a gap, for predictive mean matching and k nearest neighbours.
//
// Donors are sorted by their first coordinate. If that is the only one, the k nearest are next to each other, and one
// binary search finds them, so all the gaps cost n·log n. With more coordinates, a search walks outwards from
// the gap, and stops once the first alone is further than the worst donor kept. Where the donors are few,
// a [Sieve] answers nearly every such search sooner.
package nearest

import (
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
)

// Index holds donors. Call Reset, and then search. It reuses its memory.
type Index struct {
	first  column.Sorter  // The donors' first coordinates.
	rows   []int32        // In that order,
	values []float64      // as are these.
	blocks []kernel.Block // All their coordinates, where there are several.
	ties   rng.SplitMix   // Breaks ties.

	picked    map[int]bool
	distances []kernel.Block
	found     []neighbour
	worst     float64 // The squared distance beyond which no donor can be among the nearest.
	result    []float64
	warmed    float64 // What Warm read, so that the compiler keeps its loads.
}

// Reset takes in some rows as the donors. values and each coordinate are columns. The seed will break ties.
func (x *Index) Reset(values []float64, coordinates [][]float64, rows []int32, seed uint64) {
	x.result = column.Gather(x.result, coordinates[0], rows)
	x.first.Sort(x.result)
	x.rows = column.Gather(x.rows, rows, x.first.Order)
	x.values, x.ties = column.Gather(x.values, values, x.rows), rng.SplitMix(rng.Scramble(seed))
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

// OutgrowsCache reports whether the donors are too many for the cache, so that a search mostly waits for memory.
func (x *Index) OutgrowsCache() bool { return len(x.values) > 20_000 }

// Warm brings into the cache the donors around some first coordinates, ahead of the searches there.
// A search waits for one load after another, whereas here the loads for many points overlap.
func (x *Index) Warm(points []float64) {
	const reach = 4 // Half a line of the cache.
	sorted, last, sum := x.first.Sorted, len(x.values)-1, 0.0
	for _, at := range points {
		low, _ := x.first.Bounds(at)
		before, after := max(low-reach, 0), min(low+reach, last)
		sum += sorted[before] + sorted[after] + x.values[before] + x.values[after]
	}
	x.warmed = sum
}
