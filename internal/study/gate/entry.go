package gate

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
)

// entry is one item of the scenario's expect list, with what has become of it so far.
type entry struct {
	*scenario.Expectation
	compared bool
	skipped  string // A measure that was unreliable in some row.
}

// entries are listed by the name of their statistic.
type entries map[string][]*entry

// matchEntries refuses an entry that covers no row. Statistics that are still to come get the benefit of the doubt.
func matchEntries(ctx context.Context, s *scenario.Scenario, moreToCome bool) (entries, error) {
	matched := entries{}
	var faults []error
	for i := range s.Expect {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e := &entry{Expectation: &s.Expect[i]}
		name := statisticNamed(s, e.Statistic)
		switch {
		case !slices.ContainsFunc(s.Cells, func(cell scenario.Cell) bool { return e.coversCell(&cell) }):
			faults = append(faults, e.Fault("where matches no row of %s", input.Plain(name)))
		case moreToCome:
		case !slices.Contains(s.Statistics, name):
			faults = append(faults, e.Fault("the run has no statistic %s, only %s; %s", input.Quote(e.Statistic),
				input.Shorten(strings.Join(s.Statistics, ", "), 200), input.Nearest(name, s.Statistics)))
		case !e.coversSomeRow(s, name):
			faults = append(faults, e.Fault("where matches no row of %s", name))
		}
		matched[name] = append(matched[name], e)
	}
	return matched, errors.Join(faults...)
}

// statisticNamed takes any spelling that the statistics key does.
func statisticNamed(s *scenario.Scenario, typed string) string {
	known, err := s.ParseValue(scenario.StatisticsKey, typed)
	if err != nil || slices.Contains(s.Statistics, typed) {
		return typed
	}
	return known.Word
}

func (e *entry) coversSomeRow(s *scenario.Scenario, statistic string) bool {
	for i := range s.Cells {
		cell := &s.Cells[i]
		if !e.coversCell(cell) {
			continue
		}
		for _, series := range s.Series {
			covered := func(level float64) bool { return e.coversRow(cell, series, level) }
			if series.Statistic == statistic && slices.ContainsFunc(s.Levels, covered) {
				return true
			}
		}
	}
	return false
}

func (e *entry) coversCell(cell *scenario.Cell) bool {
	for _, c := range e.Where {
		if c.Key.Resolved != nil && !equal(c.Key.Resolved(cell), c.Value) {
			return false
		}
	}
	return true
}

// coversRow looks at the conditions that tell a cell's rows apart.
func (e *entry) coversRow(cell *scenario.Cell, series scenario.Series, level float64) bool {
	for _, c := range e.Where {
		value := c.Value
		switch {
		case c.Key == scenario.LevelKey:
			value = scenario.Value{Number: level}
		case c.Key == scenario.AlphaKey && c.Value.Word != "":
			value = series.Alpha
		case c.Key == scenario.AlphaKey:
			value = scenario.Value{Number: series.AlphaIn(cell)}
		}
		if !equal(value, c.Value) {
			return false
		}
	}
	return true
}

// equal allows for the rounding in a value that follows from others, as sigma_eps does from correlation.
func equal(a, b scenario.Value) bool {
	return a.Word == b.Word && (a.Word != "" || math.Abs(a.Number-b.Number) <= 1e-12*math.Abs(a.Number))
}

// checkCompared refuses an entry whose every comparison was skipped.
func (all entries) checkCompared(statistics []string) error {
	for _, name := range statistics {
		for _, e := range all[name] {
			if e.skipped != "" && !e.compared {
				return e.Fault("every %s that this entry covers is unreliable, as %s, so it compares nothing; "+
					"give it a rejection_rate", e.skipped, fewRows)
			}
		}
	}
	return nil
}
