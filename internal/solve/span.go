package solve

import (
	"math"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
)

// span is the values of the key that a search starts from.
type span struct {
	values []float64 // In rising order.
	whole  bool      // The key takes only whole numbers.
	open   bool      // It has no natural end, and its last values may be slow, so they are tried only if need be.
}

// spanIn gives the span for one of the scenario's cells. A value at which the cell can't exist is skipped later.
func (q *Question) spanIn(cell *scenario.Cell) span {
	switch {
	case q.between != nil:
		return spanBetween(q.between[0], q.between[1], q.whole)
	case q.Key == scenario.LevelKey:
		return span{values: []float64{1e-12, 1e-10, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.5}}
	case !q.accepts("2"): // It is a share.
		return span{values: []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95}}
	case q.whole && cell.Sampler == engine.Moments: // A dataset costs the same at any size.
		return span{values: doubling(0, 1, 1<<20), whole: true, open: true}
	case q.whole:
		return span{values: doubling(0, 1, 1<<11), whole: true, open: true}
	}
	valueOf := func(name string) float64 { return q.Scenario.Key(name).Resolved(cell).Number }
	origin, unit := 0.0, valueOf("sigma_1")
	switch q.Key.Name {
	case "mu_1":
		origin = valueOf("mu_2")
	case "mu_2":
		origin = valueOf("mu_1")
	case "alpha":
		unit = float64(cell.Rows())
	case "effect", "mu_spread", "sigma_spread", "strength", "spare_shift", "helper_effect", "a": // These have no unit.
		unit = 1
	}
	return span{values: doubling(origin, unit/16, 16*unit), open: true}
}

// doubling is an origin, and then the values at distances from it that double from first to last.
func doubling(origin, first, last float64) []float64 {
	values := []float64{origin}
	for distance := first; distance <= last; distance *= 2 {
		values = append(values, origin+distance)
	}
	return values
}

// spanBetween steps evenly from low to high, by ratios where they are far apart.
func spanBetween(low, high float64, whole bool) span {
	const steps, farApart = 8, 10
	s := span{values: []float64{low}, whole: whole}
	for step := 1.0; step < steps; step++ {
		x := low + (high-low)*step/steps
		if low > 0 && high > farApart*low {
			x = low * math.Pow(high/low, step/steps)
		}
		s.values = append(s.values, s.round(x, (x-s.values[len(s.values)-1])/8))
	}
	s.values = slices.Compact(append(s.values, high))
	return s
}
