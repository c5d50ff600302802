package estimator

import (
	"math"
	"slices"
)

// HalfMinimum gives every gap half the least observed value, in the user's units, as is usual in
// metabolomics, though MetaboAnalyst takes a fifth. It fails unless that value is positive.
func HalfMinimum() Method { return fromValues("half-minimum", fillHalfMinimum) }

func fillHalfMinimum(s *gapped, _ Rand) bool {
	least := slices.Min(s.values)
	if least <= s.Zero {
		return false
	}
	half := (s.Zero + least) / 2
	if math.IsInf(s.Zero, -1) { // S is a base 2 logarithm.
		half = least - 1
	}
	s.fill(func(int) float64 { return half })
	return true
}
