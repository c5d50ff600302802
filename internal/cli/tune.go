package cli

import (
	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/publish"
)

func tuneCommand(c *console) *cobra.Command {
	var flags scenarioFlags
	var work workFlags
	cmd := &cobra.Command{
		Use:   "tune SCENARIO",
		Short: "Find the α that calibrates eq. 27 in each cell",
		Long: `Find, for each cell and level, the α at which eq. 27 rejects at that level, with
its 95% interval. Test it on fresh datasets, beside the formula (alpha: auto),
α = N and no correction, and say which rule the run supports for each imputer.
The scenario must be under H0. It writes tune.csv, figures and tune.html.`,
		Example: "  imputesim tune sample-size\n  imputesim tune mine.yaml --set imputation=class-term",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.load(c, args[0])
			if err != nil {
				return err
			}
			if err := tune.Check(s); err != nil {
				return err
			}
			if work.dryRun {
				seconds, err := tune.Forecast(cmd.Context(), s)
				if err == nil {
					c.emit(tune.Work(s) + work.timeText(seconds))
				}
				return err
			}
			out, err := work.open(c, work.folder(s), publish.Named("tune"), flags.command(c, "tune", args[0]))
			if err != nil {
				return err
			}
			defer out.Close()
			var tuning *tune.Tuning
			err = c.withProgress(work.workers, tune.Cost(s), func(pool engine.Pool) (err error) {
				if tuning, err = tune.Run(cmd.Context(), pool, s); err != nil {
					return err
				}
				return tuning.Stage(cmd.Context(), out)
			})
			if err != nil {
				return err
			}
			if err := out.Commit(); err != nil {
				return err
			}
			c.show(tuning.Terminal(out.Path(out.Table)))
			c.noteFiles(out)
			return nil
		},
	}
	flags.add(cmd)
	work.add(cmd, outUsage)
	return cmd
}
