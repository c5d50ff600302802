package estimator

// Eq14 adds up the variance of observed and imputed rows, class by class:
//
//	V = Σ_T [o_T·s²_obs,T + m_T·(â_T²·s²_H,T + s²_ε)] / n_T²
//
// It assumes that the line is known and that imputed values carry noise.
// With several helpers, â²·s²_H becomes â′·S_H·â.
func Eq14() Statistic {
	return Statistic{Name: "eq14", Test: eq14}
}

func eq14(s *Sample, _ Rand) Result {
	d := &s.data
	variance := 0.0
	for i := range d.Classes {
		c := &d.Classes[i]
		n := c.Size()
		imputed := d.Explained(i, i)/(n-1) + d.ResidualVariance
		variance += (c.Observed*c.SS/(c.Observed-1) + c.Missing*imputed) / (n * n)
	}
	return Result{Difference: s.Difference(), Variance: variance, DF: d.Size - 2}
}

// Eq16 is [Eq14] with variances pooled over the classes:
//
//	V = k·[f_o·s²_obs + (Σ_T m_T·â_T²/N)·s²_H + f_m·s²_ε]
//
// It leaves out the error of the fit, so it stays liberal when the imputer sees the class.
func Eq16() Statistic {
	return Statistic{Name: "eq16", Test: eq16}
}

func eq16(s *Sample, _ Rand) Result {
	d := &s.data
	explained := d.ExplainedByGaps() / (d.Size * (d.Size - 2))
	f := d.MissingFraction
	return s.completedTest((1-f)*d.ObservedVariance + explained + f*d.ResidualVariance)
}
