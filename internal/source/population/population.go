// Package population describes where datasets come from: two classes, and the rule that makes gaps.
//
// In class T, H = μ_HT + σ_HT·z and S = μ_T + a·(H − μ_HT) + σ_εT·e. Part of e may be a bend in z,
// and spare helpers may stand beside H. Only S goes missing. A [Table] is a population of many features instead.
package population

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/fit"
)

// Errors is the law of z and e.
type Errors string

// The laws, each standardised.
const (
	Normal      Errors = "normal"
	T5          Errors = "t5"
	Exponential Errors = "exponential"
	Uniform     Errors = "uniform"
	Lognormal   Errors = "lognormal"
)

// Laws lists every law of the errors.
var Laws = []Errors{Normal, T5, Exponential, Uniform, Lognormal}

// Shape is the law's skewness γ and kurtosis κ.
func (e Errors) Shape() (skewness, kurtosis float64) {
	switch e {
	case T5:
		return 0, 9
	case Exponential:
		return 2, 9
	case Uniform:
		return 0, 1.8
	case Lognormal:
		const e = math.E
		return (e + 2) * math.Sqrt(e-1), e*e*e*e + 2*e*e*e + 3*e*e - 3
	default:
		return 0, 3
	}
}

// Mechanism is the rule that makes S missing.
type Mechanism string

// The mechanisms.
const (
	MCAR           Mechanism = "mcar"
	MCARBernoulli  Mechanism = "mcar-bernoulli"
	MAR            Mechanism = "mar"
	MNAR           Mechanism = "mnar"
	DetectionLimit Mechanism = "detection-limit"
)

// Mechanisms lists every mechanism.
var Mechanisms = []Mechanism{MCAR, MCARBernoulli, MAR, MNAR, DetectionLimit}

// Selective reports whether a row's values decide its chance of a gap.
func (m Mechanism) Selective() bool { return m.Logistic() || m == DetectionLimit }

// Logistic reports whether that chance is a logistic function, with a strength.
func (m Mechanism) Logistic() bool { return m == MAR || m == MNAR }

// Class is one class's parameters.
type Class struct {
	N                                   int
	Mean, HelperSD, ResidualSD, Missing float64
}

// Population is a fully resolved population, in the user's units.
type Population struct {
	Classes                        [2]Class
	Slope, HelperBase, HelperShift float64 // a, mu_h and helper_shift.
	// HelperLag is the share of the effect that the helper doesn't carry, which is 1 − helper_effect.
	HelperLag     float64
	Errors        Errors
	RandomClasses bool
	Mechanism     Mechanism
	Strength      float64
	Curvature     float64 // The share of σ²_ε that is a bend in H.
	// Spare helpers say nothing of S. They have SD 1, and the mean SpareShift in class 2.
	SpareHelpers int
	SpareShift   float64
}

// Helpers is p: H and the spare helpers.
func (p *Population) Helpers() int { return 1 + p.SpareHelpers }

// SD is σ of a class, counted from 0.
func (p *Population) SD(class int) float64 {
	return math.Hypot(p.Slope*p.Classes[class].HelperSD, p.Classes[class].ResidualSD)
}

// Correlation is the size of the correlation of S and H within a class.
func (p *Population) Correlation(class int) float64 {
	return math.Abs(p.Slope) * p.Classes[class].HelperSD / p.SD(class)
}

// Size is N, the rows of both classes.
func (p *Population) Size() int { return p.Classes[0].N + p.Classes[1].N }

// Effect is μ_1 − μ_2, which is 0 under H0.
func (p *Population) Effect() float64 { return p.Classes[0].Mean - p.Classes[1].Mean }

// HelperMean is μ_H1.
func (p *Population) HelperMean() float64 {
	if p.Slope == 0 {
		return p.HelperBase
	}
	return p.Classes[0].Mean/p.Slope + p.HelperBase
}

// HelperGap is μ_H2 − μ_H1, computed without either, since they may be huge.
func (p *Population) HelperGap() float64 {
	if p.Slope == 0 {
		return p.HelperShift
	}
	return p.HelperShift - (1-p.HelperLag)*p.Effect()/p.Slope
}

// offLine is how far μ_H2 is from where it would be if one line held in both classes.
func (p *Population) offLine() float64 {
	if p.Slope == 0 {
		return p.HelperShift
	}
	return p.HelperShift + p.HelperLag*p.Effect()/p.Slope
}

// Gaps is how many of n rows the mcar mechanism removes. The small term keeps 0.29 of 100 at 29.
func Gaps(fraction float64, n int) int { return int(fraction*float64(n) + 0.5 + 1e-9) }

// ExpectedObserved is the mean count of observed rows in a class. Under selection it assumes normal errors.
func (p *Population) ExpectedObserved(class int) float64 {
	c := p.Classes[class]
	switch p.Mechanism {
	case MCAR:
		return float64(c.N - Gaps(c.Missing, c.N))
	case DetectionLimit:
		limit := p.SD(0)*distuv.UnitNormal.Quantile(c.Missing) + p.Classes[0].Mean - c.Mean
		return float64(c.N) * distuv.UnitNormal.Survival(limit/p.SD(class))
	default:
		return float64(c.N) * (1 - c.Missing)
	}
}

// ExpectedCounts are the mean counts of observed and of missing rows, by class.
func (p *Population) ExpectedCounts() (observed, missing [2]float64) {
	for class, c := range p.Classes {
		observed[class] = p.ExpectedObserved(class)
		missing[class] = float64(c.N) - observed[class]
	}
	return observed, missing
}

// HasFixedCounts reports whether every dataset has the expected counts.
func (p *Population) HasFixedCounts() bool { return p.Mechanism == MCAR && !p.RandomClasses }

// IsLinearNormal reports whether S and one helper are jointly normal.
func (p *Population) IsLinearNormal() bool {
	return p.Errors == Normal && p.Curvature == 0 && p.SpareHelpers == 0
}

// HasExactMoments reports whether the moments sampler knows the law of this population's moments.
func (p *Population) HasExactMoments() bool { return p.IsLinearNormal() && !p.Mechanism.Selective() }

// OwnLine is the default line of the known imputer with a given slope: it passes through the mean of the class means.
func (p *Population) OwnLine(slope float64) fit.KnownLine {
	one, two := p.Classes[0], p.Classes[1]
	intercept := (one.Mean + two.Mean) / 2
	if p.Slope != 0 { // Taking the ratio first makes the true slope cancel exactly.
		intercept *= 1 - slope/p.Slope
	}
	intercept -= slope * (p.HelperBase + p.offLine()/2)
	if math.Abs(intercept) <= p.InterceptRounding(slope) {
		intercept = 0
	}
	return fit.KnownLine{
		Slope:      slope,
		Intercept:  intercept,
		ResidualSD: math.Sqrt((one.ResidualSD*one.ResidualSD + two.ResidualSD*two.ResidualSD) / 2),
	}
}

// InterceptRounding bounds what rounding leaves of [Population.OwnLine]'s intercept where its terms cancel.
// CPUs differ in what they leave.
func (p *Population) InterceptRounding(slope float64) float64 {
	const fewRoundings = 1e-15
	terms := math.Abs(slope*p.HelperBase) + math.Abs(slope*p.offLine())
	if slope != p.Slope {
		terms += math.Abs(p.Classes[0].Mean) + math.Abs(p.Classes[1].Mean)
	}
	return fewRoundings * terms
}
