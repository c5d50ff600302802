package measure

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Coverage is the share of intervals Δ ± t_crit·√V that hold μ_1 − μ_2. A test with its own p has no interval.
var Coverage = &Measure{
	Name: "coverage", Label: "Coverage", Release: 2, Scale: Share,
	Ideal: func(target Target) float64 { return 1 - target.Level },
	Drawn: func(target Target) bool { return target.Effect != 0 }, // Under H0 it only repeats the rate.
	Tally: func(b *Batch) Mean {
		if b.OwnP {
			return Mean{math.NaN(), math.NaN()}
		}
		if b.Effect == 0 {
			return shareOf(len(b.Difference) - len(b.Rejected))
		}
		covered := 0
		for i, difference := range b.Difference {
			covered += column.OneIf(math.Abs(difference-b.Effect) <= b.HalfWidth[i])
		}
		return shareOf(covered)
	},
}
