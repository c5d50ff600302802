package scenario

import (
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/source/population"
)

// allButMeans is what a cell under H1 shares with its twin under H0.
type allButMeans struct {
	population population.Population
	imputation *method.Imputer
	settings   method.Settings
	sampler    engine.Sampler
}

// Twins gives the index of each cell's match under H0, or −1. A twin has the same helper shift or, failing that,
// the same gap between the helper's means. Where several match, one with the same μ_1 is preferred.
func (s *Scenario) Twins() []int {
	shared := func(cell *Cell, shift float64, sameMean bool) allButMeans {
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
		if cell := &s.Cells[i]; cell.Null() {
			underH0[shared(cell, cell.Population.HelperShift, true)] = i
			underH0[shared(cell, cell.Population.HelperShift, false)] = i
		}
	}
	match := func(cell *Cell) int {
		for _, shift := range []float64{cell.Population.HelperShift, cell.Population.HelperGap()} {
			for _, sameMean := range []bool{true, false} {
				if twin, found := underH0[shared(cell, shift, sameMean)]; found {
					return twin
				}
			}
		}
		return -1
	}
	twins := make([]int, len(s.Cells))
	for i := range twins {
		twins[i] = match(&s.Cells[i])
	}
	return twins
}
