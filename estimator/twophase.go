package estimator

import (
	"math"

	"example.com/imputesim/internal/fit"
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
		mean1, variance1, spread1 := twoPhaseMean(&s.data().Classes[0])
		mean2, variance2, spread2 := twoPhaseMean(&s.data().Classes[1])
		variance := variance1 + variance2
		return Result{Difference: mean1 - mean2, Variance: variance, DF: variance * variance / (spread1 + spread2)}
	}}
}

// twoPhaseMean gives μ̂, V_T and V_T²/df_T of one class.
func twoPhaseMean(c *fit.Class) (mean, variance, spread float64) {
	slope, rss, ok := fit.Regress(c.SS, c.SH, c.HH)
	if !ok || c.Observed < 3 {
		return 0, math.NaN(), 0
	}
	shift, helperSquares := c.Helper()
	n, perResidual := c.Size(), 1/(c.Observed-2)
	perPair := 1 / (n * (n - 1))
	ofFit := rss * perResidual * (1/c.Observed + shift*shift/c.HH - perPair)
	ofHelper := slope * slope * helperSquares * perPair
	variance = ofFit + ofHelper
	perRow := n * perPair
	spread = max(variance*variance*perRow, ofFit*ofFit*perResidual+ofHelper*ofHelper*perRow)
	return c.MeanS + slope*shift, variance, spread
}
