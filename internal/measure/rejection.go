package measure

import "math"

// RejectionRate is the share of replicates that reject. Under H0 it is the false-positive rate.
var RejectionRate = &Measure{
	Name: "rejection_rate", Label: "Rejection rate", Release: 1, Scale: Share, Drawn: always,
	stem: "rejection",
	Read: func(s *Statistic, target Target) Estimate {
		return NewRate(s.Rejections[target.LevelIndex], s.Moments.Count).Estimate
	},
	Ideal: func(target Target) float64 { return underH0(target, target.Level) },
}

func underH0(target Target, value float64) float64 {
	if target.Effect != 0 {
		return math.NaN()
	}
	return value
}
