package measure

import "example.com/imputesim/internal/numeric/kernel"

// IntervalWidth is the mean width of the interval Δ ± t_crit·√V.
var IntervalWidth = &Measure{
	Name: "interval_width", Label: "Interval width", Release: 2, Units: 1, Scale: Positive, Fragile: true,
	Tally: func(b *Batch) Mean {
		sum, squares := kernel.Sum(b.HalfWidth)
		return Mean{2 * sum, 4 * squares}
	},
}
