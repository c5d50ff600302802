// Package scenario reads scenario files and expands them into grids of cells.
//
// Each key is declared once, as a [Key]. A [Loader] reads a file's keys and the command line's overrides, crosses
// the swept ones into cells, and resolves each [Cell] into a population and the methods that work on it. It gathers
// every fault before it gives up, and warns of what is valid but probably not meant.
//
// The rest of the program sees a scenario's keys, methods and measures, and puts its other questions to the cells.
package scenario

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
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
	Measures          *measure.Set
	Replicates        int64
	Seed              uint64
	Stream            int     // The version of the random streams.
	Versus            *Versus // Nil unless rows are compared with a reference.
	AdjustPower       bool
	Plot              Plot
	Expect            []Expectation
	Warnings          []string
	Loader            Loader  // What it was read with.
	Record            *Record // Nil unless it was read from the record of a run.

	// What it was read from, for [Scenario.With].
	file      string
	source    []byte
	overrides []Override

	kind       *kind
	keys       []*Key              // The kind's cell keys, and then the parameters.
	methods    *method.Registry    // Those that suit the kind.
	references []int               // See [Scenario.ReferenceCell].
	settings   settings            // The keys that the user gave.
	values     map[string][]Value  // Each key's values or defaults, by name. They are nil if they were refused.
	named      []*method.Statistic // The statistics key, which stays as it is when outside estimates join Series.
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
	Method    *method.Statistic
}

// NewSeries is a statistic that takes no α.
func NewSeries(statistic *method.Statistic) Series {
	return Series{statistic.Name, number(math.NaN()), statistic}
}

// AlphaIn is the series' α in a cell. It is NaN if there is none, or if each dataset has its own.
func (s Series) AlphaIn(cell *Cell) float64 {
	switch s.Alpha.Word {
	case AlphaTotal:
		return float64(cell.Rows())
	case AlphaAuto:
		return cell.AutoAlpha()
	}
	return s.Alpha.Number
}

func (s Series) String() string {
	if math.IsNaN(s.Alpha.Number) {
		return s.Statistic
	}
	return s.Statistic + " (" + AlphaKey.Describe(s.Alpha) + ")"
}

// Applies reports whether a series has rows in a cell.
func (s *Scenario) Applies(cell *Cell, series Series) bool {
	if series.Method.Origin == method.Outside { // A command is run once on each table, whatever cells share it.
		return !cell.repeatsTables
	}
	return series.Method.Table == nil || series.Method.Follows(cell.Imputation)
}

// FollowsCommand reports whether a series is one of our tests, applied to the tables that a command imputed.
// The test keeps its name there, so only the imputation tells its rows from those of the scenario's own.
func (s *Scenario) FollowsCommand(series Series) bool {
	return s.OfTables() && series.Method.Origin == method.Outside && series.Statistic != ExternalImputation
}

// ValueFor is the value that the rows of series show for key in cell. That is the cell's own, unless the series is
// another program's and the key, such as imputation, doesn't apply to it; the rows then show [Key.outside]. In a
// one-feature scenario the program is run for each cell, so a swept key keeps its value, to tell the cells apart.
func (s *Scenario) ValueFor(cell *Cell, series Series, key *Key) Value {
	if series.Method.Origin != method.Outside || key.outside == nil || !s.OfTables() && s.Sweeps(key) {
		return key.Resolved(cell)
	}
	return *key.outside
}

// Sweeps reports whether a key that makes cells has several values.
func (s *Scenario) Sweeps(key *Key) bool { return s.axisOf(key) >= 0 }

// axisOf is the index of the axis that sweeps a key, or −1.
func (s *Scenario) axisOf(key *Key) int {
	return slices.IndexFunc(s.Axes, func(a Axis) bool { return slices.Contains(a.Keys, key) })
}

// NamesUsersMethods reports whether the numbers depend on Go code that a user added to the program.
func (s *Scenario) NamesUsersMethods() bool {
	return s.anyCell(func(c *Cell) bool { return c.Imputation.Origin == method.Users }) ||
		slices.ContainsFunc(s.named, func(m *method.Statistic) bool { return m.Origin == method.Users })
}

// Sets reports whether the user gave a key.
func (s *Scenario) Sets(name string) bool { return s.settings[name] != nil }

// ParseValue reads a value of a key from text.
func (s *Scenario) ParseValue(key *Key, text string) (Value, error) {
	return s.parser(key)(text)
}

// UseStream moves the scenario to a version of the random streams, as if its stream key said so.
func (s *Scenario) UseStream(version int) {
	s.Stream = version
	s.settings["stream"], s.values["stream"] = new(setting), numbers(float64(version))
	for i := range s.Cells {
		s.Cells[i].Stream = version
	}
}

// StreamMatters reports whether the numbers depend on the stream's version, which changes only how rows are drawn.
func (s *Scenario) StreamMatters() bool { return s.Samplers()[engine.Rows] > 0 }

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
