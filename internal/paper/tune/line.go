package tune

import (
	"math"

	"example.com/imputesim/estimator"
)

// line is eq. 27 on one dataset, for every α at once. V = k·[s²_all + f_m·(1 + α/n_o)·s²_ε] is linear in α,
// so V = atZero + slope·α, with slope = k·f_m·s²_ε/n_o.
type line struct{ difference, atZero, slope float64 }

var eq27AtZero = estimator.Eq27(0).Test

// newLine reports false where eq. 27 is undefined at α = 0.
func newLine(sample *estimator.Sample) (line, bool) {
	result := eq27AtZero(sample, nil)
	size1, size2, observed1, observed2 := sample.Counts()
	scale, observed := 1/size1+1/size2, observed1+observed2
	slope := scale * sample.MissingFraction() * sample.ResidualVariance() / observed
	return line{result.Difference, result.Variance, slope}, result.Defined()
}

func (l line) variance(alpha float64) float64 { return l.atZero + l.slope*alpha }

// threshold is α_i, which solves Δ² = t²_crit·V. The dataset is rejected at any α under it.
// It is ±Inf where α has no effect.
func (l line) threshold(criticalSquared float64) float64 {
	alpha := (l.difference*l.difference/criticalSquared - l.atZero) / l.slope
	if math.IsNaN(alpha) {
		return math.Inf(-1)
	}
	return alpha
}
