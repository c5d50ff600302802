package estimator

// Naive is the ordinary pooled t-test on the completed data: V = k·s²_all.
//
// It holds its level when the imputer is blind to the class and the helper has equal class means.
// It is liberal when the imputer sees the class.
func Naive() Statistic {
	return Statistic{Name: "naive", Test: naive}
}

func naive(s *Sample, _ Rand) Result {
	return s.completedTest(s.CompletedVariance())
}

// NaiveObserved takes the SD of the observed rows with the count of all rows, which the paper calls
// the optimistic sample count: V = k·s²_obs.
func NaiveObserved() Statistic {
	return Statistic{Name: "naive_obs", Test: naiveObserved}
}

func naiveObserved(s *Sample, _ Rand) Result {
	return s.completedTest(s.ObservedVariance())
}
