package figures

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/scenario"
)

// space is a run's grid with α and the level as further axes, where they vary.
type space struct {
	axes         []scenario.Axis
	cellAxes     int // The first so many axes are the scenario's.
	alpha, level int // The index of each axis, or −1.
}

// position is a step along each axis of a space.
type position []int

func newSpace(s *scenario.Scenario, alphas []scenario.Value) *space {
	sp := &space{axes: slices.Clone(s.Axes), cellAxes: len(s.Axes)}
	add := func(key *scenario.Key, values []scenario.Value) int {
		if len(values) < 2 {
			return -1
		}
		sp.axes = append(sp.axes, scenario.Axis{Keys: []*scenario.Key{key}, Values: [][]scenario.Value{values}})
		return len(sp.axes) - 1
	}
	var levels []scenario.Value
	for _, level := range s.Levels {
		levels = append(levels, scenario.Value{Number: level})
	}
	sp.alpha, sp.level = add(scenario.AlphaKey, alphas), add(scenario.LevelKey, levels)
	return sp
}

func (p position) along(axis int) int {
	if axis < 0 {
		return 0
	}
	return p[axis]
}

func (p position) with(axis, step int) position {
	moved := slices.Clone(p)
	if axis >= 0 {
		moved[axis] = step
	}
	return moved
}

func (sp *space) cell(p position) (index int) {
	for axis := range sp.cellAxes {
		index = index*sp.axes[axis].Len() + p[axis]
	}
	return index
}

func (sp *space) all() []int { return evenly(len(sp.axes), len(sp.axes)) }

func (sp *space) allBut(axis int) []int {
	return slices.DeleteFunc(sp.all(), func(other int) bool { return other == axis })
}

// size is the number of combinations of some axes.
func (sp *space) size(axes []int) int {
	size := 1
	for _, axis := range axes {
		size *= sp.axes[axis].Len()
	}
	return size
}

// at is the position of a combination of some axes, the last running fastest.
func (sp *space) at(axes []int, combination int) position {
	p := make(position, len(sp.axes))
	for _, axis := range slices.Backward(axes) {
		p[axis], combination = combination%sp.axes[axis].Len(), combination/sp.axes[axis].Len()
	}
	return p
}

func (sp *space) describe(axes []int, p position) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = sp.axes[axis].Describe(p[axis])
	}
	return strings.Join(parts, ", ")
}

func (sp *space) axisOf(key *scenario.Key) int {
	return slices.IndexFunc(sp.axes, func(a scenario.Axis) bool { return slices.Contains(a.Keys, key) })
}

// evenly picks at most so many of 0 to n − 1, with both ends, or else the middle one.
func evenly(n, most int) []int {
	if most == 1 {
		return []int{(n - 1) / 2}
	}
	picked := make([]int, min(n, most))
	for i := 1; i < len(picked); i++ {
		picked[i] = i * (n - 1) / (len(picked) - 1)
	}
	return picked
}
