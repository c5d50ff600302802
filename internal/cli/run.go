package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// saveInterval is a variable so that tests can kill a run between many saves.
var saveInterval = study.SaveInterval

type runner struct {
	*console
	scoredFlags
	workFlags
	shard         string
	saveEstimates bool
}

func runCommand(c *console) *cobra.Command {
	r := &runner{console: c}
	cmd := &cobra.Command{
		Use:   "run SCENARIO [-- COMMAND…]",
		Short: "Simulate a scenario, and write its table, figures and report",
		Long: `Simulate a scenario: a YAML file, the name of a built-in one, or the run.json of
a run to repeat. It prints a short table, and writes summary.csv, figures,
report.html and run.json.

A command after -- is scored beside the scenario's statistics. It reads a batch
of datasets on standard input, and prints an estimate for each.

A run saves its progress. After Ctrl-C or a crash, the same command resumes.`,
		Example: `  imputesim run mine.yaml
  imputesim run missing-fraction --set 'n=[20, 50]' --replicates 1e6
  imputesim run mine.yaml --shard 3/8 --out parts
  imputesim run mine.yaml -- Rscript mine.R
  imputesim run results/mine/run.json`,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args[0]) },
	}
	r.scoredFlags.add(cmd)
	r.workFlags.add(cmd, outUsage)
	cmd.Flags().StringVar(&r.shard, "shard", "", "do only part `I/N`, counted from 1; merge joins the parts")
	cmd.Flags().BoolVar(&r.saveEstimates, "save-estimates", false, "also write estimates.csv; such a run can't resume")
	cmd.MarkFlagsMutuallyExclusive("shard", "estimates", "save-estimates")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "estimates")
	return cmd
}

func (r *runner) run(ctx context.Context, pathOrName string) error {
	s, err := r.load(r.console, pathOrName)
	if err != nil {
		return err
	}
	if r.saveEstimates && r.outside != nil {
		return input.Errorf("--save-estimates can't keep a command's estimates; pipe %s into the command for those",
			shell.Join(r.program, "dataset"))
	}
	shard, names := store.Whole, publish.Run
	if r.shard != "" {
		if shard, err = store.ParseShard(r.shard); err != nil {
			return err
		}
		names = publish.Names{Record: shard.File()} // Shards run side by side, each under a lock of its own.
	}
	if r.dryRun {
		return r.forecast(ctx, r.console, s, 1/float64(shard.Of))
	}
	out, err := r.open(r.console, r.folder(s), names, r.runLine(r.console, pathOrName))
	if err != nil {
		return err
	}
	defer out.Close()

	var result *summary.Summary
	switch {
	case r.estimates != nil:
		result, err = r.scoreFiles(ctx, r.console, s)
	case r.saveEstimates:
		result, err = r.simulateWithEstimates(ctx, s, out)
	default:
		return r.resumable(ctx, s, pathOrName, shard, out)
	}
	if err != nil {
		return err
	}
	return r.publish(ctx, out, result, r.outside)
}

func (r *runner) simulateWithEstimates(
	ctx context.Context, s *scenario.Scenario, out *publish.Output,
) (result *summary.Summary, err error) {
	if checkpoint := filepath.Join(out.Dir.Path, store.CheckpointFile); exists(checkpoint) {
		r.warn("--save-estimates can't resume, so this run starts afresh and leaves " + checkpoint + " as it is")
	}
	err = r.withProgress(r.workers, s.Cost(), func(pool engine.Pool) error {
		return out.Dir.Stage(ctx, "estimates.csv", func(w io.Writer) error {
			result, err = study.Simulate(ctx, pool, s, w)
			return err
		})
	})
	return result, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// resumable runs a shard, or a whole run, from wherever its file left off.
func (r *runner) resumable(
	ctx context.Context, s *scenario.Scenario, pathOrName string, shard store.Shard, out *publish.Output,
) error {
	defer interrupt.Hold()() // A signal waits for the last save.
	askedStream := s.Stream
	run, err := r.resume(ctx, s, pathOrName, shard, out.Dir)
	if err != nil {
		return err
	}
	if s.Stream != askedStream { // The command that the record and the report give must repeat these numbers.
		out.Origin.Command = r.command(r.console, "run", pathOrName, "--set", "stream="+strconv.Itoa(s.Stream))
	}
	_, left := run.Part.Cost()
	err = r.withProgress(r.workers, left, func(pool engine.Pool) error { return run.Finish(ctx, pool) })
	switch {
	case err != nil:
	case r.shard != "":
		if err := run.Save(ctx); err != nil {
			return err
		}
		r.note("Wrote %s. When every part is done: %s", run.Path(), shell.Join(r.program, "merge", out.Dir.Path))
		return nil
	default:
		if err = r.publishFinished(ctx, out, run); err == nil {
			return run.Discard()
		}
	}
	r.saveProgress(ctx, run)
	return err
}

func (r *runner) resume(
	ctx context.Context, s *scenario.Scenario, pathOrName string, shard store.Shard, dir *outdir.Dir,
) (study.Resumable, error) {
	run := study.Resumable{Simulation: r.simulation(s), Dir: dir, File: store.CheckpointFile, Interval: saveInterval}
	if r.shard != "" {
		run.File = shard.File()
	}
	arguments, err := r.portableArguments(s, pathOrName)
	if err != nil {
		return run, err
	}
	run.Part = store.NewPart(s, shard, arguments, r.outside)
	if old := filepath.Join(dir.Path, "estimates.csv"); exists(old) {
		r.warn(old + " is from an earlier run, and stays as it is")
	}
	warnings, err := run.Part.Resume(ctx, run.Path())
	if err != nil {
		return run, err
	}
	r.warn(warnings...)
	if done, _ := run.Part.Cost(); done > 0 {
		r.say("resuming from " + run.Path() + ", " + run.Part.Progress())
	}
	return run, nil
}

func (r *runner) publishFinished(ctx context.Context, out *publish.Output, run study.Resumable) error {
	result, err := run.Summary()
	if err != nil {
		return err
	}
	return r.publish(ctx, out, result, r.outside)
}

// saveProgress keeps what a run that failed or was stopped has done.
func (r *runner) saveProgress(ctx context.Context, run study.Resumable) {
	if done, _ := run.Part.Cost(); done == 0 {
		return
	}
	if err := run.Save(ctx); err != nil {
		r.warn("the latest progress could not be saved: " + err.Error())
		return
	}
	r.say("saved progress, " + run.Part.Progress() + "; the same command resumes")
}
