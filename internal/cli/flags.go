package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/scenarios"
)

// scenarioFlags change a scenario from the command line.
type scenarioFlags struct {
	overrides []scenario.Override
	words     []string      // As they would be typed again.
	outside   child.Command // What follows --, in a command that takes it.
	batch     int64         // The datasets for each start of that command, or 0 for the default.
	elsewhere bool          // Another program works on the datasets, and this one doesn't start it.
	addsTwins bool          // See [scenario.Loader].
	dashAlone bool          // Nothing follows --, as when a shell variable is empty.
}

// addSize adds --replicates and --seed.
func (f *scenarioFlags) addSize(cmd *cobra.Command) {
	for key, usage := range map[string]string{
		"replicates": "datasets in each cell, such as `N` = 1e6",
		"seed":       "`SEED` of the random streams",
	} {
		cmd.Flags().Func(key, usage, func(value string) error {
			f.override(scenario.Override{Flag: "--" + key, Key: key, Value: value}, value)
			return nil
		})
	}
}

func (f *scenarioFlags) override(o scenario.Override, typed string) {
	f.overrides = append(f.overrides, o)
	f.words = append(f.words, o.Flag, typed)
}

// add adds --set to the flags of size, and makes the command take one scenario.
func (f *scenarioFlags) add(cmd *cobra.Command) {
	f.addSize(cmd)
	cmd.Flags().Func("set", "override a key, as `KEY=VALUE`; may be repeated", func(pair string) error {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return input.Errorf("write KEY=VALUE, as in n=50 or 'n=[20, 50]'")
		}
		f.override(scenario.Override{Flag: "--set", Key: key, Value: value}, pair)
		return nil
	})
	repeatable(cmd, "set")
	cmd.Args = oneArgument("a scenario: a YAML file, or a name from imputesim init --list")
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		files, _ := filepath.Glob("*.y*ml") // The pattern is sound.
		return append(scenarios.Names(), files...), cobra.ShellCompDirectiveDefault
	}
}

// addCommand lets the scenario be followed by -- and a program to score.
func (f *scenarioFlags) addCommand(cmd *cobra.Command) {
	cmd.Flags().Func("batch", "give the command `N` datasets at each start (default: an eighth of the replicates, "+
		"from 10 to 1,000)", f.setBatch)
	oneScenario := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		dash := cmd.ArgsLenAtDash()
		if dash < 1 { // Before the scenario, -- only ends the flags.
			return oneScenario(cmd, args)
		}
		if dash < len(args) {
			f.outside = args[dash:]
		}
		f.dashAlone = f.outside == nil
		return oneScenario(cmd, args[:dash])
	}
}

func (f *scenarioFlags) setBatch(text string) (err error) {
	if f.batch, err = input.Whole(text); err != nil || f.batch < 1 || f.batch > estimates.MaxBatch {
		return input.Errorf("a batch must be a whole number from 1 to %s", table.Grouped(estimates.MaxBatch))
	}
	f.words = append(f.words, "--batch", text)
	return nil
}

func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes %s; it got %s", cmd.Name(), what, table.Plural(len(args), "argument"))
		}
		return nil
	}
}

// load reads the scenario with the flags' changes, and prints its warnings.
func (f *scenarioFlags) load(c *console, pathOrName string) (*scenario.Scenario, error) {
	loader := scenario.Loader{
		Methods: c.methods, Command: f.outside != nil, Elsewhere: f.elsewhere, AddsTwins: f.addsTwins,
	}
	s, err := loader.Load(pathOrName, f.overrides...)
	if err != nil {
		return nil, err
	}
	if f.batch > 0 && (f.outside == nil || s.OfTables()) {
		return nil, input.Errorf("--batch is for a command after -- that reads one feature's datasets; " +
			"one that reads tables is started for each")
	}
	if f.dashAlone {
		c.warn("no command follows --, so only the scenario's statistics are scored")
	}
	f.warnOfDropped(c)
	c.warn(s.Warnings...)
	return s, nil
}

// warnOfDropped is for a key that --set gives once too often. [console.review] warns of any other flag.
func (f *scenarioFlags) warnOfDropped(c *console) {
	earlier := map[string]scenario.Override{}
	for _, next := range f.overrides {
		if dropped, ok := earlier[next.Key]; ok && (dropped.Flag == "--set" || next.Flag == "--set") {
			c.warn(fmt.Sprintf("%s is given again, so %s replaces %s", next.Key, input.Quote(next.Value),
				input.Quote(dropped.Value)))
		}
		earlier[next.Key] = next
	}
}

// portableArguments name the scenario so that they work from any folder.
func (f *scenarioFlags) portableArguments(s *scenario.Scenario, pathOrName string) []string {
	if absolute, err := filepath.Abs(s.Path); s.Path != "" && err == nil {
		pathOrName = absolute
	}
	return append([]string{pathOrName}, f.words...)
}

// command is the line that gives the same numbers under the named command, with any more flags.
func (f *scenarioFlags) command(c *console, name, pathOrName string, more ...string) string {
	return c.commandLine(slices.Concat([]string{name, pathOrName}, f.words, more), f.outside)
}

func (c *console) commandLine(arguments, outside []string) string {
	words := append([]string{c.program}, arguments...)
	if outside != nil {
		words = slices.Concat(words, []string{"--"}, outside)
	}
	return shell.Join(words...)
}
