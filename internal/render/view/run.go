package view

import (
	"iter"
	"maps"
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Run is some statistics of a summary, over a space.
type Run struct {
	*Space
	Summary    *summary.Summary
	Statistics []Statistic
	// Variants lists the values that the overlaid key has in the whole grid, as [Statistic.Variant] words them.
	Variants []string

	overlaid *overlay // Nil unless the steps of an axis were made into statistics.
	labels   map[string]string
}

// Statistic is what a figure draws as one curve, and a table sets as one column.
type Statistic struct {
	scenario.Series // At its first α, if it takes any.
	Name            string
	// Variant is the value of the overlaid key that it has, such as an imputer's name, or else empty.
	Variant string
	// Users says that the user wrote the statistic, or the imputer that it is overlaid with.
	Users bool

	indices []int // Of its series in the summary: one for each α of the run, or just one.
	step    int   // Along the overlaid axis, in the whole grid.
}

// VariesWithAlpha reports whether the statistic has another row at each step along the axis of α.
func (s Statistic) VariesWithAlpha() bool { return len(s.indices) > 1 }

// Whole is all of a run.
func Whole(s *summary.Summary) Run { return newRun(s, s.Statistics) }

// newRun makes α an axis if every named statistic that takes α has the same list of them. In a user's own
// estimates the lists may differ. A statistic at each of its α's then counts as a statistic of its own.
func newRun(s *summary.Summary, names []string) Run {
	statistic := func(name string, indices ...int) Statistic {
		first := s.Series[indices[0]]
		return Statistic{Series: first, Name: name, Users: first.Method.Origin != method.BuiltIn, indices: indices}
	}
	var whole, apart []Statistic
	var alphas []scenario.Value
	crossed := true
	for _, indices := range seriesOf(s, names) {
		whole = append(whole, statistic(s.Series[indices[0]].Statistic, indices...))
		var own []scenario.Value
		for _, i := range indices {
			own = append(own, s.Series[i].Alpha)
			apart = append(apart, statistic(s.Series[i].String(), i))
		}
		if len(own) > 1 || !math.IsNaN(own[0].Number) {
			if alphas == nil {
				alphas = own
			}
			crossed = crossed && slices.Equal(own, alphas) // NaN, for no α, equals nothing.
		}
	}
	if !crossed {
		return Run{Space: NewSpace(s.Scenario), Summary: s, Statistics: apart}
	}
	return Run{Space: NewSpace(s.Scenario, alphas...), Summary: s, Statistics: whole}
}

// seriesOf gives the indices of each named statistic's series. A test that follows a command's imputer has the name
// of a built-in one, and still counts apart from it.
func seriesOf(s *summary.Summary, names []string) (groups [][]int) {
	for _, name := range names {
		var own, outside []int
		for i, series := range s.Series {
			switch {
			case series.Statistic != name:
			case series.Method.Origin == method.Outside:
				outside = append(outside, i)
			default:
				own = append(own, i)
			}
		}
		groups = append(groups, own, outside)
	}
	return slices.DeleteFunc(groups, func(indices []int) bool { return indices == nil })
}

// At is the run with only some steps of an axis, in the order given.
func (r Run) At(axis int, steps ...int) Run {
	r.Space = r.Narrow(axis, steps...)
	return r
}

// Row is a statistic's row at a position, or nil if it has none, as a test may not follow every imputer.
// A statistic that takes no α has the same row all along that axis, and likewise one that ignores the imputer.
func (r Run) Row(p Position, statistic Statistic) *summary.Row {
	steps := r.wholeSteps(p)
	if r.overlaid != nil {
		steps[r.overlaid.axis] = statistic.step
	}
	series := statistic.seriesAt(steps[r.Alpha])
	row := r.Summary.Row(r.cellAt(steps), series, steps[r.Level])
	if row != nil || statistic.Method.UsesImputer() {
		return row
	}
	// Its row is kept under just one of the imputers.
	imputers := r.AxisOf(scenario.ImputationKey)
	for step := 0; row == nil && imputers >= 0 && step < r.scenario.Axes[imputers].Len(); step++ {
		row = r.Summary.Row(r.cellAt(steps.With(imputers, step)), series, steps[r.Level])
	}
	return row
}

// seriesAt is the index of the statistic's series at a step along the whole run's α's.
func (s Statistic) seriesAt(step int) int { return s.indices[min(step, len(s.indices)-1)] }

// Rows yields the rows with their positions. A statistic that takes no α is given only at the first.
func (r Run) Rows() iter.Seq2[Position, *summary.Row] {
	return func(yield func(Position, *summary.Row) bool) {
		for p := range r.Positions(r.Varying()) {
			for _, statistic := range r.Statistics {
				if p[r.Alpha] > 0 && !statistic.VariesWithAlpha() {
					continue
				}
				if row := r.Row(p, statistic); row != nil && !yield(p, row) {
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

// Effect is the opposite of [Run.Null].
func (r Run) Effect(p Position) bool { return !r.Null(p) }

// HasEffect reports whether some cell of the space has an effect to find.
func (r Run) HasEffect() bool { return len(r.Passing(r.Varying(r.Alpha, r.Level), r.Effect)) > 0 }

// Within narrows each axis to the steps where some position passes a test. It reports false if none does.
func (r Run) Within(test func(Position) bool) (Run, bool) {
	passing := r.Passing(r.Varying(), test)
	for _, axis := range r.Varying() {
		used := map[int]bool{}
		for _, p := range passing {
			used[p[axis]] = true
		}
		r = r.At(axis, slices.Sorted(maps.Keys(used))...)
	}
	return r, len(passing) > 0
}
