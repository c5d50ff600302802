package estimator

import (
	"context"
	"slices"
)

// HalfMinimum gives every gap half the least observed value, in the user's units, as is usual in
// metabolomics. It fails unless that value is positive.
func HalfMinimum() Method { return Method{Name: "half-minimum", Fill: fillHalfMinimum} }

func fillHalfMinimum(_ context.Context, table Table, _ Rand) bool {
	s := findGaps(table.S)
	defer s.release()
	least := slices.Min(s.values)
	if least <= table.Zero {
		return false
	}
	s.fill(func(int) float64 { return (table.Zero + least) / 2 })
	return true
}
