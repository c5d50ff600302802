// Package population describes where datasets come from: two classes, and the rule that makes gaps.
//
// In class T, H = μ_HT + σ_HT·z and S = μ_T + a·(H − μ_HT) + σ_εT·e.
package population

import (
	"math"

	"example.com/imputesim/internal/method/fit"
)

// Errors is the law of z and e.
type Errors string

// The laws, each standardised.
const (
	Normal      Errors = "normal"
	T5          Errors = "t5"
	Exponential Errors = "exponential"
	Uniform     Errors = "uniform"
)

// Laws lists every law of the errors.
var Laws = []Errors{Normal, T5, Exponential, Uniform}

// Mechanism is the rule that makes S missing.
type Mechanism string

// The mechanisms.
const (
	MCAR          Mechanism = "mcar"
	MCARBernoulli Mechanism = "mcar-bernoulli"
	MAR           Mechanism = "mar"
	MNAR          Mechanism = "mnar"
)

// Mechanisms lists every mechanism.
var Mechanisms = []Mechanism{MCAR, MCARBernoulli, MAR, MNAR}

// Selective reports whether a row's values decide its chance of a gap.
func (m Mechanism) Selective() bool { return m == MAR || m == MNAR }

// Class is one class's parameters.
type Class struct {
	N                                   int
	Mean, HelperSD, ResidualSD, Missing float64
}

// Population is a fully resolved population, in the user's units.
type Population struct {
	Classes                        [2]Class
	Slope, HelperBase, HelperShift float64 // a, mu_h and helper_shift.
	Errors                         Errors
	RandomClasses                  bool
	Mechanism                      Mechanism
	Strength                       float64
}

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
	return p.HelperShift - p.Effect()/p.Slope
}

// Gaps is how many of n rows the mcar mechanism removes. The small term keeps 0.29 of 100 at 29.
func Gaps(fraction float64, n int) int { return int(fraction*float64(n) + 0.5 + 1e-9) }

// ExpectedObserved is the mean count of observed rows in a class.
func (p *Population) ExpectedObserved(class int) float64 {
	c := p.Classes[class]
	if p.Mechanism == MCAR {
		return float64(c.N - Gaps(c.Missing, c.N))
	}
	return float64(c.N) * (1 - c.Missing)
}

// HasExactMoments reports whether the moments sampler knows the law of this population's moments.
func (p *Population) HasExactMoments() bool { return p.Errors == Normal && !p.Mechanism.Selective() }

// OwnLine is the default line of the known imputer with a given slope: it passes through the mean of the class means.
func (p *Population) OwnLine(slope float64) fit.KnownLine {
	one, two := p.Classes[0], p.Classes[1]
	intercept := (one.Mean + two.Mean) / 2
	if p.Slope != 0 { // Taking the ratio first makes the true slope cancel exactly.
		intercept *= 1 - slope/p.Slope
	}
	return fit.KnownLine{
		Slope:      slope,
		Intercept:  intercept - slope*(p.HelperBase+p.HelperShift/2),
		ResidualSD: math.Sqrt((one.ResidualSD*one.ResidualSD + two.ResidualSD*two.ResidualSD) / 2),
	}
}
