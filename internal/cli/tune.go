package cli

import (
	"github.com/spf13/cobra"

	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
)

func tuneCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune SCENARIO",
		Short: "Find the α that calibrates eq. 27 in each cell",
		Long: `Find, for each cell and level, the α at which eq. 27 rejects at that level, with
its 95% interval. Test it on fresh datasets, beside the formula (alpha: auto),
α = N and no correction, and say which rule the run supports for each imputer.
The scenario must be under H0. It writes tune.csv, figures and tune.html.`,
		Example: "  imputesim tune sample-size\n  imputesim tune mine.yaml --set imputation=class-term",
		RunE:    does(a.tune),
	}
	a.addScenario(cmd)
	a.addOutput(cmd, outUsage)
	a.addDryRun(cmd)
	return cmd
}

func (a *app) tune() error {
	s, err := a.load(scenario.Loader{})
	if err != nil {
		return err
	}
	if err := tune.Check(s); err != nil {
		return err
	}
	if a.dryRun {
		seconds, err := tune.Forecast(a.ctx, s)
		if err == nil {
			a.emit(tune.Work(s) + a.timeText(seconds))
		}
		return err
	}
	out, err := a.open(a.folder(s), publish.Named("tune"), a.scenarioLine("tune"))
	if err != nil {
		return err
	}
	tuning, err := tune.Run(a.ctx, a.pool("simulating", tune.Cost(s)), s)
	if err != nil {
		return err
	}
	if err := tuning.Stage(a.ctx, out); err != nil {
		return err
	}
	return a.deliver(out, tuning.Terminal(out.Path(out.Table)))
}
