package estimator

import "context"

// HalfMinimum gives every gap half the least observed value, in the user's units, as is usual in
// metabolomics. It fails unless that value is positive.
func HalfMinimum() Method { return Method{Name: "half-minimum", Fill: fillHalfMinimum} }

func fillHalfMinimum(_ context.Context, table Table, _ Rand) bool {
	least := table.least()
	if least <= table.Zero {
		return false
	}
	table.fillGaps(func(int) float64 { return (table.Zero + least) / 2 })
	return true
}
