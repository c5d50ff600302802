package estimator

// TwoPhase is the regression estimator of two-phase sampling. In each class it fits S ~ H on the
// observed rows, giving â, s² = RSS/(o−2) and S_HH. With d = H̄_all − H̄_obs:
//
//	μ̂ = S̄_obs + â·d    V1 = s²·(1/o + d²/S_HH − 1/(n(n−1)))    V2 = â²·s²_H/n
//	df_T = min(n − 1, (V1 + V2)² / (V1²/(o−2) + V2²/(n−1)))
//
// The classes combine as in Welch's test, whose Δ and V it gives when nothing is missing.
//
// With p helpers, d is a vector and S_HH a matrix: o − p − 1 replaces o − 2, and p/(n(n−1)) is taken off.
//
// It ignores the imputation, and holds its level under a helper shift and unequal variances. Where gaps
// depend on the helpers it assumes a straight line, and it doesn't survive MNAR. It needs p + 2 observed
// rows in each class. With few more, or with skew in unequal classes, it is liberal: see [Permutation].
func TwoPhase() Statistic {
	return Statistic{Name: "two_phase", Test: twoPhase}
}

func twoPhase(s *Sample, _ Rand) Result {
	difference, variance, df := s.data.TwoPhase()
	return Result{Difference: difference, Variance: variance, DF: df}
}
