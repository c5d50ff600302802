package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study"
)

func sweepCommand(c *console) *cobra.Command {
	var flags scenarioFlags
	var work workFlags
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Run the built-in study, and check each of the paper's claims",
		Long: `Run every built-in scenario into a folder of its own, and test the paper's
claims. It writes claims.csv, index.html and README.md beside those folders.
--replicates can lower those of the scenarios of whole tables, but not raise them.`,
		Example: "  imputesim sweep\n  imputesim sweep --seed 2 --out another-seed",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			typed := ""
			if len(flags.words) > 0 {
				typed = " " + shell.Join(flags.words...)
			}
			sweep, err := paper.NewSweep(flags.overrides, typed)
			if err != nil {
				return err
			}
			if work.dryRun {
				return forecastSweep(cmd.Context(), c, &work, sweep)
			}
			out, err := work.open(c, cmp.Or(work.out, "results"), publish.Sweep, "imputesim sweep"+typed)
			if err != nil {
				return err
			}
			defer out.Close()
			var checked []claims.Checked
			err = c.withProgress(work.workers, sweep.Cost(), func(pool engine.Pool) (err error) {
				checked, err = sweep.Run(cmd.Context(), pool, out)
				return err
			})
			if err == nil {
				c.noteFiles(out)
				design := table.Wrap("claims.csv gives each setting's imputation and noise. "+checked[0].Design, "")
				c.show(design + "\n" + claims.Brief(checked))
			}
			return err
		},
	}
	flags.addSize(cmd)
	work.add(cmd, "write into `DIR` (default results)")
	return cmd
}

func forecastSweep(ctx context.Context, c *console, work *workFlags, sweep *paper.Sweep) error {
	seconds, err := study.Simulating.Forecast(ctx, sweep.Claims.Base())
	if err != nil {
		return err
	}
	seconds *= float64(claims.Simulations(claims.All))
	for _, s := range sweep.Scenarios {
		more, err := study.Simulating.Forecast(ctx, s)
		if err != nil {
			return err
		}
		c.emit(study.Describe(s))
		seconds += more
	}
	c.emit("Then " + table.Plural(len(claims.All), "claim") + ".\n" + work.timeText(seconds))
	return nil
}
