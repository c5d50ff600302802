package estimator

import (
	"context"
	"math"
)

// Minimum gives every gap the least observed value. It is the simplest rule for values lost under a detection limit.
func Minimum() Method { return Method{Name: "minimum", Fill: fillMinimum} }

func fillMinimum(_ context.Context, table Table, _ Rand) bool {
	least := table.least()
	table.fillGaps(func(int) float64 { return least })
	return true
}

func (t Table) least() float64 {
	least := math.Inf(1)
	for _, s := range t.observed() {
		least = min(least, s)
	}
	return least
}
