package estimator

import (
	"math"

	"example.com/imputesim/internal/method/fit"
)

// Rubin is proper multiple imputation from S ~ class + H. Each of the M imputations draws the residual
// variance, the slope and each class's height from their posterior, and then the noise. The M naive
// results are pooled by Rubin's rules, with Barnard and Rubin's df:
//
//	V = Ū + (1 + 1/M)·B    λ = (1 + 1/M)·B/V    1/df = λ²/(M−1) + (v+3)/[(1−λ)·v·(v+1)],  v = N − 2
//
// It ignores the Sample's own imputation, and is undefined without a Rand or with M under 2.
func Rubin(imputations int) Statistic {
	return Statistic{Name: "rubin", Test: func(s *Sample, rand Rand) Result {
		d := s.data()
		one, two := &d.Classes[0], &d.Classes[1]
		helperSquares := one.HH + two.HH
		slope, rss, ok := fit.Regress(one.SS+two.SS, one.SH+two.SH, helperSquares)
		if !ok || !d.Testable() || imputations < 2 || rand == nil {
			return Result{}
		}
		perSlope, perHeight1, perHeight2 := 1/math.Sqrt(helperSquares), 1/math.Sqrt(one.Observed), 1/math.Sqrt(two.Observed)

		// Differences are summed about the first, so that B loses no digits.
		var first, sum, sumOfSquares, within float64
		for i := range imputations {
			sd := math.Sqrt(rss / rand.ChiSquared(int(d.Observed)-3))
			drawnSlope := slope + sd*perSlope*rand.NormFloat64()
			line1 := fit.Line{Slope: drawnSlope, Height: one.MeanS + sd*perHeight1*rand.NormFloat64()}
			line2 := fit.Line{Slope: drawnSlope, Height: two.MeanS + sd*perHeight2*rand.NormFloat64()}
			mean1, squares1 := one.Complete(line1, sd, rand)
			mean2, squares2 := two.Complete(line2, sd, rand)
			if i == 0 {
				first = mean1 - mean2
			}
			offset := mean1 - mean2 - first
			sum += offset
			sumOfSquares += offset * offset
			within += squares1 + squares2
		}

		m, v := float64(imputations), d.Size-2
		between := (1 + 1/m) * (sumOfSquares - sum*sum/m) / (m - 1)
		variance := d.Scale*within/(m*v) + between
		lambda := between / variance
		return Result{
			Difference: first + sum/m,
			Variance:   variance,
			DF:         1 / (lambda*lambda/(m-1) + (v+3)/((1-lambda)*v*(v+1))),
		}
	}}
}
