package tune

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// The work of one replicate at one level in each pass, in the units of [engine.Cell.Cost].
const (
	selectionCost  = 1.5
	validationCost = 1.5
)

// Cost is the work of tuning a scenario, in the units of [engine.Cell.Cost].
func Cost(s *scenario.Scenario) (cost float64) {
	for i := range s.Cells {
		cost += cellCost(s, i)
	}
	return cost
}

func cellCost(s *scenario.Scenario, cell int) float64 {
	const passes = 2
	atLevels := float64(s.Replicates) * float64(len(s.Levels)) * (selectionCost + validationCost)
	return passes*s.Cells[cell].Imputing().Cost(s.Replicates) + atLevels
}

// Work words what a tuning would do.
func Work(s *scenario.Scenario) string {
	datasets := table.Plural(int64(len(s.Cells))*s.Replicates, "dataset")
	return table.Wrap(fmt.Sprintf("%s: %s × %s = %s to tune on, and as many again to validate, at %s. %s %s", s.Name,
		table.Plural(len(s.Cells), "cell"), table.Plural(s.Replicates, "replicate"), datasets,
		table.Plural(len(s.Levels), "level"), s.ImputerText(), s.DataBrief()), "  ")
}

// Sizes of the trial that times a tuning.
const (
	trialCells    = 4 // Of each kind.
	trialLevels   = 64
	trialDuration = 30 * time.Millisecond
)

// Forecast is the seconds that one worker would take to tune a scenario. It times a few cells of each imputer.
func Forecast(ctx context.Context, s *scenario.Scenario) (seconds float64, err error) {
	type kind struct {
		sampler engine.Sampler
		imputer string
	}
	kinds := map[kind][]int{}
	for i := range s.Cells {
		k := kind{sampler: s.Cells[i].Sampler}
		if s.Cells[i].Imputing().HoldsRows() {
			k.imputer = s.Cells[i].Imputer.Name
		}
		kinds[k] = append(kinds[k], i)
	}
	trials := max(trialCells/len(kinds), 1)
	for _, cells := range kinds {
		for group := range slices.Chunk(cells, (len(cells)+trials-1)/trials) {
			perCost, err := trial(ctx, s, group[len(group)/2])
			if err != nil {
				return 0, err
			}
			for _, cell := range group {
				seconds += perCost * cellCost(s, cell)
			}
		}
	}
	return seconds, nil
}

// trial measures the seconds that a unit of a cell's cost takes, at levels spread over the scenario's.
func trial(ctx context.Context, s *scenario.Scenario, cell int) (float64, error) {
	small := s.Shrunk(cell)
	small.Levels = nil
	for levels := range slices.Chunk(s.Levels, (len(s.Levels)+trialLevels-1)/trialLevels) {
		small.Levels = append(small.Levels, levels[len(levels)/2])
	}
	timed := func() (time.Duration, error) {
		start := time.Now()
		_, err := Run(ctx, engine.Pool{Workers: 1}, small)
		return time.Since(start), err
	}
	for small.Replicates = 1; ; small.Replicates = min(4*small.Replicates, s.Replicates) {
		elapsed, err := study.LongAgain(timed, trialDuration)
		if err != nil || elapsed > trialDuration || small.Replicates == s.Replicates {
			return elapsed.Seconds() / Cost(small), err
		}
	}
}
