// Package theory gives the exact variance of Δ, and each statistic's behaviour for large n, where they are known.
package theory

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method/fit"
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

// setting holds the few numbers that the formulas use.
type setting struct {
	n, observed     float64 // In one class.
	f               float64
	total, residual float64 // σ² and σ²_ε.
	method          fit.Method
	noise           float64 // 1 with imputation noise, else 0.
}

// newSetting reports false outside H0, fixed and equal classes, mcar, normal errors, no shift and the true line.
func newSetting(cell *engine.Cell) (setting, bool) {
	p := &cell.Population
	class := p.Classes[0]
	s := setting{n: float64(class.N), observed: p.ExpectedObserved(0), method: cell.Imputer.Method}
	s.f, s.total, s.residual = 1-s.observed/s.n, p.SD(0)*p.SD(0), class.ResidualSD*class.ResidualSD
	if cell.Imputer.Noise {
		s.noise = 1
	}
	own, line := p.OwnLine(p.Slope), cell.Imputer.KnownLine
	trueLine := s.method != fit.Known ||
		near(line.Slope, own.Slope) && near(line.Intercept, own.Intercept) && near(line.ResidualSD, own.ResidualSD)
	return s, class == p.Classes[1] && !p.RandomClasses && p.Mechanism == population.MCAR &&
		p.Errors == population.Normal && p.HelperShift == 0 && trueLine && s.observed >= 2
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-12*math.Abs(b) }

// unexplained is e, the variance that the imputer can't predict.
func (s setting) unexplained() float64 {
	if s.method == fit.Mean || s.method == fit.ClassMean {
		return s.total
	}
	return s.residual
}

// spread is W in var(Δ) = (2/n)·W, given f·c, the cost of fitting the slope.
func (s setting) spread(slopeCost float64) float64 {
	e, kept := s.unexplained(), 1-s.f+slopeCost
	if s.method.SeesClass() {
		kept = (1 + slopeCost) / (1 - s.f)
	}
	return s.total - e + e*(kept+s.noise*s.f)
}

// completed is A, the limit of s²_all.
func (s setting) completed() float64 { return s.total - s.unexplained()*s.f*(1-s.noise) }

func (s setting) exactVariance() float64 {
	if s.f == 0 || !s.method.FitsSlope() {
		return 2 / s.n * s.spread(0)
	}
	df := map[fit.Method]float64{fit.Pooled: 2*s.observed - 3, fit.ClassTerm: 2*s.observed - 4, fit.ByClass: s.observed - 3}[s.method]
	if df <= 0 {
		return math.NaN()
	}
	return 2 / s.n * s.spread(s.f/df)
}

// Predict gives the theory for a built-in statistic. Only eq27 reads alpha.
func Predict(cell *engine.Cell, statistic string, alpha, level float64) Prediction {
	s, ok := newSetting(cell)
	if !ok {
		return None()
	}
	penalty := s.f * s.unexplained()
	var limit float64 // Of (n/2)·V.
	switch statistic {
	case "naive":
		limit = s.completed()
	case "naive_obs", "eq14", "eq16":
		limit = s.total
	case "eq17":
		limit = s.completed() + penalty
	case "eq26":
		limit = s.total + penalty
	case "eq27":
		limit = s.completed() + penalty*(1+alpha/(2*s.observed))
	case "complete_case", "welch":
		return Prediction{2 * s.total / s.observed, 1, level}
	case "two_phase": // Its Δ is that of by-class imputation without noise.
		s.method, s.noise = fit.ByClass, 0
		return Prediction{s.exactVariance(), 1, level}
	case "rubin":
		return Prediction{math.NaN(), 1, level}
	default:
		return None()
	}
	if limit <= 0 {
		return Prediction{s.exactVariance(), math.NaN(), math.NaN()}
	}
	ratio := limit / s.spread(0)
	z := -distuv.UnitNormal.Quantile(level / 2)
	return Prediction{s.exactVariance(), ratio, math.Erfc(z * math.Sqrt(ratio/2))}
}

// Alpha is the α at which eq. 27's variance ratio tends to 1: N for an imputer that sees the class,
// and −n_o for a blind one. It is NaN where the theory doesn't apply or α has no effect.
func Alpha(cell *engine.Cell) float64 {
	s, ok := newSetting(cell)
	switch {
	case !ok || s.f*s.unexplained() == 0:
		return math.NaN()
	case s.method.SeesClass():
		return 2 * s.n
	}
	return -2 * s.observed
}
