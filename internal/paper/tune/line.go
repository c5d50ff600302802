package tune

import (
	"math"

	"example.com/imputesim/estimator"
)

// line is eq. 27 on one dataset, for every α at once: V = atZero + slope·α.
type line struct{ difference, atZero, slope float64 }

var eq27AtZero = estimator.Eq27(0).Test

// newLine reports false where eq. 27 is undefined at α = 0.
func newLine(sample *estimator.Sample) (line, bool) {
	result := eq27AtZero(sample, nil)
	one, two := sample.Classes()
	scale, observed := 1/one.Size+1/two.Size, one.Observed+two.Observed
	slope := scale * sample.MissingFraction() * sample.ResidualVariance() / observed
	return line{result.Difference, result.Variance, slope}, result.Defined()
}

func (l line) variance(alpha float64) float64 { return l.atZero + l.slope*alpha }

// threshold is α_i: the dataset is rejected at any α under it. It is ±Inf where α has no effect.
func (l line) threshold(criticalSquared float64) float64 {
	alpha := (l.difference*l.difference/criticalSquared - l.atZero) / l.slope
	if math.IsNaN(alpha) {
		return math.Inf(-1)
	}
	return alpha
}
