package estimator

import "example.com/imputesim/internal/numeric/column"

// Median gives every gap the median of the observed values, as scikit-learn's SimpleImputer can.
// Of an even number of values, it is the mean of the middle two.
func Median() Method { return fromValues("median", fillMedian) }

func fillMedian(s *gapped, _ Rand) bool {
	s.sorter.Sort(s.values)
	median := column.Median(s.sorter.Sorted)
	s.fill(func(int) float64 { return median })
	return true
}
