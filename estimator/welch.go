package estimator

// Welch is Welch's test on the observed rows: V = Σ_T s²_obs,T/o_T, on Satterthwaite's df.
// It is [CompleteCase] for classes whose variances may differ.
func Welch() Statistic {
	return Statistic{Name: "welch", Test: welch}
}

func welch(s *Sample, _ Rand) Result {
	if !s.data.Testable() {
		return Result{}
	}
	one, two := &s.data.Classes[0], &s.data.Classes[1]
	v1, v2 := one.VarianceOfMean(), two.VarianceOfMean()
	share1, share2 := v1/(v1+v2), v2/(v1+v2) // Their squares can't overflow.
	return Result{
		Difference: one.MeanS - two.MeanS,
		Variance:   v1 + v2,
		DF:         1 / (share1*share1/(one.Observed-1) + share2*share2/(two.Observed-1)),
	}
}
