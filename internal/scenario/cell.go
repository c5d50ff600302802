package scenario

import (
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// Cell is one point of the grid. Its methods answer what a summary or a figure needs to know of its data.
type Cell struct {
	engine.Cell
	Imputation *method.Imputer
	Settings   method.Settings // A known line is in the user's units here.

	// A cell of a table scenario has these, in place of a Population.
	Table       population.Table
	MinObserved float64
	// repeatsTables says that another cell has the same tables and stands for this one. repeatsTests says that one also
	// has the same settings for the tests. See [Scenario.Repeats].
	repeatsTables, repeatsTests bool

	helperEffect float64 // Kept as typed: the population holds 1 − helperEffect, which may round.
	parameters   []Value
}

func (c *Cell) ofTables() bool { return c.Table.Features > 0 }

// Null reports whether the measure that is judged in the cell is an error rate, and not power.
func (c *Cell) Null() bool { return c.ofTables() || c.Population.Effect() == 0 }

// Unit is the size, in the user's units, of the unit in which the cell is simulated and tallied: class 1's SD.
// A table is simulated in the user's units.
func (c *Cell) Unit() float64 {
	if c.ofTables() {
		return 1
	}
	return c.Population.SD(0)
}

// Target is what the cell's tallies are measured against at a level.
func (c *Cell) Target(level float64) measure.Target {
	return measure.Target{Level: level, Effect: c.Population.Effect() / c.Unit(), Unit: c.Unit()}
}

// Rows is the number of rows in a replicate, over both classes.
func (c *Cell) Rows() int {
	if c.ofTables() {
		return c.Table.Rows()
	}
	return c.Population.Size()
}

// Helpers is the number of complete features in a replicate.
func (c *Cell) Helpers() int { return c.Population.Helpers() }

// addsNoise reports whether the cell's imputer adds normal noise to a fitted value.
func (c *Cell) addsNoise() bool { return c.Settings.Noise && c.Imputation.Takes(method.Noise) }

// AutoAlpha is the α that the formula gives every dataset of the cell, or NaN where it gives no one value.
func (c *Cell) AutoAlpha() float64 {
	if !c.Population.HasFixedCounts() || c.Imputation.HasForeignFit() {
		return math.NaN()
	}
	observed, missing := c.Population.ExpectedCounts()
	return fit.AutoAlpha(c.Imputation.Fit, c.addsNoise(), observed, missing)
}

// Theory is the cell's setting for the formulas, with its imputer's linear counterpart. It may not apply.
func (c *Cell) Theory() (setting theory.Setting, applies bool) {
	imputer := fit.Imputer{Method: c.Imputation.Fit, Noise: c.Settings.Noise, KnownLine: c.Settings.Line}
	return theory.NewSetting(&c.Population, imputer)
}

// Predict is what theory says of a series in the cell at a level, or [theory.None].
func (c *Cell) Predict(series Series, level float64) theory.Prediction {
	statistic := series.Method
	setting, applies := c.Theory()
	if c.ofTables() || !applies || statistic.Theory == nil || statistic.UsesImputer() && !c.Imputation.Linear {
		return theory.None()
	}
	return statistic.Theory(setting, series.AlphaIn(c), level)
}

// Unreliable reports whether a run of that many replicates may meet a slope fitted on so few rows that the
// statistic's fragile measures have no finite mean or SE.
func (c *Cell) Unreliable(statistic *method.Statistic, replicates int64) bool {
	return !c.ofTables() && theory.UnreliableRatio(&c.Population, statistic.FitAfter(c.Imputation), replicates)
}
