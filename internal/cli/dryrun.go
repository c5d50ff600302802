package cli

import (
	"context"
	"fmt"
	"runtime"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// listedCells is the most cells that --dry-run names.
const listedCells = 20

// forecast answers --dry-run. share is the part of the scenario that would be run.
func (f *workFlags) forecast(ctx context.Context, c *console, s *scenario.Scenario, share float64) error {
	seconds, err := study.Simulating.Forecast(ctx, s)
	if err != nil {
		return err
	}
	text := study.Describe(s) + table.Wrap(s.ImputerText()+" "+s.DataBrief(), "  ")
	for i := range min(len(s.Cells), listedCells) {
		text += table.Wrap(fmt.Sprintf("%s: %s", s.CellName(i), s.Cells[i].Sampler), "  ")
	}
	if len(s.Cells) > listedCells {
		text += fmt.Sprintf("… and %s more\n", table.Grouped(len(s.Cells)-listedCells))
	}
	if s.Loader.Command {
		job, starts := s.Job(engine.Options{}), int64(0)
		for i := range s.Cells {
			starts += job.Blocks(i)
		}
		text += table.Wrap(fmt.Sprintf("The command would start %s. Its own time is not counted below.",
			table.Plural(starts, "time")), "")
	}
	c.emit(text + f.timeText(seconds*share))
	return nil
}

// timeText words the wait for work that takes that many seconds on one core.
func (f *workFlags) timeText(seconds float64) string {
	cores := min(f.workers, runtime.NumCPU())
	return fmt.Sprintf("Time to simulate, from a short trial: about %s on %s.\n",
		study.Duration(seconds/float64(cores)), table.Plural(cores, "core"))
}
