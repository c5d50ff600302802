package kernel

import (
	"math"
	"slices"
)

// Term is a row's weight in a node of a regression tree, and its weighted distance from the node's mean.
type Term struct{ Weight, Excess float64 }

// TopScores sets the first four tops to the best score of a split, in each of four orders of a node's size rows.
// Order i starts at lists[i·stride], and each of its entries must index terms. With w and E the totals of the terms
// before a split, its score is E²/(w·(weight − w)).
func TopScores(tops []float64, lists []int32, stride, size int, terms []Term, weight float64) {
	tops, lists = tops[:GroupSize], lists[:(GroupSize-1)*stride+size]
	if useAVX2 {
		topScoresAVX2(&tops[0], &lists[0], stride, size-1, &terms[0], weight)
		return
	}
	for i := range tops {
		var w, excess, top float64
		for _, row := range lists[i*stride:][:size-1] {
			w, excess = w+terms[row].Weight, excess+terms[row].Excess
			if score := excess * excess / (w * (weight - w)); score > top {
				top = score
			}
		}
		tops[i] = top
	}
}

// Block is one coordinate of eight points.
type Block [2 * GroupSize]float64

// Distances sets out to the squared distances from a point to others. blocks holds all the coordinates of the first
// eight others, then of the next eight, and so on. A coordinate of NaN marks an empty place.
//
// It returns a bound within which lie at least k of them, and seldom many more: the kth least of the eight places'
// own least distances. That is +Inf for a k over 8.
func Distances(out, blocks []Block, point []float64, k int) (bound float64) {
	blocks = blocks[:len(out)*len(point)]
	if useAVX2 {
		return distancesAVX2(out, &blocks[0], point, k)
	}
	inf := math.Inf(1)
	least := [...]float64{inf, inf, inf, inf, inf, inf, inf, inf, inf}
	for i := range out {
		out[i] = distancesByLane(blocks[i*len(point):], point)
		for j, distance := range &out[i] {
			if distance < least[j] {
				least[j] = distance
			}
		}
	}
	slices.Sort(least[:])
	return least[min(k, len(least))-1]
}

func distancesByLane(blocks []Block, point []float64) Block {
	var d0, d1, d2, d3, d4, d5, d6, d7 float64
	square := func(x float64) float64 { return float64(x * x) }
	for i, at := range point {
		b := &blocks[i]
		d0, d1, d2, d3 = d0+square(b[0]-at), d1+square(b[1]-at), d2+square(b[2]-at), d3+square(b[3]-at)
		d4, d5, d6, d7 = d4+square(b[4]-at), d5+square(b[5]-at), d6+square(b[6]-at), d7+square(b[7]-at)
	}
	return Block{d0, d1, d2, d3, d4, d5, d6, d7}
}

// AtMost has bit 8i + j set where blocks[i][j] is at most limit. There are from one to eight blocks.
func AtMost(blocks []Block, limit float64) (set uint64) {
	if useAVX2 {
		return atMostAVX2(blocks, limit)
	}
	for i := range blocks {
		for j, x := range &blocks[i] {
			if x <= limit {
				set |= 1 << (len(Block{})*i + j)
			}
		}
	}
	return set
}
