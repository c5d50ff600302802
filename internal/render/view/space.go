// Package view sees a finished run as statistics over a space, for the figures, tables and pages that show it.
//
// A [Space] is the run's grid, with α and the level as two more axes. It can be narrowed, as `--where` does and as
// a figure does when the grid is too large for it. What is said of a narrowed space is true of that part alone.
package view

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/scenario"
)

// Space is some or all of a scenario's cells, α's and levels.
type Space struct {
	Axes         []scenario.Axis // The scenario's, then α's, then the level's. Any may have only one step.
	Alpha, Level int             // The indices of those two.

	scenario *scenario.Scenario
	whole    []scenario.Axis // Before any narrowing.
	kept     [][]int         // For each axis, the steps of the whole grid that are left.
}

// Position is a step along each axis of a space.
type Position []int

// With is the position moved along one axis.
func (p Position) With(axis, step int) Position {
	moved := slices.Clone(p)
	moved[axis] = step
	return moved
}

// NewSpace is all of a scenario's cells and levels, at some α's or none.
func NewSpace(s *scenario.Scenario, alphas ...scenario.Value) *Space {
	if len(alphas) == 0 {
		alphas = []scenario.Value{{Number: math.NaN()}}
	}
	var levels []scenario.Value
	for _, level := range s.Levels {
		levels = append(levels, scenario.Value{Number: level})
	}
	axes := append(slices.Clone(s.Axes),
		scenario.Axis{Keys: []*scenario.Key{scenario.AlphaKey}, Values: [][]scenario.Value{alphas}},
		scenario.Axis{Keys: []*scenario.Key{scenario.LevelKey}, Values: [][]scenario.Value{levels}})
	sp := &Space{Axes: axes, Alpha: len(s.Axes), Level: len(s.Axes) + 1, scenario: s, whole: axes}
	for _, axis := range axes {
		sp.kept = append(sp.kept, Steps(axis.Len()))
	}
	return sp
}

// Steps is 0 to n − 1.
func Steps(n int) []int {
	steps := make([]int, n)
	for i := range steps {
		steps[i] = i
	}
	return steps
}

// Narrow is the space with only some steps of an axis, in the order given.
func (sp *Space) Narrow(axis int, steps ...int) *Space {
	narrow := *sp
	narrow.Axes, narrow.kept = slices.Clone(sp.Axes), slices.Clone(sp.kept)
	narrow.kept[axis] = pick(sp.kept[axis], steps)
	narrow.Axes[axis].Values = nil
	for _, values := range sp.Axes[axis].Values {
		narrow.Axes[axis].Values = append(narrow.Axes[axis].Values, pick(values, steps))
	}
	return &narrow
}

func pick[T any](all []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = all[index]
	}
	return picked
}

// Cell is the index of a position's cell in the scenario.
func (sp *Space) Cell(p Position) int { return sp.cellAt(sp.wholeSteps(p)) }

// wholeSteps is a position as it would be given in the whole grid.
func (sp *Space) wholeSteps(p Position) Position {
	steps := make(Position, len(p))
	for axis, step := range p {
		steps[axis] = sp.kept[axis][step]
	}
	return steps
}

func (sp *Space) cellAt(wholeSteps Position) (index int) {
	for axis, whole := range sp.scenario.Axes {
		index = index*whole.Len() + wholeSteps[axis]
	}
	return index
}

// LevelIndex is the index of a position's level in the scenario.
func (sp *Space) LevelIndex(p Position) int { return sp.kept[sp.Level][p[sp.Level]] }

// LevelAt is a position's level.
func (sp *Space) LevelAt(p Position) float64 { return sp.scenario.Levels[sp.LevelIndex(p)] }

// Values lists the value that a swept key has at each step of its axis.
func (sp *Space) Values(key *scenario.Key) []scenario.Value {
	axis := sp.Axes[sp.AxisOf(key)]
	return axis.Values[slices.Index(axis.Keys, key)]
}

// Value is a key's value at a position. A key need not be swept to change: n_1 follows n, and sigma_eps follows
// correlation.
func (sp *Space) Value(key *scenario.Key, p Position) scenario.Value {
	if axis := sp.AxisOf(key); axis >= 0 {
		return sp.Values(key)[p[axis]]
	}
	return key.Resolved(&sp.scenario.Cells[sp.Cell(p)])
}

// Varying lists the axes that have more than one step, other than those in except.
func (sp *Space) Varying(except ...int) []int {
	return slices.DeleteFunc(Steps(len(sp.Axes)), func(axis int) bool {
		return sp.Axes[axis].Len() == 1 || slices.Contains(except, axis)
	})
}

// VaryingKeys lists the keys of the axes that have more than one step.
func (sp *Space) VaryingKeys() (keys []*scenario.Key) {
	for _, axis := range sp.Varying() {
		keys = append(keys, sp.Axes[axis].Keys...)
	}
	return keys
}

// Size is the number of combinations of some axes.
func (sp *Space) Size(axes []int) int {
	size := 1
	for _, axis := range axes {
		size *= sp.Axes[axis].Len()
	}
	return size
}

// Positions yields each combination of some axes, the last running fastest. Other axes stay at their first step.
func (sp *Space) Positions(axes []int) iter.Seq[Position] {
	return func(yield func(Position) bool) {
		for combination := range sp.Size(axes) {
			p := make(Position, len(sp.Axes))
			for _, axis := range slices.Backward(axes) {
				p[axis] = combination % sp.Axes[axis].Len()
				combination /= sp.Axes[axis].Len()
			}
			if !yield(p) {
				return
			}
		}
	}
}

// Passing lists those combinations of some axes that pass a test.
func (sp *Space) Passing(axes []int, test func(Position) bool) []Position {
	return slices.DeleteFunc(slices.Collect(sp.Positions(axes)), func(p Position) bool { return !test(p) })
}

// AxisOf is the axis that sweeps a key, or −1.
func (sp *Space) AxisOf(key *scenario.Key) int {
	return slices.IndexFunc(sp.Axes, func(a scenario.Axis) bool { return slices.Contains(a.Keys, key) })
}

// Describe words a position along some axes, as in "pooled, n = 20".
func (sp *Space) Describe(axes []int, p Position) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = sp.Axes[axis].Describe(p[axis])
	}
	return strings.Join(parts, ", ")
}

// Scenario is a copy of the scenario with only this space's cells, for describing them.
func (sp *Space) Scenario() *scenario.Scenario {
	s := *sp.scenario
	s.Axes, s.Cells = sp.Axes[:sp.Alpha], nil
	for p := range sp.Positions(Steps(sp.Alpha)) {
		s.Cells = append(s.Cells, sp.scenario.Cells[sp.Cell(p)])
	}
	return &s
}

// Continuous reports whether values are distinct numbers, which can lie along a numeric axis.
func Continuous(values []scenario.Value) bool {
	return !slices.ContainsFunc(values, isWord) && len(list.Distinct(values)) == len(values)
}

func isWord(v scenario.Value) bool { return v.Word != "" }

// InOrder lists the steps of some values from the least to the greatest, or as they are given if any is a word.
func InOrder(values []scenario.Value) []int {
	steps := Steps(len(values))
	if !slices.ContainsFunc(values, isWord) {
		slices.SortStableFunc(steps, func(a, b int) int { return cmp.Compare(values[a].Number, values[b].Number) })
	}
	return steps
}
