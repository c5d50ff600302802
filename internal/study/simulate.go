// Package study runs a scenario from start to finish.
//
// A [Simulation] takes it through the engine. A [Resumable] does the same while it keeps a checkpoint or a shard.
// The packages below this one hold the summary, the stored forms, the gate and the bridge to other languages.
package study

import (
	"context"
	"io"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/summary"
)

// Simulation is a scenario, and the program, if any, that is scored beside its statistics.
type Simulation struct {
	Scenario *scenario.Scenario
	Command  child.Command
}

// Simulate runs a whole scenario. If estimatesOut is not nil, it gets estimates.csv.
func Simulate(
	ctx context.Context, pool engine.Pool, s *scenario.Scenario, estimatesOut io.Writer,
) (*summary.Summary, error) {
	return Simulation{Scenario: s}.Run(ctx, pool, estimatesOut)
}

// Run does every replicate. If estimatesOut is not nil, it gets the estimates of the scenario's own statistics.
func (sim Simulation) Run(ctx context.Context, pool engine.Pool, estimatesOut io.Writer) (*summary.Summary, error) {
	trees := make([]measure.Tree, len(sim.Scenario.Cells))
	writer := estimates.NewWriter(estimatesOut, sim.Scenario)
	err := pool.Score(ctx, sim.scoring(estimatesOut != nil), func(block engine.Scored) error {
		trees[block.Cell].Push(block.Node())
		if estimatesOut == nil {
			return nil
		}
		return writer.Write(block)
	})
	if err != nil {
		return nil, err
	}
	return summary.New(sim.Scenario, measure.Totals(trees))
}

func (sim Simulation) scoring(keepOutcomes bool) engine.Scoring {
	scoring := sim.Scenario.Scoring(keepOutcomes)
	if sim.Command != nil {
		scoring.Outside = estimates.NewCommand(sim.Command, sim.Scenario, scoring.Tests).Tally
	}
	return scoring
}
