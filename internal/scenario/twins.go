package scenario

import (
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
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

// ExactTwins gives the index of each cell's twin: the cell that differs from it only in having μ_2 = μ_1. It is −1
// where the grid has none. Where several match, one with the same μ_1 is preferred.
func (s *Scenario) ExactTwins() []int { return s.twins(false) }

// Twins is [Scenario.ExactTwins] with a fallback. A cell with no exact twin may take a cell under H0 whose helper_shift
// equals its own gap between the helper's class means. That serves scenarios written before helper_effect existed,
// which swept helper_shift in step with mu_2.
func (s *Scenario) Twins() []int { return s.twins(true) }

func (s *Scenario) twins(byGap bool) []int {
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
		shifts := []float64{cell.Population.HelperShift}
		if byGap && cell.Population.HelperLag == 0 {
			shifts = append(shifts, cell.Population.HelperGap())
		}
		for _, shift := range shifts {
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

// warnOfNoTwin tells before the run where adjusted power can't be found.
func (r *reader) warnOfNoTwin() {
	if !r.AdjustPower || r.Loader.AddsTwins {
		return
	}
	twins := r.ExactTwins()
	if count, first := r.countCells(func(c *Cell) bool { return twins[c.Number-1] < 0 }); count > 0 {
		r.warn(r.placeOf("adjust_power"), "adjusted_power will be NA in %s with no twin, first %s. A twin differs "+
			"only in having mu_2 equal to mu_1, so add that value to mu_2",
			table.Plural(count, "cell"), r.CellName(first))
	}
}
