package estimator

import (
	"context"
	"math"
	"slices"
)

// HalfMinimum gives every gap half the least observed value, in the user's units, as is usual in
// metabolomics, though MetaboAnalyst takes a fifth. It fails unless that value is positive.
func HalfMinimum() Method { return Method{Name: "half-minimum", Fill: fillHalfMinimum} }

func fillHalfMinimum(_ context.Context, table Table, _ Rand) bool {
	s := findGaps(table.S)
	defer s.release()
	least := slices.Min(s.values)
	if least <= table.Zero {
		return false
	}
	half := (table.Zero + least) / 2
	if math.IsInf(table.Zero, -1) { // S is a base 2 logarithm.
		half = least - 1
	}
	s.fill(func(int) float64 { return half })
	return true
}
