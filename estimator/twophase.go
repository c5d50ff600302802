package estimator

import (
	"math"

	"example.com/imputesim/internal/method/fit"
)

// TwoPhase is the regression estimator of two-phase sampling. In each class it fits S ~ H on the
// observed rows, giving â, s² = RSS/(o−2) and S_HH. With d = H̄_all − H̄_obs:
//
//	μ̂ = S̄_obs + â·d    V1 = s²·(1/o + d²/S_HH − 1/(n(n−1)))    V2 = â²·s²_H/n
//	df_T = min(n − 1, (V1 + V2)² / (V1²/(o−2) + V2²/(n−1)))
//
// The classes combine as in Welch's test, whose Δ and V it gives when nothing is missing.
//
// It ignores the imputation, and holds its level under a helper shift, unequal variances and MAR,
// but not MNAR. It needs 3 observed rows in each class, and can be liberal with 6 or fewer.
func TwoPhase() Statistic {
	return Statistic{Name: "two_phase", Test: func(s *Sample, _ Rand) Result {
		one, two := newTwoPhaseMean(&s.data().Classes[0]), newTwoPhaseMean(&s.data().Classes[1])
		variance := one.ofFit + one.ofHelper + two.ofFit + two.ofHelper
		perVariance := 1 / variance
		return Result{
			Difference: one.mean - two.mean,
			Variance:   variance,
			DF:         1 / (one.inverseDF(&s.data().Classes[0], perVariance) + two.inverseDF(&s.data().Classes[1], perVariance)),
		}
	}}
}

// twoPhaseMean is one class's μ̂, V1 and V2.
type twoPhaseMean struct{ mean, ofFit, ofHelper float64 }

func newTwoPhaseMean(c *fit.Class) twoPhaseMean {
	slope, rss, ok := fit.Regress(c.SS, c.SH, c.HH)
	if !ok || c.Observed < 3 {
		return twoPhaseMean{math.NaN(), math.NaN(), math.NaN()}
	}
	shift, helperSquares := c.Helper()
	perPair := 1 / (c.Size() * (c.Size() - 1))
	return twoPhaseMean{
		mean:     c.MeanS + slope*shift,
		ofFit:    rss / (c.Observed - 2) * (1/c.Observed + shift*shift/c.HH - perPair),
		ofHelper: slope * slope * helperSquares * perPair,
	}
}

// inverseDF is the class's term of 1/df. It works in shares of V, whose squares can't overflow.
func (m twoPhaseMean) inverseDF(c *fit.Class, perVariance float64) float64 {
	ofFit, ofHelper, perRow := m.ofFit*perVariance, m.ofHelper*perVariance, 1/(c.Size()-1)
	return max((ofFit+ofHelper)*(ofFit+ofHelper)*perRow, ofFit*ofFit/(c.Observed-2)+ofHelper*ofHelper*perRow)
}
