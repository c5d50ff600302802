package gate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// entry is one item of the scenario's expect list, with what has become of it so far.
type entry struct {
	*scenario.Expectation
	statistic string // As the run spells it.
	compared  bool
	skipped   string // A measure that was unreliable in some row.
}

// matchEntries refuses an entry that covers no row. moreToCome says that another program has yet to name its
// statistics, so that an entry need only cover a cell.
func matchEntries(ctx context.Context, s *scenario.Scenario, moreToCome bool) (entries []*entry, err error) {
	for i := 0; i < len(s.Expect) && ctx.Err() == nil; i++ {
		e := &entry{Expectation: &s.Expect[i], statistic: s.Expect[i].Statistic}
		known, unknown := s.ParseValue(scenario.StatisticsKey, e.statistic) // It takes any spelling.
		if unknown == nil && !slices.Contains(s.Statistics, e.statistic) {
			e.statistic = known.Word
		}
		switch {
		case !moreToCome && !slices.Contains(s.Statistics, e.statistic):
			err = errors.Join(err, e.Fault("the run has no statistic %s, only %s; %s", input.Quote(e.Statistic),
				input.Shorten(strings.Join(s.Statistics, ", "), 200), input.Nearest(e.statistic, s.Statistics)))
		case !e.coversAny(s, moreToCome):
			err = errors.Join(err, e.Fault("where matches no row of %s", input.Plain(e.statistic)))
		}
		entries = append(entries, e)
	}
	return entries, cmp.Or(ctx.Err(), err)
}

func (e *entry) coversAny(s *scenario.Scenario, moreToCome bool) bool {
	toCome := scenario.NewSeries(method.NewOutside(e.statistic))
	for i := range s.Cells {
		cell := &s.Cells[i]
		coversSeries := func(series scenario.Series) bool {
			coversLevel := func(level float64) bool { return e.coversRow(cell, series, level) }
			return e.coversSeries(s, cell, series) && slices.ContainsFunc(s.Levels, coversLevel)
		}
		if slices.ContainsFunc(s.Series, coversSeries) || moreToCome && e.coversSeries(s, cell, toCome) {
			return true
		}
	}
	return false
}

// coversSeries looks at the statistic and the cell's keys. A command's rows also answer to the imputation that
// summary.csv gives them, and where one of our tests follows the command, to no other.
func (e *entry) coversSeries(s *scenario.Scenario, cell *scenario.Cell, series scenario.Series) bool {
	differs := func(c scenario.Condition) bool {
		ofCommand := c.Value.Word == scenario.ExternalImputation || s.FollowsCommand(series)
		if c.Key == scenario.ImputationKey && ofCommand {
			return !equal(s.ValueFor(cell, series, c.Key), c.Value)
		}
		return c.Key.Resolved != nil && !equal(c.Key.Resolved(cell), c.Value)
	}
	return series.Statistic == e.statistic && s.Applies(cell, series) && !slices.ContainsFunc(e.Where, differs)
}

// coversRow looks at the conditions that tell a statistic's rows in one cell apart.
// An α matches by its rule or by its number.
func (e *entry) coversRow(cell *scenario.Cell, series scenario.Series, level float64) bool {
	return !slices.ContainsFunc(e.Where, func(c scenario.Condition) bool {
		if c.Key == scenario.AlphaKey {
			return !equal(series.Alpha, c.Value) && !equal(scenario.Value{Number: series.AlphaIn(cell)}, c.Value)
		}
		return c.Key == scenario.LevelKey && !equal(scenario.Value{Number: level}, c.Value)
	})
}

// equal allows for the rounding in a value that follows from others, as sigma_eps does from correlation.
func equal(a, b scenario.Value) bool {
	return a.Word == b.Word && (a.Word != "" || math.Abs(a.Number-b.Number) <= 1e-12*math.Abs(a.Number))
}
