package measure

// Bias is the mean of Δ, less μ_1 − μ_2.
var Bias = &Measure{
	Name: "bias", Label: "Bias", Release: 1, Units: 1, Scale: Signed,
	Read: func(s *Statistic, target Target) Estimate {
		mean := s.Moments.MeanOfD()
		return Estimate{mean.Value - target.Effect, mean.MCSE}
	},
	Ideal: func(Target) float64 { return 0 },
}
