// Package scenario reads scenario files and expands them into grids of cells.
package scenario

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/student"
)

// Scenario is a study: a grid of cells, and the statistics to apply in each.
type Scenario struct {
	Name, Description string
	Path              string // Empty unless it was read from a file.
	Axes              []Axis // The last runs fastest.
	Cells             []Cell
	Statistics        []string
	Series            []Series
	Levels            []float64
	Replicates        int64
	Seed              uint64
	Plot              Plot
	Expect            []Expectation
	Warnings          []string

	settings settings
	builtIn  []string // The statistics key, which stays when scored estimates replace Statistics.
}

// Cell is one point of the grid.
type Cell struct {
	engine.Cell
	Imputations int
}

// Plot is the layout that a scenario asks for. What it leaves out is chosen from the grid.
type Plot struct {
	X      *Key
	Panels []*Key
}

// Axis is a swept key, or several that advance together.
type Axis struct {
	Keys   []*Key
	Values [][]Value // A list for each key.
}

// Len is the number of steps along the axis.
func (a *Axis) Len() int { return len(a.Values[0]) }

// Settings gives a step as it would be typed, as in "n_1=20 n_2=80".
func (a *Axis) Settings(step int) string {
	parts := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		parts[i] = key.Name + "=" + a.Values[i][step].String()
	}
	return strings.Join(parts, " ")
}

// Describe words a step for a reader, as in "n₁ = 20, n₂ = 80".
func (a *Axis) Describe(step int) string {
	parts := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		parts[i] = key.Describe(a.Values[i][step])
	}
	return strings.Join(parts, ", ")
}

// Series is a statistic, with one of its α's if it takes any.
type Series struct {
	Statistic string
	Alpha     Value
}

// NewSeries is a statistic that takes no α.
func NewSeries(statistic string) Series { return Series{statistic, number(math.NaN())} }

// AlphaIn is the series' α in a cell, or NaN.
func (s Series) AlphaIn(cell *Cell) float64 {
	if s.Alpha.Word == alphaTotal {
		return float64(cell.Population.Size())
	}
	return s.Alpha.Number
}

func (s Series) String() string {
	if math.IsNaN(s.Alpha.Number) {
		return s.Statistic
	}
	return s.Statistic + " (" + AlphaKey.Describe(s.Alpha) + ")"
}

// Sets reports whether the user gave a key.
func (s *Scenario) Sets(name string) bool { return s.settings[name] != nil }

// Position gives a cell's step along each axis. Here cells count from 0.
func (s *Scenario) Position(cell int) []int {
	steps := make([]int, len(s.Axes))
	for i := len(steps) - 1; i >= 0; i-- {
		steps[i], cell = cell%s.Axes[i].Len(), cell/s.Axes[i].Len()
	}
	return steps
}

// CellName names a cell, counted from 0, by its number and swept values.
func (s *Scenario) CellName(cell int) string {
	var parts []string
	for axis, step := range s.Position(cell) {
		parts = append(parts, s.Axes[axis].Settings(step))
	}
	if len(parts) == 0 {
		return "cell 1"
	}
	return fmt.Sprintf("cell %d (%s)", cell+1, strings.Join(parts, " "))
}

// Job is the work of one cell. tests are those of the scenario's levels.
func (s *Scenario) Job(index int, tests []*student.Test) *engine.Job {
	cell := &s.Cells[index]
	statistics := make([]estimator.Statistic, len(s.Series))
	for i, series := range s.Series {
		entry := method.Entries[method.Index(series.Statistic)]
		statistics[i] = entry.New(method.Settings{Alpha: series.AlphaIn(cell), Imputations: cell.Imputations})
	}
	return &engine.Job{Cell: &cell.Cell, Seed: s.Seed, Replicates: s.Replicates, Statistics: statistics, Tests: tests}
}

// Cost is the work of the whole scenario, in the units of [engine.Cell.Cost].
func (s *Scenario) Cost() (cost float64) {
	for i := range s.Cells {
		cost += s.Cells[i].Cost(s.Replicates)
	}
	return cost
}

// Samplers counts the cells that each sampler draws.
func (s *Scenario) Samplers() map[engine.Sampler]int {
	counts := map[engine.Sampler]int{}
	for i := range s.Cells {
		counts[s.Cells[i].Sampler]++
	}
	return counts
}

var unsafeInPath = regexp.MustCompile(`[^\pL\pN_.-]+`)

// Folder is the name as one harmless path element.
func (s *Scenario) Folder() string {
	return cmp.Or(strings.Trim(unsafeInPath.ReplaceAllString(input.Shorten(s.Name, 60), "-"), ".-"), "scenario")
}
