package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/study/bridge"
)

// The methods that are compared unless the user names others.
var (
	DefaultImputers = []string{"none", "median", "minimum", "sample-downshift", "sample-knn", "feature-knn", "low-rank"}
	DefaultTests    = []string{"naive", "moderated", "learned", "welch_permutation"}
)

// Entrant is a pipeline in the race.
type Entrant struct {
	Imputation, Statistic string

	pipeline pipeline.Pipeline // A command's is made anew for each copy, and is not here.
	results  []result          // One for each condition.
}

// result is how an entrant did under one condition.
type result struct {
	measure.Measures
	sensitivities []float64 // One for each copy.
}

func (c *Comparison) newEntrant(imputation, statistic string) *Entrant {
	return &Entrant{Imputation: imputation, Statistic: statistic, results: make([]result, len(c.conditions))}
}

// imputes reports whether the pipeline may fill gaps. A command's whole pipeline may, for all that is known of it.
func (e *Entrant) imputes() bool { return e.pipeline.Imputer.Fill != nil || e.isCommand() }

// isCommand reports whether the pipeline is the user's command, or starts with it.
func (e *Entrant) isCommand() bool { return e.Imputation == bridge.External }

// imputer names the pipeline's first step for a reader.
func (e *Entrant) imputer() string {
	if e.isCommand() {
		return "your command"
	}
	return e.Imputation
}

// String names the pipeline as a run's summary does: "median + naive", or the test alone if nothing is imputed.
func (e *Entrant) String() string {
	switch {
	case !e.imputes():
		return e.Statistic
	case e.Statistic == bridge.External:
		return e.imputer()
	}
	return e.imputer() + " + " + e.Statistic
}

// sharingImputer lists the entrants that have e's imputer, e among them.
func (c *Comparison) sharingImputer(e *Entrant) []*Entrant {
	return list.Where(c.Entrants, func(other *Entrant) bool { return other.Imputation == e.Imputation })
}

// enter lists the entrants: first each test with no imputer, and then each imputer with the tests that read its work.
func (c *Comparison) enter() error {
	settings := method.Defaults.AtLevel(c.Level)
	imputers, tests := c.workableMethods(settings)
	add := func(imputer pipeline.Imputer, test *method.Statistic) {
		entrant := c.newEntrant(imputer.Name, test.Name)
		entrant.pipeline = pipeline.Pipeline{Imputer: imputer, Test: test.Table.New(settings)}
		c.Entrants = append(c.Entrants, entrant)
	}
	fillsNothing := func(imputer *method.Imputer) bool { return imputer.Table.New(settings).Fill == nil }
	// Where there is no gap to fill, every imputer comes to the same as none.
	withoutImputer := slices.ContainsFunc(imputers, fillsNothing) || c.model.gaps.features == 0
	for _, test := range tests {
		if test.Table.IgnoresImputer || withoutImputer && !test.Table.NeedsOneFeatureImputer {
			add(pipeline.None, test)
		}
	}
	for _, imputer := range slices.DeleteFunc(imputers, fillsNothing) {
		for _, test := range tests {
			if !test.Table.IgnoresImputer && test.Follows(imputer) {
				add(imputer.Table.New(settings), test)
			}
		}
	}
	for _, test := range tests {
		if !slices.ContainsFunc(c.Entrants, func(e *Entrant) bool { return e.Statistic == test.Name }) {
			c.leaveOut(test.Name, errors.New("it can follow none of the imputers"))
		}
	}
	if len(c.Entrants) == 0 {
		return input.Errorf("no pipeline is left to compare. %s", strings.Join(c.leftOut, " "))
	}
	return nil
}

// workableMethods are the chosen ones, less those that can't work on a table of this size.
func (c *Comparison) workableMethods(settings method.Settings) (imputers []*method.Imputer, tests []*method.Statistic) {
	size := c.model.size()
	works := func(name string, fault error, seconds float64) bool {
		if fault == nil && seconds > time.Minute.Seconds() {
			fault = errors.New("it would take over a minute on each copy")
		}
		if fault != nil {
			c.leaveOut(name, fault)
		}
		return fault == nil
	}
	for _, imputer := range c.Imputers {
		table := imputer.Table
		if size.Missing > 0 && works(imputer.Name, table.Check(settings, size), table.Seconds(settings, size)) {
			imputers = append(imputers, imputer)
		}
	}
	for _, test := range c.Tests {
		if works(test.Name, nil, test.Table.Seconds(settings, size)) {
			tests = append(tests, test)
		}
	}
	return imputers, tests
}

func (c *Comparison) leaveOut(name string, reason error) {
	c.leftOut = append(c.leftOut, fmt.Sprintf("The method %s was left out: %v.", name, reason))
}
