package measure

// MSE is the mean of (Δ − (μ_1 − μ_2))².
var MSE = &Measure{
	Name: "mse", Label: "Mean squared error", Release: 2, Units: 2, Scale: Positive, Fragile: true,
	Read: func(s *Statistic, target Target) Estimate {
		m, n := &s.Moments, float64(s.Moments.Count)
		bias := m.MeanD - target.Effect
		// The MCSE needs the centred sum of squares of the squared errors. With x = Δ − mean Δ, each is (x + bias)²,
		// and expanding gives Σx⁴ − (Σx²)²/n + 4·bias·(Σx³ + bias·Σx²).
		squares := m.D4 - m.D2*m.D2/n + 4*bias*(m.D3+bias*m.D2)
		return m.mean(m.D2/n+bias*bias, squares)
	},
}
