package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

// listedCells is the most cells that --dry-run names.
const listedCells = 20

func (a *app) addDryRun(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.dryRun, "dry-run", false, "print the cells, samplers, datasets and time; write nothing")
}

// forecast answers --dry-run, for a whole run or a shard.
func (a *app) forecast(part *store.Part) error {
	s := part.Scenario
	seconds, err := study.Simulating.Forecast(a.ctx, s)
	if err != nil {
		return err
	}
	_, cost := part.Cost()
	replicates, starts := study.Run{Part: part}.Left()
	text := study.Describe(s)
	if part.Shard != store.Whole {
		text = table.Wrap(fmt.Sprintf("%s, shard %v: %s, from %s.", s.Name, part.Shard,
			table.Plural(replicates, s.Noun()), table.Plural(len(s.Cells), "cell")), "  ")
	}
	text += table.Wrap(s.ImputerText()+" "+s.DataBrief(), "  ")
	for i := range min(len(s.Cells), listedCells) {
		line := s.CellName(i)
		if s.Key("sampler") != nil {
			line += ": " + string(s.Cells[i].Sampler)
		}
		text += table.Wrap(line, "  ")
	}
	if len(s.Cells) > listedCells {
		text += fmt.Sprintf("… and %s more\n", table.Grouped(len(s.Cells)-listedCells))
	}
	if s.Loader.Command {
		text += table.Wrap(fmt.Sprintf("The command would start %s. Its own time is not counted below.",
			table.Plural(starts, "time")), "")
	}
	a.emit(text + a.timeText(seconds*cost/s.Cost()))
	return nil
}

// timeText words the wait for work that takes that many seconds on one core.
func (a *app) timeText(seconds float64) string {
	cores := min(a.workers, runtime.NumCPU())
	return fmt.Sprintf("Time to simulate, from a short trial: about %s on %s.\n",
		study.Duration(seconds/float64(cores)), table.Plural(cores, "core"))
}
