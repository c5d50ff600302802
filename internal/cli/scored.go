package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/summary"
)

// scoredFlags say what run and check score: the scenario's statistics, a command beside them, or files of estimates.
type scoredFlags struct {
	scenarioFlags
	estimates []string
}

func (f *scoredFlags) add(cmd *cobra.Command) {
	f.scenarioFlags.add(cmd)
	f.addCommand(cmd)
	cmd.Flags().StringArrayVar(&f.estimates, "estimates", nil,
		"score the estimates in this `CSV` in place of simulating; may be repeated")
}

func (f *scoredFlags) load(c *console, pathOrName string) (*scenario.Scenario, error) {
	if f.outside != nil && f.estimates != nil {
		return nil, input.Errorf("give --estimates or a command after --, not both")
	}
	if err := f.outside.Check(); f.outside != nil && err != nil {
		return nil, err
	}
	s, err := f.scenarioFlags.load(c, pathOrName)
	switch {
	case err != nil || s.Record == nil:
		return s, err
	case s.Record.HadCommand && f.outside == nil:
		return nil, input.At(pathOrName, 0, "that run scored a command, which is never run from a file; "+
			"read its outside_command there, and give it again after --")
	case s.Record.HadEstimates && f.estimates == nil:
		return nil, input.At(pathOrName, 0, "that run scored a file of estimates; give it again with --estimates")
	}
	return s, nil
}

// simulate finishes a run, under a progress bar.
func (c *console) simulate(ctx context.Context, workers int, run study.Run) error {
	_, left := run.Part.Cost()
	return c.withProgress(workers, left, func(pool engine.Pool) error { return run.Finish(ctx, pool) })
}

// scoreFiles shows only a clock, since a pipe's length is not known.
func (f *scoredFlags) scoreFiles(ctx context.Context, c *console, s *scenario.Scenario) (*summary.Summary, error) {
	defer c.startProgress("scoring", 0).stop()
	return estimates.Score(ctx, s, f.estimates...)
}

// runLine is the run command that gives the same numbers.
func (f *scoredFlags) runLine(c *console, pathOrName string) string {
	var files []string
	for _, path := range f.estimates {
		files = append(files, "--estimates", path)
	}
	return f.command(c, "run", pathOrName, files...)
}
