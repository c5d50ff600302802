package cli

import (
	"context"
	"path/filepath"

	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/summary"
)

// publish writes a finished run, and prints its table.
func (c *console) publish(ctx context.Context, out study.Output, result *summary.Summary) error {
	var printed string
	var cautions []string
	err := interrupt.Abandon(ctx, func() error {
		printed, cautions = result.Terminal(filepath.Join(out.Dir.Path, "summary.csv")), result.Cautions()
		return nil
	})
	if err == nil {
		err = c.commitRun(ctx, out, result)
	}
	if err != nil {
		return err
	}
	c.show(printed)
	c.warn(cautions...)
	c.noteFiles(out, "summary.csv", "report.html")
	return nil
}

func (c *console) commitRun(ctx context.Context, out study.Output, result *summary.Summary) error {
	defer c.startProgress("writing", 0).stop() // A large grid's figures take seconds.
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
