package cli

import (
	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

type checker struct {
	*app
	baseline string
}

func checkCommand(a *app) *cobra.Command {
	k := &checker{app: a}
	cmd := &cobra.Command{
		Use:   "check SCENARIO [-- COMMAND…]",
		Short: "Hold a run against expected bands or a baseline, for CI",
		Long: `Run a scenario, and hold it against its expect entries, an earlier summary.csv,
or both. Exit status: 0 passed, 1 failed, 4 undecided (more replicates needed).`,
		Example: `  imputesim check mine.yaml
  imputesim check mine.yaml --baseline baseline.csv --seed 2
  imputesim check mine.yaml -- Rscript mine.R`,
		RunE: does(k.check),
	}
	k.addScored(cmd, "also write the run into `DIR`")
	cmd.Flags().StringVar(&k.baseline, "baseline", "", "compare with this earlier summary `CSV`")
	return cmd
}

func (k *checker) check() error {
	s, err := k.loadScored()
	if err != nil {
		return err
	}
	comparisons, err := gate.New(k.ctx, s, k.baseline, k.outside != nil || k.estimates != nil)
	if err != nil {
		return err
	}
	part := k.newPart(s, store.Whole)
	if k.dryRun {
		return k.forecast(part)
	}
	var out *publish.Output
	if k.out != "" {
		if out, err = k.open(k.out, publish.Run, k.runLine()); err != nil {
			return err
		}
	}

	result, err := k.score(part)
	if err == nil && out != nil {
		err = k.stageRun(out, result)
	}
	if err == nil {
		err = k.commit()
	}
	if err != nil {
		return err
	}
	outcome, err := comparisons.Judge(k.ctx, result.Summary)
	if err != nil {
		return err
	}
	return k.report(result.Summary, outcome)
}

func (k *checker) score(part *store.Part) (finishedRun, error) {
	if k.estimates != nil {
		return k.scoreFiles(part.Scenario)
	}
	if err := k.simulate(study.Run{Part: part}); err != nil {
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
