package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/scenarios"
)

// This file has what the commands that take a scenario share.

// addSize adds --replicates and --seed.
func (a *app) addSize(cmd *cobra.Command) {
	for key, usage := range map[string]string{
		"replicates": "datasets in each cell, such as `N` = 1e6",
		"seed":       "`SEED` of the random streams",
	} {
		cmd.Flags().Func(key, usage, func(value string) error {
			a.overrides = append(a.overrides, scenario.Override{Flag: "--" + key, Key: key, Value: value})
			return nil
		})
	}
}

// addScenario adds --set to the flags of size, and makes the command take one scenario.
func (a *app) addScenario(cmd *cobra.Command) {
	a.addSize(cmd)
	cmd.Flags().Func("set", "override a key, as `KEY=VALUE`; may be repeated", func(pair string) error {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return input.Errorf("write KEY=VALUE, as in n=50 or 'n=[20, 50]'")
		}
		a.overrides = append(a.overrides, scenario.Override{Flag: "--set", Key: key, Value: value})
		return nil
	})
	cmd.Args = oneArgument("a scenario: a YAML file, or a name from imputesim init --list")
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		files, _ := filepath.Glob("*.y*ml") // The pattern is sound.
		return append(scenarios.Names(), files...), cobra.ShellCompDirectiveDefault
	}
}

// addScenarioAndCommand also lets the scenario be followed by -- and a program to score.
func (a *app) addScenarioAndCommand(cmd *cobra.Command) {
	a.addScenario(cmd)
	addParsed(cmd, &a.batch, "batch", "", "give the command `N` datasets at each start (default: an eighth of the "+
		"replicates, from 10 to 1,000)", whole[int64](1, estimates.MaxBatch))
	oneScenario := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		dash := cmd.ArgsLenAtDash()
		if dash < 1 { // Before the scenario, -- only ends the flags.
			return oneScenario(cmd, args)
		}
		if dash == len(args) { // As when a shell variable is empty.
			a.warn("no command follows --, so only the scenario's statistics are scored")
		}
		return oneScenario(cmd, args[:dash])
	}
}

// load reads the scenario with the flags' changes, and prints its warnings. It completes the loader.
func (a *app) load(loader scenario.Loader) (*scenario.Scenario, error) {
	loader.Methods, loader.Command = a.methods, a.outside != nil
	s, err := loader.Load(a.operand, a.overrides...)
	if err != nil {
		return nil, err
	}
	if a.batch > 0 && (a.outside == nil || s.OfTables()) {
		return nil, input.Errorf("--batch is for a command after -- that reads one feature's datasets; " +
			"one that reads tables is started for each")
	}
	a.warnOfDropped()
	a.warn(s.Warnings...)
	return s, nil
}

// warnOfDropped is for a key that --set gives once too often. [app.review] warns of any other flag.
func (a *app) warnOfDropped() {
	earlier := map[string]scenario.Override{}
	for _, next := range a.overrides {
		if dropped, ok := earlier[next.Key]; ok && (dropped.Flag == "--set" || next.Flag == "--set") {
			a.warn(fmt.Sprintf("%s is given again, so %s replaces %s", next.Key, input.Quote(next.Value),
				input.Quote(dropped.Value)))
		}
		earlier[next.Key] = next
	}
}

// folder is where work on a scenario is written.
func (a *app) folder(s *scenario.Scenario) string {
	folder := filepath.Join("results", s.Folder())
	if s.Record != nil { // The usual folder is likely to hold the run that is being repeated.
		folder += "-repeat"
	}
	return cmp.Or(a.out, folder)
}

// scenarioWords are the flags that change a scenario's numbers, as they would be typed again.
func (a *app) scenarioWords() []string { return a.typed("set", "replicates", "seed", "batch") }

// scenarioLine is the line that gives the same numbers under the named command, with any more flags.
func (a *app) scenarioLine(name string, more ...string) string {
	return a.commandLine(name, slices.Concat([]string{a.operand}, a.scenarioWords(), more), a.outside)
}

// portableArguments name the scenario so that they work from any folder.
func (a *app) portableArguments(s *scenario.Scenario) []string {
	pathOrName := a.operand
	if absolute, err := filepath.Abs(s.Path); s.Path != "" && err == nil {
		pathOrName = absolute
	}
	return append([]string{pathOrName}, a.scenarioWords()...)
}
