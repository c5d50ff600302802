package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/solve"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// solver is the solve command.
type solver struct {
	*console
	scenarioFlags
	workFlags
	key, target, between string
}

func solveCommand(c *console) *cobra.Command {
	s := &solver{console: c}
	cmd := &cobra.Command{
		Use:   "solve SCENARIO --for KEY --target MEASURE=VALUE [-- COMMAND…]",
		Short: "Find the rows, or any other setting, at which a measure reaches a value",
		Long: `Find the value of a numeric key at which a measure reaches a target, for each
statistic and each setting of the other keys. Give its 95% interval, try it on
fresh data, and say whether the test holds its level there. It writes solve.csv,
a figure and solve.html.`,
		Example: "  imputesim solve mine.yaml --set mu_2=0.5 --for n --target rejection_rate=0.8\n" +
			"  imputesim solve mine.yaml --for missing --target rejection_rate=0.075\n" +
			"  imputesim solve tables.yaml --for n --target sensitivity=0.8 --between 10,200",
		RunE: s.run,
	}
	s.scenarioFlags.add(cmd)
	s.addsTwins = true
	s.addCommand(cmd)
	s.addWorkers(cmd)
	s.addNoPlots(cmd)
	cmd.Flags().StringVar(&s.out, "out", "", outUsage)
	cmd.Flags().StringVar(&s.key, "for", "", "the numeric `KEY` to solve for, such as n")
	cmd.Flags().StringVar(&s.target, "target", "", "what to reach, as `MEASURE=VALUE`")
	cmd.Flags().StringVar(&s.between, "between", "", "search from `A,B` (default: a range that suits the key)")
	return cmd
}

func (s *solver) run(cmd *cobra.Command, args []string) error {
	if s.key == "" || s.target == "" {
		return input.Errorf("solve needs --for and --target, as in --for n --target rejection_rate=0.8")
	}
	loaded, err := s.load(s.console, args[0])
	if err != nil {
		return err
	}
	question, err := solve.Ask(loaded, s.key, s.target, s.between)
	if err != nil {
		return err
	}
	asked := []string{"--for", s.key, "--target", s.target}
	if s.between != "" {
		asked = append(asked, "--between="+s.between)
	}
	line := s.command(s.console, "solve", args[0], asked...)
	out, err := s.open(s.console, s.folder(loaded), publish.Named("solve"), line)
	if err != nil {
		return err
	}
	defer out.Close()
	var solution *solve.Solution
	err = s.withProgress(s.workers, 1, func(pool engine.Pool) (err error) {
		simulate := func(trial *scenario.Scenario) (*summary.Summary, error) { return s.simulate(cmd.Context(), trial) }
		if solution, err = question.Solve(simulate, pool.Report); err != nil {
			return err
		}
		return solution.Stage(cmd.Context(), out, s.outside)
	})
	if err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	s.show(solution.Terminal(out.Path(out.Table)))
	s.noteFiles(out)
	return nil
}

func (s *solver) simulate(ctx context.Context, trial *scenario.Scenario) (*summary.Summary, error) {
	part := store.NewPart(trial, store.Whole, nil, s.outside)
	part.SetBatch(s.batch)
	run := study.Run{Part: part, Warn: func(warning string) { s.warn(warning) }, Advise: func(string) {}}
	if err := run.Finish(ctx, engine.Pool{Workers: s.workers}); err != nil {
		return nil, err
	}
	return part.Summary()
}
