package cli

import (
	"context"

	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// publishPart publishes a run that is finished and not split.
func (c *console) publishPart(ctx context.Context, out *publish.Output, part *store.Part) error {
	result, err := part.Summary()
	if err != nil {
		return err
	}
	return c.publish(ctx, out, result, part.Command())
}

// publish writes a finished run, and prints its table. command is the user's program that it scored, or nil.
func (c *console) publish(ctx context.Context, out *publish.Output, result *summary.Summary, command []string) error {
	var printed string
	var cautions []string
	err := interrupt.Abandon(ctx, func() error {
		printed, cautions = result.Terminal(out.Path(out.Table)), result.Cautions()
		return nil
	})
	if err == nil {
		err = c.commitRun(ctx, out, result, command)
	}
	if err != nil {
		return err
	}
	c.show(printed)
	c.warn(cautions...)
	c.noteFiles(out)
	return nil
}

func (c *console) commitRun(ctx context.Context, out *publish.Output, result *summary.Summary, command []string) error {
	defer c.startProgress("writing", 0).stop() // A large grid's figures take seconds.
	if _, err := out.StageRun(ctx, result, &publish.Scored{Command: command}); err != nil {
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
