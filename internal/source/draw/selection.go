package draw

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

// Selection holds each class's rule for MAR or MNAR gaps.
type Selection [2]logisticRule

// logisticRule makes a row missing with probability logistic(intercept + onZ·z + onE·e).
type logisticRule struct{ intercept, onZ, onE float64 }

// NewSelection solves for the rules that give the missing fractions asked for. It is nil under MCAR.
func NewSelection(p *population.Standard) *Selection {
	if !p.Mechanism.Selective() {
		return nil
	}
	var selection Selection
	for i, c := range p.Classes {
		selection[i] = logisticRule{intercept: intercept(c.Missing, math.Abs(p.Strength)), onZ: p.Strength}
		if p.Mechanism == population.MNAR {
			explained := p.Slope * c.HelperSD
			perSD := p.Strength / math.Hypot(explained, c.ResidualSD)
			selection[i].onZ, selection[i].onE = perSD*explained, perSD*c.ResidualSD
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

const (
	binBits = 10
	bins    = 1 << binBits
)

// binEdges cut the logistic law into bins of equal probability.
var binEdges = func() (edges [bins + 1]float64) {
	for i := range edges {
		edges[i] = logit(float64(i) / bins)
	}
	return edges
}()

// split moves the observed rows to the front of z and e, and the other rows' z to missingZ.
//
// A row is missing when its score exceeds a logistic threshold. Ten random bits give the threshold's
// bin, which settles all but one row in 1,024 with no logarithm. The loop doesn't branch on the outcome,
// since no CPU could predict it.
func (rule *logisticRule) split(stream *rng.Stream, size int, z, e, missingZ *[chunkRows]float64) (observed int) {
	intercept, onZ, onE := rule.intercept, rule.onZ, rule.onE
	for start := 0; start < size; start += 64 / binBits {
		bits := stream.Uint64()
		for i := start; i < min(start+64/binBits, size); i++ {
			bin := bits % bins
			bits >>= binBits
			rowZ, rowE := z[i], e[i]
			score := intercept + onZ*rowZ + onE*rowE
			kept := count(score <= binEdges[bin])
			if kept != count(score <= binEdges[bin+1]) {
				kept = count(score <= logit((float64(bin)+stream.Float64())/bins))
			}
			z[observed], e[observed], missingZ[i-observed] = rowZ, rowE, rowZ
			observed += kept
		}
	}
	return observed
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
