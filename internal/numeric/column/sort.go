package column

import (
	"cmp"
	"math"
	"slices"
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

	least, perWidth float64 // Of the buckets.
	buckets         []int32 // Each key's.
	ends            []int32 // Where each bucket ends in Sorted.
}

// Sort sets Sorted and Order. No key may be NaN.
func (s *Sorter) Sort(keys []float64) {
	s.deal(keys)
	sorted, order := Resize(s.Sorted, len(keys)), s.Order
	for i, row := range order {
		key, place := keys[row], i
		for ; place > 0 && key < sorted[place-1]; place-- {
			sorted[place], order[place] = sorted[place-1], order[place-1]
		}
		sorted[place], order[place] = key, row
	}
	s.Sorted = sorted
}

// HasTies reports whether any two of the sorted keys are equal.
func (s *Sorter) HasTies() bool {
	for i := 1; i < len(s.Sorted); i++ {
		if s.Sorted[i] == s.Sorted[i-1] {
			return true
		}
	}
	return false
}

// deal sets Order to the keys' places, bucket by bucket.
func (s *Sorter) deal(keys []float64) {
	s.Order = Resize(s.Order, len(keys))
	s.buckets = Resize(s.buckets, len(keys))
	s.ends = Zeros(s.ends, bucketsEachKey*len(keys)+1)
	order, buckets, ends := s.Order, s.buckets, s.ends
	s.span(keys)
	for row, key := range keys {
		buckets[row] = int32(s.bucketOf(key))
		ends[buckets[row]]++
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

// span spreads the buckets over the keys.
func (s *Sorter) span(keys []float64) {
	least, greatest := math.Inf(1), math.Inf(-1)
	for _, key := range keys { // These branches are seldom taken, and quicker than min and max.
		if key < least {
			least = key
		}
		if key > greatest {
			greatest = key
		}
	}
	s.least, s.perWidth = least, float64(len(s.ends)-1)/(greatest-least)
}

// bucketOf never gives a greater number a lesser bucket, even where the keys are all equal or their range overflows.
func (s *Sorter) bucketOf(x float64) int {
	place := (x - s.least) * s.perWidth
	switch last := len(s.ends) - 1; {
	case place >= float64(last):
		return last
	case place > 0:
		return int(place)
	}
	return 0
}

// Bounds gives the range of Sorted that x's bucket holds, usually a key or two. [Sorter.CountBelow] lies in it.
func (s *Sorter) Bounds(x float64) (low, high int) {
	bucket := s.bucketOf(x)
	if bucket > 0 {
		low = int(s.ends[bucket-1])
	}
	return low, int(s.ends[bucket])
}

// CountBelow is how many of the sorted keys are less than x. It is a binary search without a branch.
func (s *Sorter) CountBelow(x float64) int {
	count, high := s.Bounds(x)
	for span := high - count; span > 0; span /= 2 {
		count += (span - span/2) & -OneIf(s.Sorted[count+span/2] < x)
	}
	return count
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
