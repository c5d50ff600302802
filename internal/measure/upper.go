package measure

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
)

// RejectionUpper is the share of replicates that reject with Δ > 0. The lower tail is the rest of the rate.
var RejectionUpper = &Measure{
	Name: "rejection_upper", Label: "Rejection rate, upper tail", Release: 2, Scale: Share,
	Ideal: func(target Target) float64 { return underH0(target, target.Level/2) },
	Tally: func(b *Batch) Mean {
		if b.OwnP && slices.ContainsFunc(b.Difference, math.IsNaN) {
			return Mean{math.NaN(), math.NaN()}
		}
		upper := 0
		for _, i := range b.Rejected {
			upper += column.OneIf(b.Difference[i] > 0)
		}
		return shareOf(upper)
	},
}
