package summary

import (
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/population"
)

// Holding says whether a rate under H1 may be called power: whether the test holds its level under H0.
type Holding int

// The answers.
const (
	Unknown Holding = iota // The grid has no matching cell under H0, or too few replicates to tell.
	Holds
	Fails
)

// String is the value of the holds_level column.
func (h Holding) String() string { return [...]string{"NA", "true", "false"}[h] }

// holdsLevel judges the row under H0 that matches one under H1. A conservative test holds its level.
func (s *Summary) holdsLevel(cell, series, level int) (Holding, measure.Verdict) {
	s.nullOnce.Do(func() { s.null = nullCells(s.Scenario) })
	if s.null[cell] < 0 {
		return Unknown, ""
	}
	null := s.measures(s.null[cell], series, level)
	_, highest := measure.BradleyBand(s.Levels[level])
	enough := float64(null.Defined())*s.Levels[level] >= measure.MinExpectedRejections
	switch {
	case null.Verdict == measure.Liberal:
		return Fails, null.Verdict
	case enough && null.Rejection.Value <= highest:
		return Holds, null.Verdict
	}
	return Unknown, null.Verdict
}

// allButMeans is what a cell under H1 shares with its match under H0.
type allButMeans struct {
	population population.Population
	imputation *method.Imputer
	settings   method.Settings
	sampler    engine.Sampler
}

// nullCells finds each cell's match under H0, or −1. It has the same helper shift or, failing that, the same gap
// between the helper's means. Where several match, one with the same μ_1 is preferred.
func nullCells(s *scenario.Scenario) []int {
	shared := func(cell *scenario.Cell, shift float64, sameMean bool) allButMeans {
		key := allButMeans{cell.Population, cell.Imputation, cell.Settings, cell.Sampler}
		key.population.HelperShift = float64(float32(shift)) // A gap is derived, so its last digits are rounding.
		key.population.Classes[1].Mean = 0
		if !sameMean {
			key.population.Classes[0].Mean = math.Inf(1)
		}
		if !s.Sets("known_b") { // The default follows the means.
			key.settings.Line.Intercept = 0
		}
		return key
	}
	underH0 := map[allButMeans]int{}
	for i := len(s.Cells) - 1; i >= 0; i-- {
		if cell := &s.Cells[i]; cell.Population.Effect() == 0 {
			underH0[shared(cell, cell.Population.HelperShift, true)] = i
			underH0[shared(cell, cell.Population.HelperShift, false)] = i
		}
	}
	match := func(cell *scenario.Cell) int {
		for _, shift := range []float64{cell.Population.HelperShift, cell.Population.HelperGap()} {
			for _, sameMean := range []bool{true, false} {
				if null, found := underH0[shared(cell, shift, sameMean)]; found {
					return null
				}
			}
		}
		return -1
	}
	matches := make([]int, len(s.Cells))
	for i := range matches {
		matches[i] = match(&s.Cells[i])
	}
	return matches
}
