package column

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/internal/method/fit"
)

const (
	bucketsEachKey = 2
	// crowded is the size of bucket past which insertion is slower than a general sort.
	crowded = 24
)

// Sorter sorts numbers, several times quicker than by comparisons alone. It deals them into buckets of equal width,
// which leaves them nearly in order, and finishes by insertion. Crowded buckets get a general sort first, so the
// worst case is still n·log n. It reuses its memory.
type Sorter struct {
	Sorted []float64 // The keys, from the least.
	Order  []int32   // Where each of them was. Equal keys keep their order.

	buckets, ends []int32
}

// Sort sets Sorted and Order. No key may be NaN.
func (s *Sorter) Sort(keys []float64) {
	s.deal(keys)
	sorted, order := fit.Resize(s.Sorted, len(keys)), s.Order
	for i, row := range order {
		key, place := keys[row], i
		for ; place > 0 && key < sorted[place-1]; place-- {
			sorted[place], order[place] = sorted[place-1], order[place-1]
		}
		sorted[place], order[place] = key, row
	}
	s.Sorted = sorted
}

// deal sets Order to the keys' places, bucket by bucket.
func (s *Sorter) deal(keys []float64) {
	s.Order, s.buckets = fit.Resize(s.Order, len(keys)), fit.Resize(s.buckets, len(keys))
	s.ends = fit.Resize(s.ends, bucketsEachKey*len(keys)+1)
	order, buckets, ends := s.Order, s.buckets, s.ends
	clear(ends)
	assignBuckets(keys, buckets, len(ends))
	for _, bucket := range buckets {
		ends[bucket]++
	}
	var start, largest int32
	for bucket, size := range ends {
		ends[bucket] = start
		start, largest = start+size, max(largest, size)
	}
	for row, bucket := range buckets {
		order[ends[bucket]] = int32(row)
		ends[bucket]++
	}
	if largest > crowded {
		s.sortCrowded(keys)
	}
}

// assignBuckets numbers each key's bucket from 0 to count − 1, so that a greater key never has a lesser number.
func assignBuckets(keys []float64, buckets []int32, count int) {
	least, greatest := math.Inf(1), math.Inf(-1)
	for _, key := range keys { // These branches are seldom taken, and quicker than min and max.
		if key < least {
			least = key
		}
		if key > greatest {
			greatest = key
		}
	}
	perWidth := float64(count-1) / (greatest - least)
	if !(perWidth > 0 && perWidth <= math.MaxFloat64) { // The keys are all equal, or span too much.
		clear(buckets)
		return
	}
	for i, key := range keys {
		buckets[i] = int32((key - least) * perWidth)
	}
}

func (s *Sorter) sortCrowded(keys []float64) {
	var start int32
	for _, end := range s.ends {
		if end-start > crowded {
			slices.SortFunc(s.Order[start:end], func(a, b int32) int {
				return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b))
			})
		}
		start = end
	}
}
