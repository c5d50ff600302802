package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study"
)

func sweepCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Run the built-in study, and check each of the paper's claims",
		Long: `Run every built-in scenario into a folder of its own, and test the paper's
claims. It writes claims.csv, index.html and README.md beside those folders.
--replicates can lower those of the scenarios of whole tables, but not raise them.`,
		Example: "  imputesim sweep\n  imputesim sweep --seed 2 --out another-seed",
		Args:    cobra.NoArgs,
		RunE:    does(a.sweep),
	}
	a.addSize(cmd)
	a.addOutput(cmd, "write into `DIR` (default results)")
	a.addDryRun(cmd)
	return cmd
}

func (a *app) sweep() error {
	flags := ""
	if a.overrides != nil {
		flags = " " + shell.Join(a.scenarioWords()...)
	}
	sweep, err := paper.NewSweep(a.overrides, flags)
	if err != nil {
		return err
	}
	if a.dryRun {
		return a.forecastSweep(sweep)
	}
	out, err := a.open(cmp.Or(a.out, "results"), publish.Sweep, "imputesim sweep"+flags)
	if err != nil {
		return err
	}
	checked, err := sweep.Run(a.ctx, a.pool("simulating", sweep.Cost()), out)
	if err != nil {
		return err
	}
	a.noteFiles(out)
	design := table.Wrap("claims.csv gives each setting's imputation and noise. "+checked[0].Design, "")
	a.show(design + "\n" + claims.Brief(checked))
	return nil
}

func (a *app) forecastSweep(sweep *paper.Sweep) error {
	seconds, err := study.Simulating.Forecast(a.ctx, sweep.Claims.Base())
	if err != nil {
		return err
	}
	seconds *= float64(claims.Simulations(claims.All))
	for _, s := range sweep.Scenarios {
		more, err := study.Simulating.Forecast(a.ctx, s)
		if err != nil {
			return err
		}
		a.emit(study.Describe(s))
		seconds += more
	}
	a.emit("Then " + table.Plural(len(claims.All), "claim") + ".\n" + a.timeText(seconds))
	return nil
}
