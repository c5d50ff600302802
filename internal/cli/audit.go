package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/audit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
)

type auditor struct {
	*console
	readFlags
	work   workFlags
	probes int
}

func auditCommand(c *console) *cobra.Command {
	a := &auditor{console: c}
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
		RunE: func(cmd *cobra.Command, args []string) error { return a.audit(cmd, args[0], args[1:]) },
	}
	a.add(cmd)
	a.work.addWorkers(cmd)
	cmd.Flags().IntVar(&a.probes, "probes", 1000, "at least `N` probes in all")
	cmd.Flags().StringVar(&a.work.out, "out", "", "write audit.csv and audit.html into `DIR`")
	return cmd
}

func (a *auditor) audit(cmd *cobra.Command, path string, imputer child.Command) error {
	if a.probes < 1 || a.probes > audit.MostProbes {
		return input.Errorf("--probes takes 1 to %s", table.Grouped(audit.MostProbes))
	}
	level, err := a.parseLevel()
	if err := cmp.Or(err, imputer.Check()); err != nil {
		return err
	}
	var out *publish.Output
	if a.work.out != "" {
		line := a.commandAgain(cmd, path) + " -- " + shell.Join(imputer...)
		if out, err = a.work.open(a.console, a.work.out, publish.Named("audit"), line); err != nil {
			return err
		}
		defer out.Close()
	}
	held, err := a.hold(cmd.Context(), a.console, path, cmd.InOrStdin())
	if err != nil {
		return err
	}
	result, err := audit.New(held, a.probes, level, a.seed)
	if err != nil {
		return err
	}
	bar := a.startProgress(fmt.Sprintf("imputing %d times", result.Rounds), float64(result.Rounds))
	err = result.Run(cmd.Context(), engine.Pool{Workers: a.work.workers, Progress: bar.add}, imputer.Run)
	bar.stop()
	if err != nil {
		return err
	}
	result.Compare = a.commandFor(cmd, "compare", path, append([]string{"--"}, imputer...)...)
	if out == nil {
		a.emit(result.Terminal())
		a.warn(result.Warnings()...)
		return nil
	}
	subject := publish.Subject{
		Table: shell.Join(path), Read: publish.Digest(result.Values), Target: result.Target,
		Imputer: shell.Join(imputer...),
	}
	err = out.Stage(cmd.Context(), publish.Results{
		Table: result.WriteCSV, Record: out.TableRecord(subject),
		Page: func() (page.Page, []figures.Figure) {
			return result.Page(subject.Imputer, out.Origin.Command, out.Origin.Version), nil
		},
	})
	if err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	a.show(result.Terminal())
	a.warn(result.Warnings()...)
	a.note("Wrote audit.csv and audit.html in %s", out.Dir.Path)
	return nil
}
