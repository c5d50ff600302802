package draw

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/source/population"
)

// scoreOf gives a class's score, for a mechanism under which a row's values decide its gap. Under MAR and MNAR a row
// is missing with probability logistic(score), and under a detection limit when its score is positive.
func scoreOf(p *population.Population, class int) kernel.Score {
	law, missing := lawOf(p, class), p.Classes[class].Missing
	if p.Mechanism == population.DetectionLimit { // The score is the limit less S.
		limit := distuv.UnitNormal.Quantile(missing)
		return kernel.Score{Intercept: limit - law.mean, OnZ: -law.explained, OnE: -law.residual}
	}
	score := kernel.Score{Intercept: intercept(missing, math.Abs(p.Strength)), OnZ: p.Strength}
	if p.Mechanism == population.MNAR {
		perSD := p.Strength / math.Hypot(law.explained, law.residual)
		score.OnZ, score.OnE = perSD*law.explained, perSD*law.residual
	}
	return score
}

// intercept finds, by bisection, the c at which logistic(c + strength·z) averages fraction for a normal z.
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

// meanLogistic is the mean of logistic(c + strength·z). It integrates by the trapezoid rule, which converges fast for
// a smooth integrand: so over the normal z for a gentle slope, and over the logistic threshold for a steep one.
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
