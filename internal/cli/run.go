package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

// saveInterval is a variable so that tests can kill a run between many saves.
var saveInterval = study.SaveInterval

const estimatesFile = "estimates.csv"

type runner struct {
	*app
	shard         string
	saveEstimates bool
}

func runCommand(a *app) *cobra.Command {
	r := &runner{app: a}
	cmd := &cobra.Command{
		Use:   "run SCENARIO [-- COMMAND…]",
		Short: "Simulate a scenario, and write its table, figures and report",
		Long: `Simulate a scenario: a YAML file, the name of a built-in one, or the run.json of
a run to repeat. It prints a short table, and writes summary.csv, figures,
report.html and run.json.

A command after -- is scored beside the scenario's statistics. It reads a batch
of datasets on standard input, and prints an estimate for each. In a scenario of
tables it reads one table, and prints it completed, or prints feature,p.

A run saves its progress. After Ctrl-C or a crash, the same command resumes.
With more --replicates, a run into the same folder goes on from the finished one.`,
		Example: `  imputesim run mine.yaml
  imputesim run missing-fraction --set 'n=[20, 50]' --replicates 1e6
  imputesim run mine.yaml --shard 3/8 --out parts
  imputesim run mine.yaml -- Rscript mine.R
  imputesim run results/mine/run.json`,
		RunE: does(r.run),
	}
	r.addScored(cmd, outUsage)
	cmd.Flags().StringVar(&r.shard, "shard", "", "do only part `I/N`, counted from 1; merge joins the parts")
	cmd.Flags().BoolVar(&r.saveEstimates, "save-estimates", false, "also write estimates.csv; such a run can't resume")
	cmd.MarkFlagsMutuallyExclusive("shard", "estimates", "save-estimates")
	return cmd
}

func (r *runner) run() error {
	s, err := r.loadScored()
	if err != nil {
		return err
	}
	if r.saveEstimates && s.OfTables() {
		return input.Errorf("--save-estimates keeps one feature's estimates, and this scenario simulates tables; "+
			"%s prints a table", shell.Join(r.program, "dataset"))
	}
	shard, names, file := store.Whole, publish.Run, store.CheckpointFile
	if r.shard != "" {
		if shard, err = store.ParseShard(r.shard); err != nil {
			return err
		}
		file = shard.File()
		names = publish.Names{Record: file} // Shards run side by side, each under a lock of its own.
	}
	part := r.newPart(s, shard)
	if r.dryRun {
		return r.forecast(part)
	}
	out, err := r.open(r.folder(s), names, r.runLine())
	if err != nil {
		return err
	}
	if r.estimates != nil {
		result, err := r.scoreFiles(s)
		if err != nil {
			return err
		}
		return r.publish(out, result)
	}
	if r.saveEstimates {
		return r.runWithEstimates(part, out)
	}
	defer interrupt.Hold()() // A signal waits for the last save.
	if err := r.resume(part, out, file); err != nil {
		return err
	}
	return r.runSaving(part, out, file)
}

func (r *runner) runWithEstimates(part *store.Part, out *publish.Output) error {
	if checkpoint := out.Path(store.CheckpointFile); exists(checkpoint) {
		r.warn("--save-estimates can't resume, so this run starts afresh and leaves " + checkpoint + " as it is")
	} else if tallies := out.Path(store.TalliesFile); exists(tallies) {
		r.note("starting afresh, as --save-estimates can't go on from the finished run in %s", tallies)
	}
	err := out.Dir.Stage(r.ctx, estimatesFile, func(w io.Writer) error {
		return r.simulate(study.Run{Part: part, Estimates: w})
	})
	if err != nil {
		return err
	}
	return r.publishPart(out, part)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// resume gives the part whatever work its file holds or, failing that, a shorter run that finished in the folder.
func (r *runner) resume(part *store.Part, out *publish.Output, file string) error {
	if old := out.Path(estimatesFile); exists(old) {
		r.warn(old + " is from an earlier run, and stays as it is")
	}
	warnings, err := part.Resume(r.ctx, out.Path(file))
	if err != nil {
		return err
	}
	r.warn(warnings...)
	if done, _ := part.Cost(); done > 0 {
		r.say("resuming from " + out.Path(file) + ", " + part.Progress())
	} else {
		err = part.GoOn(r.ctx, out.Path(store.TalliesFile), r.say, func(why string) { r.note("%s", why) })
	}
	out.Origin.Command = r.scenarioLine("run", part.Adopted...) // It must repeat these numbers.
	return err
}

// runSaving finishes a shard or a whole run, and keeps its progress in the file meanwhile.
func (r *runner) runSaving(part *store.Part, out *publish.Output, file string) error {
	save := func() error { return out.Dir.Replace(context.WithoutCancel(r.ctx), file, part.Write) }
	err := r.simulate(study.Run{Part: part, Save: save, Interval: saveInterval})
	switch {
	case err != nil:
	case r.shard != "":
		if err := save(); err != nil {
			return err
		}
		r.note("Wrote %s. When every part is done: %s", out.Path(file), shell.Join(r.program, "merge", out.Dir.Path))
		return nil
	default:
		if err = r.publishPart(out, part); err == nil {
			return os.RemoveAll(out.Path(file)) // A short run never saved it.
		}
	}
	if done, _ := part.Cost(); done == 0 {
		return err
	}
	if unsaved := save(); unsaved != nil {
		r.warn("the latest progress could not be saved: " + unsaved.Error())
	} else {
		r.say("saved progress, " + part.Progress() + "; the same command resumes")
	}
	return err
}
