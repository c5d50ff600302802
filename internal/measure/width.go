package measure

// IntervalWidth is the mean width of the interval Δ ± t_crit·√V.
var IntervalWidth = &Measure{
	Name: "interval_width", Label: "Interval width", Release: 2, Units: 1, Scale: Positive, Fragile: true,
	Tally: func(b *Batch) (mean Mean) {
		for _, half := range b.HalfWidth {
			mean = mean.With(2 * half)
		}
		return mean
	},
}
