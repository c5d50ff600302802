package estimator

// CompleteCase is eq. 2, the pooled t-test on the observed rows: V = s²_obs·(1/o_1 + 1/o_2), on n_o − 2 df.
// It ignores the imputation. It is biased unless the gaps are completely at random.
func CompleteCase() Statistic {
	return Statistic{Name: "complete_case", Test: completeCase}
}

func completeCase(s *Sample, _ Rand) Result {
	d := &s.data
	one, two := &d.Classes[0], &d.Classes[1]
	return Result{
		Difference: one.MeanS - two.MeanS,
		Variance:   (1/one.Observed + 1/two.Observed) * d.ObservedVariance,
		DF:         d.Observed - 2,
	}
}
