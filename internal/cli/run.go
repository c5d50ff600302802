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
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// saveInterval is a variable so that tests can kill a run between many saves.
var saveInterval = study.SaveInterval

type runner struct {
	*console
	scenarioFlags
	workFlags
	shard, estimates string
	saveEstimates    bool
}

func runCommand(c *console) *cobra.Command {
	r := &runner{console: c}
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Simulate a scenario, and write its table, figures and report",
		Long: `Simulate a scenario: a YAML file, or the name of a built-in one. It prints a
short table, and writes summary.csv, figures, report.html and run.json.

A run saves its progress. After Ctrl-C or a crash, the same command resumes.`,
		Example: `  imputesim run mine.yaml
  imputesim run missing-fraction --set 'n=[20, 50]' --replicates 1e6
  imputesim run mine.yaml --shard 3/8 --out parts
  imputesim run mine.yaml --estimates from-r.csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args[0]) },
	}
	r.scenarioFlags.add(cmd)
	r.workFlags.add(cmd, outUsage)
	cmd.Flags().StringVar(&r.shard, "shard", "", "do only part `I/N`, counted from 1; merge joins the parts")
	cmd.Flags().StringVar(&r.estimates, "estimates", "", "score the estimates in this `CSV` in place of simulating")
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
	shard, role, command := store.Whole, "run", r.command("run", pathOrName)
	if r.shard != "" {
		if shard, err = store.ParseShard(r.shard); err != nil {
			return err
		}
		role = shard.File()
	} else if r.estimates != "" {
		command = r.command("run", pathOrName, "--estimates", r.estimates)
	}
	if r.dryRun {
		return r.forecast(ctx, r.console, s, 1/float64(shard.Of))
	}
	out, err := r.open(r.console, r.folder(s), role, command)
	if err != nil {
		return err
	}
	defer out.Dir.Close()

	var result *summary.Summary
	switch {
	case r.estimates != "":
		result, err = estimates.Score(ctx, r.estimates, s)
	case r.saveEstimates:
		result, err = r.simulateWithEstimates(ctx, s, out)
	default:
		arguments, err := r.portableArguments(s, pathOrName)
		if err != nil {
			return err
		}
		part, err := store.NewPart(s, shard, arguments)
		if err != nil {
			return err
		}
		if old := filepath.Join(out.Dir.Path, "estimates.csv"); exists(old) {
			r.warn(old + " is from an earlier run, and stays as it is")
		}
		return r.resumable(ctx, s, part, out)
	}
	if err != nil {
		return err
	}
	return r.publish(ctx, out, result)
}

func (r *runner) simulateWithEstimates(ctx context.Context, s *scenario.Scenario, out study.Output) (result *summary.Summary, err error) {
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
func (r *runner) resumable(ctx context.Context, s *scenario.Scenario, part *store.Part, out study.Output) error {
	defer interrupt.Hold()() // A signal waits for the last save.
	name := store.CheckpointFile
	if r.shard != "" {
		name = part.Shard.File()
	}
	path := filepath.Join(out.Dir.Path, name)
	warning, err := part.Resume(path)
	if err != nil {
		return err
	} else if warning != "" {
		r.warn(warning)
	}
	done, left := part.Cost(s)
	if done > 0 {
		r.say("resuming from " + path + ", " + percentDone(done, left))
	}

	save := func() error { return out.Dir.Replace(context.WithoutCancel(ctx), name, part.Write) }
	err = r.withProgress(r.workers, left, func(pool engine.Pool) error {
		return study.Resumable{Scenario: s, Part: part, Interval: saveInterval, Save: save}.Finish(ctx, pool)
	})
	if err == nil && r.shard != "" {
		if err = save(); err == nil {
			r.note("Wrote %s. When every part is done: imputesim merge %s", path, shell.Join(out.Dir.Path))
		}
		return err
	}
	if err == nil {
		if err = r.publish(ctx, out, study.Summarise(s, part)); err == nil && exists(path) {
			return os.Remove(path)
		}
	}
	if done, left := part.Cost(s); err != nil && done > 0 {
		if saveErr := save(); saveErr != nil {
			r.warn("the latest progress could not be saved: " + saveErr.Error())
		} else {
			r.say("saved progress, " + percentDone(done, left) + "; the same command resumes")
		}
	}
	return err
}

func percentDone(done, left float64) string {
	return strconv.Itoa(int(100*done/(done+left))) + "% done"
}

// publish writes a finished run, and prints its table.
func (c *console) publish(ctx context.Context, out study.Output, result *summary.Summary) error {
	var printed string
	var cautions []string
	err := interrupt.Abandon(ctx, func() error {
		printed, cautions = result.Terminal(filepath.Join(out.Dir.Path, "summary.csv")), result.Cautions()
		return nil
	})
	if err == nil {
		err = commitRun(ctx, out, result)
	}
	if err != nil {
		return err
	}
	c.show(printed)
	c.warn(cautions...)
	c.noteFiles(out, "summary.csv", "report.html")
	return nil
}

func commitRun(ctx context.Context, out study.Output, result *summary.Summary) error {
	if _, err := out.StageRun(ctx, result); err != nil {
		return err
	}
	return out.Dir.Commit()
}

func (c *console) noteFiles(out study.Output, csv, page string) {
	if out.NoPlots {
		c.note("Wrote %s", filepath.Join(out.Dir.Path, csv))
	} else {
		c.note("Wrote %s and figures. Open %s", filepath.Join(out.Dir.Path, csv), filepath.Join(out.Dir.Path, page))
	}
}
