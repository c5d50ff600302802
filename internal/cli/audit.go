package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/audit"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
)

type auditor struct {
	onTable
	probes int
}

func auditCommand(shared *app) *cobra.Command {
	a := &auditor{onTable: onTable{app: shared}}
	cmd := &cobra.Command{
		Use:   "audit TABLE --target COL [flags] -- COMMAND…",
		Short: "Measure the false positives that your imputer makes on your table",
		Long: `Add null features, called probes, to a table, have COMMAND complete it, and
count how often the ordinary t-test then rejects a probe.

COMMAND reads the table on standard input: CSV, a row a sample, the target
first, and gaps as NA. It prints the table completed, with or without the target
or an index. It runs once a round, with no shell, and IMPUTESIM_SEED holds its
seed.

A probe can't show false positives that come from correlated features, or from
gaps or spread that differ between the classes. compare can, so start there.

The exit status is 0 whatever the verdict.`,
		Example: `  imputesim audit data.csv --target outcome --out audit -- python3 impute.py
  imputesim audit proteins.csv --samples samples.csv --target condition \
      --zero-is-gap --log2 -- Rscript impute.R`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
				return errors.New("audit takes one table and then, after --, the command that imputes it")
			}
			return nil
		},
		RunE: does(a.audit),
	}
	a.addShared(cmd)
	addParsed(cmd, &a.probes, "probes", "1000", "at least `N` probes in all", whole(1, audit.MostProbes))
	cmd.Flags().StringVar(&a.out, "out", "", "write audit.csv and audit.html into `DIR`")
	return cmd
}

func (a *auditor) audit() error {
	held, err := a.openAndHold()
	if err != nil {
		return err
	}
	result, err := audit.New(held, a.probes, a.level, a.seed)
	if err != nil {
		return err
	}
	pool := a.pool(fmt.Sprintf("imputing %d times", result.Rounds), float64(result.Rounds))
	if err := result.Run(a.ctx, pool, a.outside.Do); err != nil {
		return err
	}
	result.Compare = a.commandLine("compare", a.readAgain(), a.outside)
	defer a.warn(result.Warnings()...)
	return a.deliverFound(tableResults{
		target: result.Target, values: result.Values, terminal: result.Terminal(), csv: result.WriteCSV,
		page: func(origin report.Origin) page.Page {
			return result.Page(shell.Join(a.outside...), origin.Command, origin.Version)
		},
	})
}
