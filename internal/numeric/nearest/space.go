package nearest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
)

const (
	blockSize = len(kernel.Block{})
	// blocksEachCoordinate sets how many donors are measured at a time. The more coordinates there are,
	// the less the first one says of the distance, and the further a search must go anyway.
	blocksEachCoordinate = 2
)

type neighbour struct {
	distance float64 // Squared.
	donor    int
}

// fillBlocks lays out the coordinates of the first eight donors, then of the next eight, and so on.
// Spare places at the end are NaN, and so are never near.
func (x *Index) fillBlocks(coordinates [][]float64) {
	width, runs := len(coordinates), (len(x.values)+blockSize-1)/blockSize
	x.blocks = column.Resize(x.blocks, runs*width)
	for i, coordinate := range coordinates {
		x.result = column.Gather(x.result, coordinate, x.rows)
		for len(x.result)%blockSize != 0 {
			x.result = append(x.result, math.NaN())
		}
		for run := range runs {
			x.blocks[run*width+i] = kernel.Block(x.result[run*blockSize:])
		}
	}
	x.distances = column.Room(x.distances, blocksEachCoordinate*width)
}

// Skip stands for a search by several coordinates that was answered elsewhere: later ties fall as if it had been made.
func (x *Index) Skip() { x.ties = rng.SplitMix(x.ties.Next()) }

// inSpace searches by several coordinates, for fewer than all the donors. It gives the nearest first.
func (x *Index) inSpace(k int, point []float64) []float64 {
	sorted, at, step := x.first.Sorted, point[0], blocksEachCoordinate*len(point)*blockSize
	x.found, x.worst = x.found[:0], math.Inf(1)
	x.Skip()

	// The donors from left up to right have been measured.
	left := max(min(x.first.CountBelow(at)-step/2, len(sorted)-step+blockSize-1), 0) / blockSize * blockSize
	right := min(left+step, len(sorted))
	for start, end := left, right; start < end; {
		x.measure(start, end, k, point)
		toLeft, toRight := math.NaN(), math.NaN()
		if left > 0 {
			toLeft = at - sorted[left-1]
		}
		if right < len(sorted) {
			toRight = sorted[right] - at
		}
		switch {
		case toLeft*toLeft <= x.worst && !(toRight < toLeft):
			start, end = max(left-step, 0), left
			left = start
		case toRight*toRight <= x.worst:
			start, end = right, min(right+step, len(sorted))
			right = end
		default:
			start = end
		}
	}
	x.trim(k)
	x.result = x.result[:0]
	for _, n := range x.found {
		x.result = append(x.result, x.values[n.donor])
	}
	return x.result
}

// measure adds to those found the donors from start up to end that may be among the k nearest.
func (x *Index) measure(start, end, k int, point []float64) {
	const blocksEachSet = 64 / blockSize
	distances := x.distances[:(end-start+blockSize-1)/blockSize]
	x.worst = min(x.worst, kernel.Distances(distances, x.blocks[start/blockSize*len(point):], point, k))
	for first := 0; first < len(distances); first += blocksEachSet {
		some := distances[first:min(first+blocksEachSet, len(distances))]
		for near := kernel.AtMost(some, x.worst); near != 0; near &= near - 1 {
			i := bits.TrailingZeros64(near)
			x.found = append(x.found, neighbour{some[i/blockSize][i%blockSize], start + first*blockSize + i})
		}
		if len(x.found) >= 2*k {
			x.trim(k)
		}
	}
}

// trim keeps the k nearest of those found, in order.
func (x *Index) trim(k int) {
	slices.SortFunc(x.found, func(a, b neighbour) int {
		if a.distance == b.distance {
			return cmp.Compare(x.rank(a), x.rank(b))
		}
		return 1 - 2*column.OneIf(a.distance < b.distance)
	})
	x.found = x.found[:min(k, len(x.found))]
	x.worst = x.found[len(x.found)-1].distance
}

// rank orders equally near donors at random, afresh for each search, with nothing stored.
func (x *Index) rank(n neighbour) uint64 {
	return rng.Scramble(uint64(x.ties) + rng.Golden*uint64(n.donor))
}
