package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

type checker struct {
	*console
	scoredFlags
	workFlags
	baseline string
}

func checkCommand(c *console) *cobra.Command {
	k := &checker{console: c}
	cmd := &cobra.Command{
		Use:   "check SCENARIO [-- COMMAND…]",
		Short: "Hold a run against expected bands or a baseline, for CI",
		Long: `Run a scenario, and hold it against its expect entries, an earlier summary.csv,
or both. Exit status: 0 passed, 1 failed, 4 undecided (more replicates needed).`,
		Example: `  imputesim check mine.yaml
  imputesim check mine.yaml --baseline baseline.csv --seed 2
  imputesim check mine.yaml -- Rscript mine.R`,
		RunE: func(cmd *cobra.Command, args []string) error { return k.check(cmd.Context(), args[0]) },
	}
	k.scoredFlags.add(cmd)
	k.workFlags.add(cmd, "also write the run into `DIR`")
	cmd.Flags().StringVar(&k.baseline, "baseline", "", "compare with this earlier summary `CSV`")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "estimates")
	return cmd
}

func (k *checker) check(ctx context.Context, pathOrName string) error {
	s, err := k.load(k.console, pathOrName)
	if err != nil {
		return err
	}
	comparisons, err := gate.New(ctx, s, k.baseline, k.outside != nil || k.estimates != nil)
	if err != nil {
		return err
	}
	part := k.newPart(s, store.Whole, pathOrName)
	if k.dryRun {
		return k.forecast(ctx, k.console, part)
	}
	var out *publish.Output
	if k.out != "" {
		if out, err = k.open(k.console, k.out, publish.Run, k.runLine(k.console, pathOrName)); err != nil {
			return err
		}
		defer out.Close()
	}

	result, err := k.score(ctx, part)
	if err == nil && k.out != "" {
		err = k.commitRun(ctx, out, result)
	}
	if err != nil {
		return err
	}
	outcome, err := comparisons.Judge(ctx, result.Summary)
	if err != nil {
		return err
	}
	return k.report(result.Summary, outcome)
}

func (k *checker) score(ctx context.Context, part *store.Part) (finishedRun, error) {
	if k.estimates != nil {
		return k.scoreFiles(ctx, k.console, part.Scenario)
	}
	if err := k.simulate(ctx, k.workers, study.Run{Part: part}); err != nil {
		return finishedRun{}, err
	}
	return finishedPart(part)
}

func (k *checker) report(result *summary.Summary, outcome *gate.Outcome) error {
	k.show(table.Wrap(result.Name+": "+result.Design(), "") + table.Wrap(result.Setting(), "") + "\n")
	if outcome.Failures.Count+outcome.Undecided.Count == 0 {
		k.show(outcome.String())
		return nil
	}
	k.emit(outcome.String())
	if outcome.Failures.Count > 0 {
		return statusFailed
	}
	return statusUndecided
}
