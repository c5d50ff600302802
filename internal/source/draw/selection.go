package draw

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/source/population"
)

// Selection holds each class's score, for a mechanism under which a row's values decide its gap.
// Under MAR and MNAR a row is missing with probability logistic(score), and under a detection limit
// when its score is positive.
type Selection [2]kernel.Score

// NewSelection solves for the scores that give the missing fractions asked for. It is nil under MCAR.
func NewSelection(p *population.Standard) *Selection {
	if !p.Mechanism.Selective() {
		return nil
	}
	var selection Selection
	for i, c := range p.Classes {
		score, explained := &selection[i], p.Slope*c.HelperSD
		if p.Mechanism == population.DetectionLimit { // The score is the limit less S.
			score.Intercept = distuv.UnitNormal.Quantile(c.Missing) - c.Mean
			score.OnZ, score.OnE = -explained, -c.ResidualSD
			continue
		}
		score.Intercept, score.OnZ = intercept(c.Missing, math.Abs(p.Strength)), p.Strength
		if p.Mechanism == population.MNAR {
			perSD := p.Strength / math.Hypot(explained, c.ResidualSD)
			score.OnZ, score.OnE = perSD*explained, perSD*c.ResidualSD
		}
	}
	return &selection
}

// intercept finds the c at which logistic(c + strength·z) averages fraction for a normal z.
func intercept(fraction, strength float64) float64 {
	if fraction == 0 {
		return math.Inf(-1)
	}
	if fraction > 0.5 { // By symmetry, which keeps the digits of a fraction near 1.
		return -intercept(1-fraction, strength)
	}
	low, high := logit(fraction)-40*(1+strength), 0.0
	for high-low > 1e-11*(1+strength) {
		if middle := (low + high) / 2; meanLogistic(middle, strength) < fraction {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// meanLogistic integrates by the trapezoid rule, over whichever variable leaves a smooth integrand:
// the normal z for a gentle slope, and the logistic threshold for a steep one.
func meanLogistic(c, strength float64) float64 {
	const step = 0.25
	sum := 0.0
	if strength <= 1 {
		for z := -10.0; z <= 10; z += step {
			sum += distuv.UnitNormal.Prob(z) / (1 + math.Exp(-c-strength*z))
		}
		return sum * step
	}
	for threshold := -60.0; threshold <= 40; threshold += step {
		sum += distuv.UnitNormal.CDF((c-threshold)/strength) / (2 + 2*math.Cosh(threshold))
	}
	return sum * step
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }
