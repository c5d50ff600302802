package view

import (
	"iter"
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Run is some statistics of a summary, over a space.
type Run struct {
	*Space
	Summary    *summary.Summary
	Statistics []string

	series map[seriesKey]int
}

// seriesKey has the α as text, since NaN equals nothing.
type seriesKey struct{ statistic, alpha string }

var noAlpha = scenario.Value{Number: math.NaN()}.String()

// Whole is all of a run.
func Whole(s *summary.Summary) Run { return newRun(s, s.Statistics) }

func newRun(s *summary.Summary, statistics []string) Run {
	r := Run{Summary: s, Statistics: statistics, series: map[seriesKey]int{}}
	var alphas []scenario.Value
	seen := map[string]bool{noAlpha: true}
	for i, series := range s.Series {
		alpha := series.Alpha.String()
		r.series[seriesKey{series.Statistic, alpha}] = i
		if !seen[alpha] && slices.Contains(statistics, series.Statistic) {
			alphas, seen[alpha] = append(alphas, series.Alpha), true
		}
	}
	r.Space = NewSpace(s.Scenario, alphas...)
	if !r.crossed(alphas) {
		return seriesApart(s, statistics)
	}
	return r
}

// crossed reports whether each statistic has either no α or all of them. In a user's own estimates it need not.
func (r Run) crossed(alphas []scenario.Value) bool {
	counts := map[string]int{}
	for series := range r.series {
		counts[series.statistic]++
	}
	return !slices.ContainsFunc(r.Statistics, func(statistic string) bool {
		if r.TakesAlpha(statistic) {
			return counts[statistic] != len(alphas)
		}
		return counts[statistic] != 1
	})
}

// seriesApart takes a statistic at each of its α's as a statistic of its own.
func seriesApart(s *summary.Summary, statistics []string) Run {
	r := Run{Space: NewSpace(s.Scenario), Summary: s, series: map[seriesKey]int{}}
	for i, series := range s.Series {
		if slices.Contains(statistics, series.Statistic) {
			r.Statistics = append(r.Statistics, series.String())
			r.series[seriesKey{series.String(), noAlpha}] = i
		}
	}
	return r
}

// Over is the run over a narrower space.
func (r Run) Over(sp *Space) Run {
	r.Space = sp
	return r
}

// TakesAlpha reports whether a statistic changes along the axis of α.
func (r Run) TakesAlpha(statistic string) bool {
	_, without := r.series[seriesKey{statistic, noAlpha}]
	return !without
}

// Series is a statistic's series, at the first α if it takes any.
func (r Run) Series(statistic string) scenario.Series {
	return r.Summary.Series[r.seriesAt(make(Position, len(r.Axes)), statistic)]
}

// Row is a statistic's row at a position. One that takes no α is the same all along that axis.
func (r Run) Row(p Position, statistic string) *summary.Row {
	return r.Summary.Row(r.Cell(p), r.seriesAt(p, statistic), r.LevelIndex(p))
}

func (r Run) seriesAt(p Position, statistic string) int {
	if series, found := r.series[seriesKey{statistic, noAlpha}]; found {
		return series
	}
	return r.series[seriesKey{statistic, r.Value(r.Alpha, p).String()}]
}

// Rows yields each row once, with its position.
func (r Run) Rows() iter.Seq2[Position, *summary.Row] {
	return func(yield func(Position, *summary.Row) bool) {
		for p := range r.Positions(r.Varying()) {
			for _, statistic := range r.Statistics {
				repeated := p[r.Alpha] > 0 && !r.TakesAlpha(statistic)
				if !repeated && !yield(p, r.Row(p, statistic)) {
					return
				}
			}
		}
	}
}

// Any reports whether some row passes a test.
func (r Run) Any(test func(*summary.Row) bool) bool {
	for _, row := range r.Rows() {
		if test(row) {
			return true
		}
	}
	return false
}

// Has reports whether some row has a value of a measure.
func (r Run) Has(m *measure.Measure) bool {
	return r.Any(func(row *summary.Row) bool { return !math.IsNaN(row.Of(m).Value) })
}

// Null reports whether μ₁ = μ₂ at a position.
func (r Run) Null(p Position) bool { return r.Summary.Cells[r.Cell(p)].Population.Effect() == 0 }

// HasEffect reports whether μ₁ ≠ μ₂ anywhere in the space.
func (r Run) HasEffect() bool {
	for p := range r.Positions(r.Varying(r.Alpha, r.Level)) {
		if !r.Null(p) {
			return true
		}
	}
	return false
}
