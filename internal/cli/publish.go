package cli

import (
	"context"

	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// finishedRun is a run's results, with where they came from.
type finishedRun struct {
	*summary.Summary
	scored publish.Scored
	part   *store.Part // Nil where files of estimates were scored.
}

// finishedPart totals a run that is finished and not split.
func finishedPart(part *store.Part) (finishedRun, error) {
	result, err := part.Summary()
	scored := publish.Scored{Command: part.Command(), Batch: part.Batch(), Warnings: part.Caveats()}
	return finishedRun{result, scored, part}, err
}

func (c *console) publishPart(ctx context.Context, out *publish.Output, part *store.Part) error {
	run, err := finishedPart(part)
	if err != nil {
		return err
	}
	return c.publish(ctx, out, run)
}

// publish writes a finished run, and prints its table.
func (c *console) publish(ctx context.Context, out *publish.Output, run finishedRun) error {
	var printed string
	var cautions []string
	err := interrupt.Abandon(ctx, func() error {
		printed, cautions = run.Terminal(out.Path(out.Table)), run.Cautions()
		return nil
	})
	if err == nil {
		err = c.commitRun(ctx, out, run)
	}
	if err != nil {
		return err
	}
	c.show(printed)
	c.warn(cautions...)
	c.noteFiles(out)
	return nil
}

func (c *console) commitRun(ctx context.Context, out *publish.Output, run finishedRun) error {
	defer c.startProgress("writing", 0).stop() // A large grid's figures take seconds.
	if run.part != nil {
		if err := out.Dir.Stage(ctx, store.TalliesFile, run.part.WriteFinished); err != nil {
			return err
		}
	}
	if _, err := out.StageRun(ctx, run.Summary, &run.scored); err != nil {
		return err
	}
	return out.Commit()
}

// noteFiles says where a command's table and page are.
func (c *console) noteFiles(out *publish.Output) {
	if out.NoPlots {
		c.note("Wrote %s", out.Path(out.Table))
	} else {
		c.note("Wrote %s and figures. Open %s", out.Path(out.Table), out.Path(out.Page))
	}
}
