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
	Statistics []Statistic
}

// Statistic is what a figure draws as one curve, and a table sets as one column.
type Statistic struct {
	scenario.Series // At its first α, if it takes any.
	Name            string

	indices []int // Of its series in the summary: one for each α of the run, or just one.
}

// VariesWithAlpha reports whether the statistic has another row at each step along the axis of α.
func (s Statistic) VariesWithAlpha() bool { return len(s.indices) > 1 }

// Whole is all of a run.
func Whole(s *summary.Summary) Run { return newRun(s, s.Statistics) }

// newRun makes α an axis if every named statistic that takes α has the same list of them. In a user's own
// estimates the lists may differ. A statistic at each of its α's then counts as a statistic of its own.
func newRun(s *summary.Summary, names []string) Run {
	var whole, apart []Statistic
	var alphas []scenario.Value
	crossed := true
	for _, name := range names {
		var indices []int
		var own []scenario.Value
		for i, series := range s.Series {
			if series.Statistic == name {
				indices, own = append(indices, i), append(own, series.Alpha)
				apart = append(apart, Statistic{series, series.String(), []int{i}})
			}
		}
		whole = append(whole, Statistic{s.Series[indices[0]], name, indices})
		if len(own) > 1 || !math.IsNaN(own[0].Number) {
			if alphas == nil {
				alphas = own
			}
			crossed = crossed && slices.Equal(own, alphas) // NaN, for no α, equals nothing.
		}
	}
	if !crossed {
		return Run{NewSpace(s.Scenario), s, apart}
	}
	return Run{NewSpace(s.Scenario, alphas...), s, whole}
}

// At is the run with only some steps of an axis, in the order given.
func (r Run) At(axis int, steps ...int) Run {
	r.Space = r.Narrow(axis, steps...)
	return r
}

// Row is a statistic's row at a position. One that takes no α has the same row all along that axis.
func (r Run) Row(p Position, statistic Statistic) *summary.Row {
	return r.Summary.Row(r.Cell(p), r.seriesAt(p[r.Alpha], statistic), r.LevelIndex(p))
}

func (r Run) seriesAt(alphaStep int, statistic Statistic) int {
	return statistic.indices[min(r.kept[r.Alpha][alphaStep], len(statistic.indices)-1)]
}

// Rows yields each row once, with its position.
func (r Run) Rows() iter.Seq2[Position, *summary.Row] {
	return func(yield func(Position, *summary.Row) bool) {
		for p := range r.Positions(r.Varying()) {
			for _, statistic := range r.Statistics {
				repeated := p[r.Alpha] > 0 && !statistic.VariesWithAlpha()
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

// Null reports whether the cell at a position has no effect to find, so that its rate is an error rate.
func (r Run) Null(p Position) bool { return r.Summary.Cells[r.Cell(p)].Null() }

// HasEffect reports whether some cell of the space is not [Run.Null].
func (r Run) HasEffect() bool {
	return slices.ContainsFunc(r.Scenario().Cells, func(c scenario.Cell) bool { return !c.Null() })
}
