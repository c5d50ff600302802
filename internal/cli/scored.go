package cli

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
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
	f.elsewhere = f.estimates != nil
	s, err := f.scenarioFlags.load(c, pathOrName)
	switch {
	case err != nil:
		return nil, err
	case f.estimates != nil && s.OfTables():
		return nil, input.Errorf("--estimates scores one feature, and this scenario simulates tables; " +
			"give your program after -- instead")
	case f.estimates != nil && s.Versus != nil:
		c.warn("a file's estimates are not paired, so the differences that versus asks for are NA; " +
			"give the program after -- instead")
	}
	if s.Record != nil {
		return s, f.followRecord(s, pathOrName)
	}
	return s, nil
}

// followRecord sees that a run which is repeated from its record scores what that run did.
func (f *scoredFlags) followRecord(s *scenario.Scenario, path string) error {
	switch {
	case s.Record.HadCommand && f.outside == nil:
		return input.At(path, 0, "that run scored a command, which is never run from a file; "+
			"read its outside_command there, and give it again after --")
	case s.Record.HadEstimates && f.estimates == nil:
		return input.At(path, 0, "that run scored a file of estimates; give it again with --estimates")
	}
	var recorded publish.Scored // The command's seeds follow from its batches.
	hadBatch := outdir.ReadRecord(path, &recorded) && recorded.Batch > 0
	if hadBatch && f.batch == 0 && recorded.Batch != s.Job(engine.Options{}).BlockSizes[0] {
		return f.setBatch(fmt.Sprint(recorded.Batch))
	}
	return nil
}

// newPart is a shard of the run, with nothing done.
func (f *scoredFlags) newPart(s *scenario.Scenario, shard store.Shard, pathOrName string) *store.Part {
	part := store.NewPart(s, shard, f.portableArguments(s, pathOrName), f.outside)
	part.SetBatch(f.batch)
	return part
}

// simulate finishes a run, under a progress bar.
func (c *console) simulate(ctx context.Context, workers int, run study.Run) error {
	run.Warn, run.Advise = func(warning string) { c.warn(warning) }, func(advice string) { c.note("%s", advice) }
	_, left := run.Part.Cost()
	return c.withProgress(workers, left, func(pool engine.Pool) error { return run.Finish(ctx, pool) })
}

// scoreFiles shows only a clock, since a pipe's length is not known.
func (f *scoredFlags) scoreFiles(ctx context.Context, c *console, s *scenario.Scenario) (finishedRun, error) {
	defer c.startProgress("scoring", 0).stop()
	digest := sha256.New()
	result, err := estimates.Score(ctx, s, digest, f.estimates...)
	return finishedRun{Summary: result, scored: publish.Scored{Estimates: fmt.Sprintf("%x", digest.Sum(nil))}}, err
}

// runLine is the run command that gives the same numbers.
func (f *scoredFlags) runLine(c *console, pathOrName string) string {
	var files []string
	for _, path := range f.estimates {
		files = append(files, "--estimates", path)
	}
	return f.command(c, "run", pathOrName, files...)
}
