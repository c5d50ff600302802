package population

import (
	"fmt"

	"example.com/imputesim/internal/numeric/fit"
)

// Standard is a population as it is simulated: about class 1's means, in units of σ_1.
type Standard struct {
	Classes       [2]StandardClass
	Slope         float64
	Errors        Errors
	RandomClasses bool
	Mechanism     Mechanism
	Strength      float64
	Curvature     float64
	SpareHelpers  int
	SpareSD       float64
}

// StandardClass is a class of a [Standard] population.
type StandardClass struct {
	Class
	HelperMean, SpareMean float64
}

// Standardise changes origin and unit, so that a huge mean or a tiny SD loses no digits.
func (p *Population) Standardise() Standard {
	unit := p.SD(0)
	standard := Standard{
		Slope: p.Slope, Errors: p.Errors, RandomClasses: p.RandomClasses, Mechanism: p.Mechanism,
		Curvature: p.Curvature, SpareHelpers: p.SpareHelpers, SpareSD: 1 / unit,
	}
	if p.Mechanism.Logistic() {
		standard.Strength = p.Strength
	}
	for i, c := range p.Classes {
		standard.Classes[i].Class = Class{
			N: c.N, HelperSD: c.HelperSD / unit, ResidualSD: c.ResidualSD / unit, Missing: c.Missing,
		}
	}
	standard.Classes[1].Mean = -p.Effect() / unit
	standard.Classes[1].HelperMean = p.HelperGap() / unit
	standard.Classes[1].SpareMean = p.SpareShift / unit
	return standard
}

// StandardLine moves a known imputer's line to the origin and unit of [Population.Standardise].
func (p *Population) StandardLine(line fit.KnownLine) fit.KnownLine {
	throughMeans := -p.Effect()/2 - line.Slope*p.HelperGap()/2
	intercept := throughMeans + (line.Intercept - p.OwnLine(line.Slope).Intercept)
	return fit.KnownLine{Slope: line.Slope, Intercept: intercept / p.SD(0), ResidualSD: line.ResidualSD / p.SD(0)}
}

// Identity is the text that keys the population's random streams. Ten digits make populations that
// differ only in origin or unit share their datasets. A new parameter may enter only when it is off its default.
// Spare helpers have a stream of their own, so adding them leaves H and S as they were.
func (s *Standard) Identity() string {
	text := fmt.Sprintf("%s %s %t", s.Errors, s.Mechanism, s.RandomClasses)
	numbers := []float64{s.Slope, s.Strength}
	for _, c := range s.Classes {
		numbers = append(numbers, float64(c.N), c.Mean, c.HelperMean, c.HelperSD, c.ResidualSD, c.Missing)
	}
	if s.Curvature != 0 {
		numbers = append(numbers, s.Curvature)
	}
	for _, x := range numbers {
		if x == 0 {
			x = 0 // Not −0.
		}
		text += fmt.Sprintf(" %.10g", x)
	}
	return text
}
