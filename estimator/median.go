package estimator

import (
	"context"
	"slices"
)

// Median gives every gap the median of the observed values, as scikit-learn's SimpleImputer can.
// Of an even number of values, it is the mean of the middle two.
func Median() Method { return Method{Name: "median", Fill: fillMedian} }

func fillMedian(_ context.Context, table Table, _ Rand) bool {
	borrowed := table.observedValues()
	defer columns.giveBack(borrowed)
	values := *borrowed
	slices.Sort(values)
	median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	table.fillGaps(func(int) float64 { return median })
	return true
}
