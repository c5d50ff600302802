package cli

import (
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
	*app
	key, target, between string
}

func solveCommand(a *app) *cobra.Command {
	s := &solver{app: a}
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
		RunE: does(s.solve),
	}
	s.addScenarioAndCommand(cmd)
	s.addOutput(cmd, outUsage)
	cmd.Flags().StringVar(&s.key, "for", "", "the numeric `KEY` to solve for, such as n")
	cmd.Flags().StringVar(&s.target, "target", "", "what to reach, as `MEASURE=VALUE`")
	cmd.Flags().StringVar(&s.between, "between", "", "search from `A,B` (default: a range that suits the key)")
	return cmd
}

func (s *solver) solve() error {
	if s.key == "" || s.target == "" {
		return input.Errorf("solve needs --for and --target, as in --for n --target rejection_rate=0.8")
	}
	loaded, err := s.load(scenario.Loader{AddsTwins: true})
	if err != nil {
		return err
	}
	question, err := solve.Ask(loaded, s.key, s.target, s.between)
	if err != nil {
		return err
	}
	line := s.scenarioLine("solve", s.typed("for", "target", "between")...)
	out, err := s.open(s.folder(loaded), publish.Named("solve"), line)
	if err != nil {
		return err
	}
	solution, err := question.Solve(s.try, s.startProgress("simulating", 1).add)
	if err != nil {
		return err
	}
	if err := solution.Stage(s.ctx, out, s.outside); err != nil {
		return err
	}
	return s.deliver(out, solution.Terminal(out.Path(out.Table)))
}

// try simulates one of the search's scenarios.
func (s *solver) try(trial *scenario.Scenario) (*summary.Summary, error) {
	part := s.newPart(trial, store.Whole)
	run := study.Run{Part: part, Warn: func(warning string) { s.warn(warning) }, Advise: func(string) {}}
	if err := run.Finish(s.ctx, engine.Pool{Workers: s.workers}); err != nil {
		return nil, err
	}
	return part.Summary()
}
