// Package nearest finds the donors nearest to a gap, for predictive mean matching and k nearest neighbours.
//
// Donors are sorted by their first coordinate. A search walks outwards from the gap, and stops once that
// coordinate alone is further than the worst donor kept. With one coordinate, all the gaps cost n·log n.
package nearest

import (
	"math"
	"slices"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/rng"
)

// Index holds donors. Call Reset, Add each donor, Sort, and then search. It reuses its memory.
type Index struct {
	donors []donor
	rest   []float64 // Each donor's coordinates after the first, in the order added.
	found  []Neighbour
	tie    uint64 // Orders equally near donors. It changes with every search.
}

type donor struct {
	first, value float64
	added        int
}

// Neighbour is a donor near a gap.
type Neighbour struct {
	Value    float64
	distance float64 // Squared.
	added    int
}

// Reset empties the index. It draws what will break ties.
func (x *Index) Reset(rand fit.Rand) {
	x.donors, x.rest = x.donors[:0], x.rest[:0]
	x.tie = uint64(rand.Float64() * (1 << 53))
}

// Add takes in a donor.
func (x *Index) Add(value, first float64, rest []float64) {
	x.donors = append(x.donors, donor{first, value, len(x.donors)})
	x.rest = append(x.rest, rest...)
}

// Len is the number of donors.
func (x *Index) Len() int { return len(x.donors) }

// Sort makes the index ready to search.
func (x *Index) Sort() {
	slices.SortFunc(x.donors, func(a, b donor) int {
		if a.first < b.first {
			return -1
		}
		if a.first > b.first {
			return 1
		}
		return 0
	})
}

// Nearest gives the k donors nearest to a point, or all if there are fewer, from the nearest on.
// Equally near ones come in a random order. The result lasts until the next search.
func (x *Index) Nearest(k int, first float64, rest []float64) []Neighbour {
	x.found, x.tie = x.found[:0], rng.Scramble(x.tie+golden)
	right := x.firstAtOrAbove(first)
	left := right - 1
	worst := math.Inf(1)
	for left >= 0 || right < len(x.donors) {
		var next *donor
		if left < 0 || right < len(x.donors) && x.donors[right].first-first < first-x.donors[left].first {
			next = &x.donors[right]
			right++
		} else {
			next = &x.donors[left]
			left--
		}
		distance := (next.first - first) * (next.first - first)
		if distance > worst {
			break
		}
		for i, coordinate := range x.rest[next.added*len(rest):][:len(rest)] {
			distance += (coordinate - rest[i]) * (coordinate - rest[i])
		}
		if distance > worst {
			continue
		}
		x.keep(Neighbour{next.value, distance, next.added}, k)
		if len(x.found) == k {
			worst = x.found[k-1].distance
		}
	}
	return x.found
}

func (x *Index) firstAtOrAbove(first float64) int {
	low, high := 0, len(x.donors)
	for low < high {
		middle := (low + high) / 2
		if x.donors[middle].first < first {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// keep puts a donor in its place among those found, and drops any past the k-th.
func (x *Index) keep(candidate Neighbour, k int) {
	x.found = append(x.found, candidate)
	place := len(x.found) - 1
	for ; place > 0 && x.nearer(candidate, x.found[place-1]); place-- {
		x.found[place] = x.found[place-1]
	}
	x.found[place] = candidate
	x.found = x.found[:min(len(x.found), k)]
}

func (x *Index) nearer(a, b Neighbour) bool {
	if a.distance != b.distance {
		return a.distance < b.distance
	}
	return rng.Scramble(x.tie+golden*uint64(a.added)) < rng.Scramble(x.tie+golden*uint64(b.added))
}

// golden is SplitMix64's step. With its output function, it gives each donor a random rank without storing one.
const golden = 0x9e3779b97f4a7c15
