package nearest

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/rng"
)

// blockSize is how many donors are measured at a time. Their distances stay in registers.
const blockSize = 8

// block is one coordinate of donors that are next to each other.
type block [blockSize]float64

type neighbour struct {
	distance float64 // Squared.
	donor    int
}

// fillBlocks lays out the coordinates of the first eight donors, then of the next eight, and so on.
// Spare places at the end are NaN, and so are never near.
func (x *Index) fillBlocks(coordinates [][]float64) {
	width, runs := len(coordinates), (len(x.values)+blockSize-1)/blockSize
	x.blocks = slices.Grow(x.blocks[:0], runs*width)[:runs*width]
	for i, coordinate := range coordinates {
		for donor := range runs * blockSize {
			value := math.NaN()
			if donor < len(x.values) {
				value = coordinate[x.first.Order[donor]]
			}
			x.blocks[donor/blockSize*width+i][donor%blockSize] = value
		}
	}
}

// inSpace searches by several coordinates, for fewer than all the donors.
func (x *Index) inSpace(k int, point []float64) []float64 {
	sorted, at := x.first.Sorted, point[0]
	x.found, x.ties = x.found[:0], rng.SplitMix(x.ties.Next())
	worst := math.Inf(1)

	// The donors from left up to right have been measured.
	left := min(x.first.CountBelow(at), len(sorted)-1) / blockSize * blockSize
	right := left + blockSize
	for start := left; ; {
		var distances block
		measure(x.blocks[start/blockSize*len(point):], point, &distances)
		for i, distance := range &distances {
			if distance <= worst {
				worst = x.keep(neighbour{distance, start + i}, k)
			}
		}

		toLeft, toRight := math.NaN(), math.NaN()
		if left > 0 {
			toLeft = at - sorted[left-1]
		}
		if right < len(sorted) {
			toRight = sorted[right] - at
		}
		switch {
		case toLeft*toLeft <= worst && !(toRight < toLeft):
			left -= blockSize
			start = left
		case toRight*toRight <= worst:
			start = right
			right += blockSize
		default:
			return x.valuesFound()
		}
	}
}

// measure sets the squared distances from a point to the donors whose coordinates come first in blocks.
func measure(blocks []block, point []float64, distances *block) {
	var d0, d1, d2, d3, d4, d5, d6, d7 float64
	blocks = blocks[:len(point)]
	for i, at := range point {
		b := &blocks[i]
		d0 += (b[0] - at) * (b[0] - at)
		d1 += (b[1] - at) * (b[1] - at)
		d2 += (b[2] - at) * (b[2] - at)
		d3 += (b[3] - at) * (b[3] - at)
		d4 += (b[4] - at) * (b[4] - at)
		d5 += (b[5] - at) * (b[5] - at)
		d6 += (b[6] - at) * (b[6] - at)
		d7 += (b[7] - at) * (b[7] - at)
	}
	*distances = block{d0, d1, d2, d3, d4, d5, d6, d7}
}

// keep offers a donor to the k nearest so far, and returns the distance beyond which none need be offered.
// Once there are k, they are a heap with the furthest first.
func (x *Index) keep(candidate neighbour, k int) (worst float64) {
	switch {
	case len(x.found) < k-1:
		x.found = append(x.found, candidate)
		return math.Inf(1)
	case len(x.found) < k:
		x.found = append(x.found, candidate)
		for place := k/2 - 1; place >= 0; place-- {
			x.sink(x.found, place, x.found[place])
		}
	case x.further(x.found[0], candidate):
		x.sink(x.found, 0, candidate)
	}
	return x.found[0].distance
}

// sink puts a donor at a place in a heap, or as far below it as the order requires.
func (x *Index) sink(heap []neighbour, place int, n neighbour) {
	for child := 2*place + 1; child < len(heap); place, child = child, 2*child+1 {
		if child+1 < len(heap) {
			child += column.OneIf(x.further(heap[child+1], heap[child]))
		}
		if !x.further(heap[child], n) {
			break
		}
		heap[place] = heap[child]
	}
	heap[place] = n
}

func (x *Index) further(a, b neighbour) bool {
	if a.distance == b.distance {
		return x.rank(a) > x.rank(b)
	}
	return a.distance > b.distance
}

// rank orders equally near donors at random, afresh for each search, with nothing stored.
func (x *Index) rank(n neighbour) uint64 {
	return rng.Scramble(uint64(x.ties) + rng.Golden*uint64(n.donor))
}

// valuesFound empties the heap, and gives the nearest first.
func (x *Index) valuesFound() []float64 {
	x.result = slices.Grow(x.result[:0], len(x.found))[:len(x.found)]
	for last := len(x.found) - 1; last >= 0; last-- {
		x.result[last] = x.values[x.found[0].donor]
		x.sink(x.found[:max(last, 1)], 0, x.found[last])
	}
	return x.result
}
