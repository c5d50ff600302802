package sim

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/cli"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// Methods are your own imputers and tests, which a scenario can then name beside the built-in ones.
// They are called from many goroutines at once. The zero Methods has the built-in ones alone.
// A method that has the name of a built-in method for tables, such as learned, hides that one.
type Methods struct {
	_ struct{} // Name the fields, so that more can be added.

	// Imputers are values of the imputation key. One that fills rows also gets a NAME-by-class form and,
	// if it uses the helpers, a NAME-class-term one.
	Imputers []estimator.Method
	// Statistics and Tests are values of the statistics key. A statistic is a t-test on a dataset's moments,
	// which is the fast path. A test may read the rows, and give a p-value of its own.
	Statistics []estimator.Statistic
	Tests      []estimator.Test

	// TableImputers and TableTests work on a whole table at once, so only a scenario that gives features can name
	// them. Such a scenario can name the methods above too, and applies them to each feature in turn.
	TableImputers []estimator.TableImputer
	TableTests    []estimator.TableTest
}

// Main is the whole imputesim command line, with these methods in it. It ends the process.
func (m Methods) Main() {
	registry, err := m.registry()
	if err != nil {
		const badInput = 2
		fmt.Fprintln(os.Stderr, "imputesim:", err)
		os.Exit(badInput)
	}
	cli.Main(registry)
}

// Run runs a scenario file, a built-in scenario or a run.json, and returns the rows of its summary.csv.
// Each setting overrides a key as --set does, as in "n=[20, 50]". It uses every core, and writes no file.
func (m Methods) Run(ctx context.Context, pathOrName string, settings ...string) ([]Row, error) {
	return m.run(ctx, settings, func(l scenario.Loader, overrides []scenario.Override) (*scenario.Scenario, error) {
		return l.Load(pathOrName, overrides...)
	})
}

// RunYAML is [Methods.Run] for the text of a scenario.
func (m Methods) RunYAML(ctx context.Context, text string, settings ...string) ([]Row, error) {
	return m.run(ctx, settings, func(l scenario.Loader, overrides []scenario.Override) (*scenario.Scenario, error) {
		return l.Parse("scenario", []byte(text), overrides...)
	})
}

type loadFunc func(scenario.Loader, []scenario.Override) (*scenario.Scenario, error)

func (m Methods) run(ctx context.Context, settings []string, load loadFunc) ([]Row, error) {
	registry, err := m.registry()
	if err != nil {
		return nil, err
	}
	overrides := make([]scenario.Override, len(settings))
	for i, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("setting %q: write KEY=VALUE, as in n=50", setting)
		}
		overrides[i] = scenario.Override{Flag: "setting", Key: key, Value: value}
	}
	s, err := load(scenario.Loader{Methods: registry}, overrides)
	if err != nil {
		return nil, err
	}
	if s.Record != nil && (s.Record.HadCommand || s.Record.HadEstimates) {
		return nil, errors.New("that run scored another program, so only the command line can repeat it")
	}
	result, err := study.Simulate(ctx, engine.Pool{}, s, nil)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, 0, result.Len())
	for row := range result.Rows() {
		rows = append(rows, newRow(result, row))
	}
	return rows, nil
}

func (m Methods) registry() (*method.Registry, error) {
	registry := method.New()
	var faults []error
	for _, imputer := range m.Imputers {
		faults = append(faults, registry.AddImputer(imputer))
	}
	for _, statistic := range m.Statistics {
		faults = append(faults, registry.AddStatistic(statistic))
	}
	for _, test := range m.Tests {
		faults = append(faults, registry.AddTest(test))
	}
	for _, imputer := range m.TableImputers {
		faults = append(faults, registry.AddTableImputer(imputer))
	}
	for _, test := range m.TableTests {
		faults = append(faults, registry.AddTableTest(test))
	}
	return registry, errors.Join(faults...)
}
