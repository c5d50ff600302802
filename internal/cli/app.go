package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// app is one run of the program. Only one command runs in it, so the commands share the fields of their common flags.
type app struct {
	*console
	methods *method.Registry // What a scenario may name.
	program string           // The first word of a command that the user is to run.

	// What [app.review] finds on the command line.
	cmd     *cobra.Command
	operand string        // The first argument: a scenario, a table or a folder.
	outside child.Command // What follows the operand and --, or nil.
	given   []givenFlag
	inputs  input.Files // What it names for reading.

	// Flags that say how work is done, and where it goes.
	out             string
	workers         int
	noPlots, dryRun bool

	// Flags that change a scenario, or what is scored in it.
	overrides []scenario.Override
	batch     int64 // The datasets for each start of the outside command, or 0 for the default.
	estimates []string

	folders []*outdir.Dir // They are held until the command ends.
}

// does makes work the whole of a command. Its argument is in [app.operand].
func does(work func() error) func(*cobra.Command, []string) error {
	return func(*cobra.Command, []string) error { return work() }
}

func (a *app) addWorkers(cmd *cobra.Command) {
	a.workers = runtime.GOMAXPROCS(0)
	addParsed(cmd, &a.workers, "workers", "", "use `N` cores (default: all); it never changes a result",
		whole(1, engine.MaxWorkers))
}

const outUsage = "write into `DIR` (default results/NAME)"

// addOutput adds --out, --no-plots and --workers.
func (a *app) addOutput(cmd *cobra.Command, outUsage string) {
	a.addWorkers(cmd)
	cmd.Flags().BoolVar(&a.noPlots, "no-plots", false, "write tables only, with no figures or pages")
	cmd.Flags().StringVar(&a.out, "out", "", outUsage)
}

// pool gives the workers, who move a new bar that is full once they have done the total.
func (a *app) pool(label string, total float64) engine.Pool {
	return engine.Pool{Workers: a.workers, Progress: a.startProgress(label, total).add}
}
