package estimator

import (
	"context"

	"example.com/imputesim/internal/numeric/column"
)

// Median gives every gap the median of the observed values, as scikit-learn's SimpleImputer can.
// Of an even number of values, it is the mean of the middle two.
func Median() Method { return Method{Name: "median", Fill: fillMedian} }

var sorters scratch[column.Sorter]

func fillMedian(_ context.Context, table Table, _ Rand) bool {
	s := findGaps(table.S)
	defer s.release()
	sorter := sorters.borrow()
	defer sorters.giveBack(sorter)
	sorter.Sort(s.values)
	values := sorter.Sorted
	median := (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	s.fill(func(int) float64 { return median })
	return true
}
