package tune

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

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
func Cost(s *scenario.Scenario) float64 { return float64(s.Replicates) * floats.Sum(costs(s)) }

// costs gives the work of one replicate of each cell.
func costs(s *scenario.Scenario) (each []float64) {
	const passes = 2
	atLevels := float64(len(s.Levels)) * (selectionCost + validationCost)
	for i := range s.Cells {
		each = append(each, passes*s.Cells[i].Imputing().Cost(1)+atLevels)
	}
	return each
}

// Work words what a tuning would do.
func Work(s *scenario.Scenario) string {
	datasets := table.Plural(int64(len(s.Cells))*s.Replicates, "dataset")
	return table.Wrap(fmt.Sprintf("%s: %s × %s = %s to tune on, and as many again to validate, at %s. %s %s", s.Name,
		table.Plural(len(s.Cells), "cell"), table.Plural(s.Replicates, "replicate"), datasets,
		table.Plural(len(s.Levels), "level"), s.ImputerText(), s.DataBrief()), "  ")
}

// trialLevels is the most levels at which a tuning is timed.
const trialLevels = 64

// Forecast is the seconds that one worker would take to tune a scenario. It is timed at levels spread over the
// scenario's, and scaled up to all of them.
func Forecast(ctx context.Context, s *scenario.Scenario) (float64, error) {
	trial := *s
	trial.Levels = nil
	for levels := range slices.Chunk(s.Levels, (len(s.Levels)+trialLevels-1)/trialLevels) {
		trial.Levels = append(trial.Levels, levels[len(levels)/2])
	}
	tune := func(ctx context.Context, pool engine.Pool, s *scenario.Scenario) error {
		_, err := Run(ctx, pool, s)
		return err
	}
	seconds, err := study.Work{Costs: costs, Do: tune}.Forecast(ctx, &trial)
	return seconds * Cost(s) / Cost(&trial), err
}
