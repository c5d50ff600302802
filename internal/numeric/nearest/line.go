package nearest

import (
	"math"
	"math/bits"
	"sort"

	"example.com/imputesim/internal/numeric/column"
)

// onLine searches by one coordinate, for fewer than all the donors.
func (x *Index) onLine(k int, at float64) []float64 {
	// The k nearest are a run of the sorted donors. A run is too far left while its first donor is further from
	// the point than the donor after its last, so a binary search on that test finds the start.
	firsts, afters := x.first.Sorted[:len(x.values)-k], x.first.Sorted[k:]
	low, high := x.first.Bounds(at)
	start := max(low-k, 0)
	for span := min(high, len(firsts)) - start; span > 0; span /= 2 {
		middle := start + span/2
		start += (span - span/2) & -column.OneIf(at-firsts[middle] > afters[middle]-at)
	}

	sorted, end := x.first.Sorted, start+k
	radius := max(at-sorted[start], sorted[end-1]-at)
	tiedBefore := start > 0 && at-sorted[start-1] <= radius
	tiedAfter := end < len(sorted) && sorted[end]-at <= radius
	if tiedBefore || tiedAfter {
		return x.amongTies(k, at, radius)
	}
	return x.values[start:end]
}

// amongTies gives the donors nearer than the radius, and makes them up to k with some of those exactly at it.
func (x *Index) amongTies(k int, at, radius float64) []float64 {
	sorted := x.first.Sorted
	within := func(radius float64) (start, end int) {
		start = sort.Search(len(sorted), func(i int) bool { return at-sorted[i] <= radius })
		end = sort.Search(len(sorted), func(i int) bool { return sorted[i]-at > radius })
		return start, max(start, end)
	}
	outerStart, outerEnd := within(radius)
	start, end := within(math.Nextafter(radius, math.Inf(-1)))
	x.result = append(x.result[:0], x.values[start:end]...)

	// Floyd's algorithm picks distinct donors from the tied ones, which are numbered as if the nearer were gone.
	tied, needed := outerEnd-outerStart-len(x.result), k-len(x.result)
	if x.picked == nil {
		x.picked = map[int]bool{}
	}
	clear(x.picked)
	for last := tied - needed; last < tied; last++ {
		drawn, _ := bits.Mul64(x.ties.Next(), uint64(last+1))
		pick := int(drawn)
		if x.picked[pick] {
			pick = last
		}
		x.picked[pick] = true
		donor := outerStart + pick
		if donor >= start {
			donor += end - start
		}
		x.result = append(x.result, x.values[donor])
	}
	return x.result
}
