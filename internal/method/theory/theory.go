// Package theory gives the exact variance of Δ, and each statistic's behaviour for large n, where they are known.
//
// They are known under H0, for fixed and equal classes, mcar, one normal helper with no shift, and a linear
// imputer. A [Setting] holds the few numbers that the formulas then use. Each built-in statistic names its
// [Formula] in the registry.
package theory

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// Prediction is what theory says of one statistic. A value that it doesn't give is NaN.
type Prediction struct {
	Variance      float64 // Of Δ, exactly.
	VarianceRatio float64 // For large n, as is the rate.
	RejectionRate float64
}

// None is the prediction where the theory doesn't apply.
func None() Prediction { return Prediction{math.NaN(), math.NaN(), math.NaN()} }

// Setting is a cell in which the theory applies.
type Setting struct {
	n, observed     float64 // In one class.
	f               float64
	total, residual float64 // σ² and σ²_ε.
	method          fit.Method
	noise           float64 // 1 with imputation noise, else 0.
}

// NewSetting reports false where the theory doesn't apply. A known imputer's line is in the user's units.
func NewSetting(p *population.Population, imputer fit.Imputer) (Setting, bool) {
	class := p.Classes[0]
	s := Setting{n: float64(class.N), observed: p.ExpectedObserved(0), method: imputer.Method}
	s.f, s.total, s.residual = 1-s.observed/s.n, p.SD(0)*p.SD(0), class.ResidualSD*class.ResidualSD
	if imputer.Noise {
		s.noise = 1
	}
	own := p.OwnLine(p.Slope)
	ownLine := near(imputer.Slope, own.Slope) && near(imputer.Intercept, own.Intercept) &&
		near(imputer.ResidualSD, own.ResidualSD)
	alike := class == p.Classes[1] && p.HelperShift == 0
	return s, alike && p.HasFixedCounts() && p.IsLinearNormal() && s.observed >= 2 && (s.method != fit.Known || ownLine)
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(b) }

// unexplained is e, the variance that the imputer can't predict.
func (s Setting) unexplained() float64 {
	if s.method == fit.Mean || s.method == fit.ClassMean {
		return s.total
	}
	return s.residual
}

// spread is W in var(Δ) = (2/n)·W. With g = 1 for noise and 0 without, and slopeCost = f·c:
//
//	blind to the class:  W = σ² − e + e·(1 − f + f·c + g·f)
//	sees the class:      W = σ² − e + e·((1 + f·c)/(1 − f) + g·f)
func (s Setting) spread(slopeCost float64) float64 {
	e, kept := s.unexplained(), 1-s.f+slopeCost
	if s.method.SeesClass() {
		kept = (1 + slopeCost) / (1 - s.f)
	}
	return s.total - e + e*(kept+s.noise*s.f)
}

// completed is the limit of s²_all: σ² with noise, and σ² − f·e without.
func (s Setting) completed() float64 { return s.total - s.penalty()*(1-s.noise) }

// penalty is f·e, which eq. 17 adds to s²_all.
func (s Setting) penalty() float64 { return s.f * s.unexplained() }

// exactVariance is var(Δ). A slope fitted on k df of a normal helper has variance σ²_ε/(σ²_H·(k − 2)),
// so c = 1/(k − 2).
func (s Setting) exactVariance() float64 {
	df := 2*s.observed - 3
	switch {
	case s.f == 0 || !s.method.FitsSlope():
		return 2 / s.n * s.spread(0)
	case s.method == fit.ClassTerm:
		df = 2*s.observed - 4
	case s.method == fit.ByClass:
		df = s.observed - 3
	}
	if df <= 0 {
		return math.NaN()
	}
	return 2 / s.n * s.spread(s.f/df)
}

// tendingTo predicts a test of the completed data's Δ, whose (n/2)·V tends to a limit.
// The variance ratio is ρ = limit/W, and t has variance 1/ρ, so the rejection rate tends to 2Φ(−z·√ρ).
func (s Setting) tendingTo(limit, level float64) Prediction {
	if !(limit > 0) {
		return Prediction{s.exactVariance(), math.NaN(), math.NaN()}
	}
	ratio := limit / s.spread(0)
	z := -distuv.UnitNormal.Quantile(level / 2)
	return Prediction{s.exactVariance(), ratio, math.Erfc(z * math.Sqrt(ratio/2))}
}

// Alpha is the α at which eq. 27's variance ratio tends to 1: N for an imputer that sees the class,
// and −n_o for a blind one. It is NaN where α has no effect.
func (s Setting) Alpha() float64 {
	switch {
	case s.penalty() == 0:
		return math.NaN()
	case s.method.SeesClass():
		return 2 * s.n
	}
	return -2 * s.observed
}
