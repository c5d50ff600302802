package measure

// VarianceRatio is ρ = mean(V)/var(Δ). Under 1, the variance is underestimated.
var VarianceRatio = &Measure{
	Name: "variance_ratio", Label: "Variance ratio", Release: 1, Scale: Positive, Fragile: true, Drawn: always,
	Read:  func(s *Statistic, _ Target) Estimate { return s.Moments.Ratio() },
	Ideal: func(Target) float64 { return 1 },
}
