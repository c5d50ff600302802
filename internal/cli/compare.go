package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/compare"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/study/bridge"
)

// longWait is the seconds of work, on one core, past which compare says how long it will take.
const longWait = 20

type comparer struct {
	onTable
	imputers, tests, gaps []string
	options               compare.Options
}

func compareCommand(a *app) *cobra.Command {
	r := &comparer{onTable: onTable{app: a}}
	cmd := &cobra.Command{
		Use:   "compare TABLE --target COL [flags] [-- COMMAND…]",
		Short: "Find the imputer and test that suit your table",
		Long: `Score pipelines, each an imputer and a test, on copies of your table in which the
truth is known. Say which finds the most without too many false discoveries, and
print the screen command that runs it.

A COMMAND after -- joins the race. It reads a copy on standard input: CSV, a row
a sample, the target first, and gaps as NA. It prints the table completed, or
the columns feature and p.`,
		Example: `  imputesim compare data.csv --target outcome --out compared
  imputesim compare proteins.csv --samples samples.csv --target condition \
      --zero-is-gap --log2 -- Rscript limma.R`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash == 1 && len(args) > 1 || dash < 0 && len(args) == 1 {
				return nil
			}
			return errors.New("compare takes one table and then, if you have one, -- and your own command")
		},
		RunE: does(r.compare),
	}
	r.addShared(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&r.imputers, "impute", compare.DefaultImputers, "the `IMPUTERS` to compare")
	flags.StringSliceVar(&r.tests, "test", compare.DefaultTests, "the `TESTS` to compare")
	flags.StringSliceVar(&r.gaps, "gaps", nil, "try one `READING` of the gaps: random or low (default both)")
	flags.Float64Var(&r.options.Real, "real", 0.05, "plant differences in this `SHARE` of the features")
	flags.Float64Var(&r.options.Effect, "effect", 0, "their size in `SDS` (default: from the counts of values)")
	addParsed(cmd, &r.options.Replicates, "replicates", "", "`N` copies for each condition (default 200, or 10/level)",
		whole[int64](2, unlimited))
	flags.StringVar(&r.out, "out", "", "write compare.csv and compare.html into `DIR`")
	flags.BoolVar(&r.dryRun, "dry-run", false, "say what would be run and how long it would take, and stop")
	return cmd
}

// checkOptions turns the flags into options, before the table is read.
func (r *comparer) checkOptions() error {
	o, methods, given := &r.options, r.methods.ForTables(), r.cmd.Flags().Changed
	o.Level, o.Seed, o.MinObserved, o.Command = r.level, r.seed, r.MinObserved, r.outside
	o.Replicates = cmp.Or(o.Replicates, compare.DefaultReplicates(o.Level))
	switch {
	case o.Replicates > compare.MostReplicates:
		return input.Errorf("--replicates takes 2 to %s; its default is 10/level",
			table.Grouped(compare.MostReplicates))
	case !(o.Real > 0 && o.Real < 1):
		return input.Errorf("--real takes a share between 0 and 1, such as 0.05")
	case given("effect") && !(o.Effect > 0 && o.Effect <= compare.LargestEffect):
		return input.Errorf("--effect takes a number of SDs above 0, and at most %d", compare.LargestEffect)
	}
	imputers, imputerErr := choices("--impute", r.imputers, methods.ImputerNames())
	tests, testErr := choices("--test", r.tests, methods.StatisticNames())
	gaps, gapsErr := choices("--gaps", r.gaps, []string{string(compare.Random), string(compare.Low)})
	for _, name := range imputers {
		o.Imputers = append(o.Imputers, methods.Imputer(name))
	}
	for _, name := range tests {
		o.Tests = append(o.Tests, methods.Statistic(name))
	}
	o.Readings = []compare.Reading{compare.Random, compare.Low}
	if len(gaps) == 1 {
		o.Readings = []compare.Reading{compare.Reading(gaps[0])}
	}
	return errors.Join(imputerErr, testErr, gapsErr)
}

// choices checks the names that a flag was given, and drops any that are repeated.
func choices(flag string, typed, known []string) (names []string, err error) {
	for _, name := range typed {
		name = strings.TrimSpace(name)
		if err := checkName(flag, name, known); err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func (r *comparer) compare() error {
	if err := r.checkOptions(); err != nil {
		return err
	}
	held, err := r.openAndHold()
	if err != nil {
		return err
	}
	r.warn(held.Warnings...)
	values := held.Columns()
	comparison, err := compare.New(r.ctx, values, bridge.Classes{Target: held.Target, Labels: held.Labels}, r.options)
	if err != nil {
		return fmt.Errorf("%s: %w", held.File, err)
	}
	r.show(table.Wrap(held.Describe(), "") + "\n")
	if err := r.race(comparison); err != nil || r.dryRun {
		return err
	}
	return r.deliverFound(tableResults{
		target: held.Target, values: values, terminal: comparison.Terminal(r.screenLine), csv: comparison.WriteCSV,
		page: func(origin report.Origin) page.Page { return comparison.Page(held.Table, r.screenLine, origin) },
	})
}

// race times the first copy, and then runs them all unless this is a dry run.
func (r *comparer) race(comparison *compare.Comparison) error {
	seconds, err := comparison.Forecast(r.ctx)
	switch {
	case err != nil:
		return err
	case r.dryRun:
		r.emit(comparison.Work() + r.timeText(seconds))
		return nil
	case seconds > longWait:
		r.note("%s", strings.TrimSpace(r.timeText(seconds)))
	}
	return comparison.Run(r.ctx, r.pool("comparing", float64(comparison.Copies())))
}

// screenLine runs a pipeline on the table.
func (r *comparer) screenLine(imputer, test string) string {
	arguments := r.readAgain()
	if imputer != pipeline.None.Name {
		arguments = append(arguments, "--impute", imputer)
	}
	return r.commandLine("screen", append(arguments, "--test", test), nil)
}
