package sim

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/population"
)

// Design is a population, the rule that makes its gaps, and the imputer that fills them.
// In class T, with z and e independent and standardised,
//
//	H = μ_HT + HelperSD·z        S = Mean + Slope·(H − μ_HT) + ResidualSD·e
//
// where μ_HT is Mean/Slope (or 0 with no slope), plus HelperShift in class 2. Start from [DefaultDesign].
type Design struct {
	Classes       [2]Class
	Slope         float64
	HelperShift   float64
	Errors        Errors
	RandomClasses bool // Draw each row's class, in place of fixed sizes.
	Mechanism     Mechanism
	Strength      float64 // Under MAR and MNAR, the rise in the log odds of a gap for one SD.
	Imputer       estimator.Imputer
}

// Class is one class's parameters. H0 is that the two means are equal.
type Class struct {
	N                    int
	Mean                 float64
	HelperSD, ResidualSD float64
	Missing              float64 // The fraction of S that is missing.
}

// Errors is the law of z and e.
type Errors string

// The laws of the errors.
const (
	Normal      Errors = "normal"
	T5          Errors = "t5"
	Exponential Errors = "exponential"
	Uniform     Errors = "uniform"
	Lognormal   Errors = "lognormal"
)

// Mechanism is the rule that makes S missing.
type Mechanism string

// The mechanisms.
const (
	MCAR           Mechanism = "mcar"            // An exact count of each class.
	MCARBernoulli  Mechanism = "mcar-bernoulli"  // Each row with the same chance.
	MAR            Mechanism = "mar"             // The chance depends on H.
	MNAR           Mechanism = "mnar"            // The chance depends on S.
	DetectionLimit Mechanism = "detection-limit" // The lowest values of S.
)

// DefaultDesign is that of an empty scenario file: 100 rows a class under H0, σ = 1, correlation 0.8,
// 30% missing completely at random, and pooled imputation with noise.
func DefaultDesign() Design {
	class := Class{N: 100, HelperSD: 0.8, ResidualSD: 0.6, Missing: 0.3}
	return Design{
		Classes: [2]Class{class, class}, Slope: 1, Errors: Normal, Mechanism: MCAR, Strength: 1,
		Imputer: estimator.Imputer{Method: estimator.Pooled, Noise: true},
	}
}

func (d *Design) cell(drawRows bool) (*scenario.Cell, error) {
	cell := &scenario.Cell{
		Cell: engine.Cell{Number: 1, Sampler: engine.Rows, Stream: 1, Needs: estimator.Moments},
	}
	cell.Population = population.Population{
		Classes: [2]population.Class{population.Class(d.Classes[0]), population.Class(d.Classes[1])},
		Slope:   d.Slope, HelperShift: d.HelperShift, Errors: population.Errors(d.Errors),
		RandomClasses: d.RandomClasses, Mechanism: population.Mechanism(d.Mechanism), Strength: d.Strength,
	}
	err := cell.Population.Check()
	if err != nil {
		return nil, err
	}
	if cell.Population.HasExactMoments() && !drawRows {
		cell.Sampler = engine.Moments
	}
	imputer, line := d.Imputer, cell.Population.OwnLine(d.Slope)
	if imputer.Line != nil {
		line = fit.KnownLine(*imputer.Line)
	}
	if imputer.Method == estimator.Known {
		imputer.Line = new(estimator.Line(cell.Population.StandardLine(line)))
	}
	cell.Imputer, err = estimator.Linear(imputer) // It also checks the Line.
	cell.Imputation = method.Standard.Imputer(cell.Imputer.Name)
	return cell, err
}
