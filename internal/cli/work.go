package cli

import (
	"cmp"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
)

// workFlags say how work is done, and where it goes.
type workFlags struct {
	out             string
	workers         int
	noPlots, dryRun bool
}

func (f *workFlags) addWorkers(cmd *cobra.Command) {
	f.workers = runtime.GOMAXPROCS(0)
	cmd.Flags().Func("workers", "use `N` cores (default: all); it never changes a result", func(text string) error {
		workers, err := input.Whole(text)
		if err != nil || workers < 1 || workers > engine.MaxWorkers {
			return input.Errorf("it must be a whole number from 1 to %d", engine.MaxWorkers)
		}
		f.workers = int(workers)
		return nil
	})
}

func (f *workFlags) addNoPlots(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.noPlots, "no-plots", false, "write tables only, with no figures or pages")
}

func (f *workFlags) add(cmd *cobra.Command, outUsage string) {
	f.addWorkers(cmd)
	f.addNoPlots(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", outUsage)
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "print the cells, samplers, datasets and time; write nothing")
}

const outUsage = "write into `DIR` (default results/NAME)"

// folder is where work on a scenario is written.
func (f *workFlags) folder(s *scenario.Scenario) string {
	folder := filepath.Join("results", s.Folder())
	if s.Record != nil { // The usual folder is likely to hold the run that is being repeated.
		folder += "-repeat"
	}
	return cmp.Or(f.out, folder)
}

// open takes hold of a folder for a command's files. command is the line that gives the same numbers.
func (f *workFlags) open(c *console, folder string, names publish.Names, command string) (*publish.Output, error) {
	options := publish.Options{Guard: c.guard(), Command: command, NoPlots: f.noPlots, Workers: f.workers}
	return publish.Open(folder, names, options)
}
