package estimator

// Eq17 adds the imputed rows' residual variance to the naive estimate: V = k·[s²_all + f_m·s²_ε].
// It is [Eq27] with α = 0.
func Eq17() Statistic {
	return Statistic{Name: "eq17", Test: Eq27(0).Test}
}

// Eq26 estimates α from the helper's class means:
//
//	V = k·[s²_obs + f_m·(1 + α̂/n_o)·s²_ε],  α̂ = 1 + Σ_T (H̄_T − H̄_obs)²/(2·s²_obs)
//
// α̂ divides a square of H by a variance of S, so it changes with the unit of H.
func Eq26() Statistic {
	return Statistic{Name: "eq26", Test: func(s *Sample, _ Rand) Result {
		d := s.data()
		one, two := &d.Classes[0], &d.Classes[1]
		shift1, _ := one.Helper()
		shift2, _ := two.Helper()
		gap := (one.MeanH - two.MeanH) / d.Observed
		offset1, offset2 := shift1+two.Observed*gap, shift2-one.Observed*gap
		alpha := 1 + (offset1*offset1+offset2*offset2)/(2*d.ObservedVariance)
		return s.completedTest(d.ObservedVariance + s.fitPenalty(alpha))
	}}
}

// Eq27 is the paper's final statistic: V = k·[s²_all + f_m·(1 + α/n_o)·s²_ε].
//
// No constant α calibrates it. An imputer that sees the class needs α near N, and a blind one needs
// α near −n_o, which is no correction at all. Where the imputed values carry noise, s²_ε counts twice.
func Eq27(alpha float64) Statistic {
	return Statistic{Name: "eq27", Test: func(s *Sample, _ Rand) Result {
		return s.completedTest(s.CompletedVariance() + s.fitPenalty(alpha))
	}}
}

func (s *Sample) fitPenalty(alpha float64) float64 {
	d := s.data()
	return d.MissingFraction * (1 + alpha/d.Observed) * d.ResidualVariance
}
