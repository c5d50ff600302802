package shuffle

import "example.com/imputesim/internal/numeric/fit"

// Reset is Start for a statistic of a sealed sample.
func (t *Test) Reset(s []float64, h [][]float64, size1 int, data float64, seed uint64, f func(*fit.Sealed) float64) {
	sealed := new(fit.Sealed)
	t.Start(s, h, size1, data, seed, func(d *Deal) float64 {
		*sealed.Data() = d.Data
		return f(sealed)
	})
}
