package estimator

import "slices"

// Minimum gives every gap the least observed value. It is the simplest rule for values lost under a detection limit.
func Minimum() Method { return fromValues("minimum", fillMinimum) }

func fillMinimum(s *gapped, _ Rand) bool {
	least := slices.Min(s.values)
	s.fill(func(int) float64 { return least })
	return true
}
