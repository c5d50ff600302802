package cli

import (
	"crypto/sha256"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// This file has what run and check share. They score the scenario's statistics, a command beside them, or files of
// estimates.

// addScored adds the flags that run and check have in common.
func (a *app) addScored(cmd *cobra.Command, outUsage string) {
	a.addScenarioAndCommand(cmd)
	a.addOutput(cmd, outUsage)
	a.addDryRun(cmd)
	cmd.Flags().StringArrayVar(&a.estimates, "estimates", nil,
		"score the estimates in this `CSV` in place of simulating; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "estimates")
}

func (a *app) loadScored() (*scenario.Scenario, error) {
	if a.outside != nil && a.estimates != nil {
		return nil, input.Errorf("give --estimates or a command after --, not both")
	}
	if err := a.outside.Check(); a.outside != nil && err != nil {
		return nil, err
	}
	s, err := a.load(scenario.Loader{Elsewhere: a.estimates != nil})
	switch {
	case err != nil:
		return nil, err
	case a.estimates != nil && s.OfTables():
		return nil, input.Errorf("--estimates scores one feature, and this scenario simulates tables; " +
			"give your program after -- instead")
	case a.estimates != nil && s.Versus != nil:
		a.warn("a file's estimates are not paired, so the differences that versus asks for are NA; " +
			"give the program after -- instead")
	}
	if s.Record != nil {
		return s, a.followRecord(s)
	}
	return s, nil
}

// followRecord sees that a run which is repeated from its record scores what that run did.
func (a *app) followRecord(s *scenario.Scenario) error {
	switch {
	case s.Record.HadCommand && a.outside == nil:
		return input.At(a.operand, 0, "that run scored a command, which is never run from a file; "+
			"read its outside_command there, and give it again after --")
	case s.Record.HadEstimates && a.estimates == nil:
		return input.At(a.operand, 0, "that run scored a file of estimates; give it again with --estimates")
	}
	var recorded publish.Scored // The command's seeds follow from its batches.
	hadBatch := outdir.ReadRecord(a.operand, &recorded) && recorded.Batch > 0
	if hadBatch && a.batch == 0 && recorded.Batch != s.Job(engine.Options{}).BlockSizes[0] {
		batch := givenFlag{a.cmd.Flag("batch"), fmt.Sprint(recorded.Batch)}
		a.given = append(a.given, batch)
		if err := batch.Value.Set(batch.text); err != nil {
			return input.At(a.operand, 0, "batch: %v", err)
		}
	}
	return nil
}

// runLine is the run command that gives the same numbers.
func (a *app) runLine() string { return a.scenarioLine("run", a.typed("estimates")...) }

// newPart is a shard of the run, with nothing done.
func (a *app) newPart(s *scenario.Scenario, shard store.Shard) *store.Part {
	part := store.NewPart(s, shard, a.portableArguments(s), a.outside)
	part.SetBatch(a.batch)
	return part
}

// simulate finishes a run, under a progress bar.
func (a *app) simulate(run study.Run) error {
	run.Warn, run.Advise = func(warning string) { a.warn(warning) }, func(advice string) { a.note("%s", advice) }
	_, left := run.Part.Cost()
	return run.Finish(a.ctx, a.pool("simulating", left))
}

// finishedRun is a run's results, with where they came from.
type finishedRun struct {
	*summary.Summary
	scored publish.Scored
	part   *store.Part // Nil where files of estimates were scored.
}

// scoreFiles shows only a clock, since a pipe's length is not known.
func (a *app) scoreFiles(s *scenario.Scenario) (finishedRun, error) {
	a.startProgress("scoring", 0)
	digest := sha256.New()
	result, err := estimates.Score(a.ctx, s, digest, a.estimates...)
	return finishedRun{Summary: result, scored: publish.Scored{Estimates: fmt.Sprintf("%x", digest.Sum(nil))}}, err
}

// finishedPart totals a run that is finished and not split.
func finishedPart(part *store.Part) (finishedRun, error) {
	result, err := part.Summary()
	scored := publish.Scored{Command: part.Command(), Batch: part.Batch(), Warnings: part.Caveats()}
	return finishedRun{result, scored, part}, err
}

func (a *app) stageRun(out *publish.Output, run finishedRun) error {
	a.startProgress("writing", 0) // A large grid's figures take seconds.
	if run.part != nil {
		if err := out.Dir.Stage(a.ctx, store.TalliesFile, run.part.WriteFinished); err != nil {
			return err
		}
	}
	_, err := out.StageRun(a.ctx, run.Summary, &run.scored)
	return err
}

func (a *app) publishPart(out *publish.Output, part *store.Part) error {
	run, err := finishedPart(part)
	if err != nil {
		return err
	}
	return a.publish(out, run)
}

// publish writes a finished run, and prints its table.
func (a *app) publish(out *publish.Output, run finishedRun) error {
	var printed string
	var cautions []string
	err := interrupt.Abandon(a.ctx, func() error { // A run holds a signal back for its last save, which must not wait.
		printed, cautions = run.Terminal(out.Path(out.Table)), run.Cautions()
		return nil
	})
	if err != nil {
		return err
	}
	if err := a.stageRun(out, run); err != nil {
		return err
	}
	return a.deliver(out, printed, cautions...)
}
