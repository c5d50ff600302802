package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/summary"
)

type checker struct {
	*console
	scenarioFlags
	workFlags
	baseline, estimates string
}

func checkCommand(c *console) *cobra.Command {
	k := &checker{console: c}
	cmd := &cobra.Command{
		Use:   "check SCENARIO",
		Short: "Hold a run against expected bands or a baseline, for CI",
		Long: `Run a scenario, and hold it against its expect entries, an earlier summary.csv,
or both. Exit status: 0 passed, 1 failed, 4 undecided (more replicates needed).`,
		Example: `  imputesim check mine.yaml
  imputesim check mine.yaml --baseline baseline.csv --seed 2
  imputesim check mine.yaml --estimates from-r.csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return k.check(cmd.Context(), args[0]) },
	}
	k.scenarioFlags.add(cmd)
	k.workFlags.add(cmd, "also write the run into `DIR`")
	cmd.Flags().StringVar(&k.baseline, "baseline", "", "compare with this earlier summary `CSV`")
	cmd.Flags().StringVar(&k.estimates, "estimates", "", "score the estimates in this `CSV` in place of simulating")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "estimates")
	return cmd
}

func (k *checker) check(ctx context.Context, pathOrName string) error {
	s, err := k.load(k.console, pathOrName)
	if err != nil {
		return err
	}
	result, command := &summary.Summary{Scenario: s}, k.command("run", pathOrName)
	if k.estimates != "" {
		command = k.command("run", pathOrName, "--estimates", k.estimates)
		if result, err = estimates.Score(ctx, k.estimates, s); err != nil {
			return err
		}
	}
	comparisons, err := gate.New(ctx, result, k.baseline)
	if err != nil {
		return err
	}
	if k.dryRun {
		return k.forecast(ctx, k.console, s, 1)
	}
	var out study.Output
	if k.out != "" {
		if out, err = k.open(k.console, k.out, "run", command); err != nil {
			return err
		}
		defer out.Dir.Close()
	}

	if !result.External() {
		err = k.withProgress(k.workers, s.Cost(), func(pool engine.Pool) (err error) {
			result, err = study.Simulate(ctx, pool, s, nil)
			return err
		})
	}
	if err == nil && k.out != "" {
		err = commitRun(ctx, out, result)
	}
	if err != nil {
		return err
	}
	outcome, err := comparisons.Judge(result)
	if err != nil {
		return err
	}
	return k.report(result, outcome)
}

func (k *checker) report(result *summary.Summary, outcome *gate.Outcome) error {
	k.show(table.Wrap(result.Name+": "+result.Design(), "") + table.Wrap(result.Setting(), "") + "\n")
	switch {
	case len(outcome.Failures) > 0:
		k.emit(outcome.String())
		return statusFailed
	case len(outcome.Undecided) > 0:
		k.emit(outcome.String())
		return statusUndecided
	}
	k.show(outcome.String())
	return nil
}
