package estimator

import (
	"context"
	"slices"
)

// Minimum gives every gap the least observed value. It is the simplest rule for values lost under a detection limit.
func Minimum() Method { return Method{Name: "minimum", Fill: fillMinimum} }

func fillMinimum(_ context.Context, table Table, _ Rand) bool {
	s := findGaps(table.S)
	defer s.release()
	least := slices.Min(s.values)
	s.fill(func(int) float64 { return least })
	return true
}
