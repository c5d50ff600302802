package population

import (
	"fmt"

	"example.com/imputesim/internal/numeric/fit"
)

// Standard is a class as it is simulated: about class 1's means, in units of σ_1.
// So a huge mean or a tiny SD loses no digits.
type Standard struct{ Mean, HelperMean, HelperSD, ResidualSD float64 }

// Standard gives a class, counted from 0, in that origin and unit.
func (p *Population) Standard(class int) Standard {
	c, unit := p.Classes[class], p.SD(0)
	standard := Standard{HelperSD: c.HelperSD / unit, ResidualSD: c.ResidualSD / unit}
	if class == 1 {
		standard.Mean, standard.HelperMean = -p.Effect()/unit, p.HelperGap()/unit
	}
	return standard
}

// StandardLine moves a known imputer's line to the origin and unit of [Standard].
func (p *Population) StandardLine(line fit.KnownLine) fit.KnownLine {
	throughMeans := -p.Effect()/2 - line.Slope*p.HelperGap()/2
	intercept := throughMeans + (line.Intercept - p.OwnLine(line.Slope).Intercept)
	return fit.KnownLine{Slope: line.Slope, Intercept: intercept / p.SD(0), ResidualSD: line.ResidualSD / p.SD(0)}
}

// Identity is the text that keys the population's random streams. Ten digits make populations that
// differ only in origin or unit share their datasets. A new parameter may enter only when it is off its default.
// Spare helpers have a stream of their own, so adding them leaves H and S as they were.
func (p *Population) Identity() string {
	numbers := []float64{p.Slope, p.Mechanism.strength(p.Strength)}
	for i, c := range p.Classes {
		s := p.Standard(i)
		numbers = append(numbers, float64(c.N), s.Mean, s.HelperMean, s.HelperSD, s.ResidualSD, c.Missing)
	}
	if p.Curvature != 0 {
		numbers = append(numbers, p.Curvature)
	}
	return identity(fmt.Sprintf("%s %s %t", p.Errors, p.Mechanism, p.RandomClasses), numbers)
}

func identity(text string, numbers []float64) string {
	for _, x := range numbers {
		if x == 0 {
			x = 0 // Not −0.
		}
		text += fmt.Sprintf(" %.10g", x)
	}
	return text
}

// strength is the given one, or 0 for a mechanism that reads none.
func (m Mechanism) strength(given float64) float64 {
	if m.Logistic() {
		return given
	}
	return 0
}
