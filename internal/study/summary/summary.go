// Package summary turns a scenario's tallies into rows of measures, with theory, verdicts and notes.
//
// A [Summary] holds only the tallies, and computes each [Row] when it is asked for, so a million rows cost no
// more memory than their sums. Statistics that another program computed stand beside the scenario's own.
package summary

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/scenario"
)

// Summary is a finished run. Without tallies it still gives its rows' keys.
type Summary struct {
	*scenario.Scenario
	Tallies []*measure.Cell
	// SeedUnknown is set where the rows were read back without the record of their run.
	SeedUnknown bool

	fromFile bool
	reported [][]int64            // By cell and series, the replicates that another program gave. Nil if there is none.
	stored   [][]measure.Measures // By series, in place of tallies, where the rows were read back.
	nullOnce sync.Once
	null     []int // For each cell, the matching one under H0, or −1.
}

// Row computes a row from indices.
func (s *Summary) Row(cell, series, level int) *Row {
	row := s.Keys(cell, series, level)
	row.Measures = s.measures(cell, series, level)
	statistic := row.Series.Method
	if statistic.Origin == method.Outside {
		row.Absent = s.Replicates - row.Replicates
	}
	row.Unreliable = row.Verdict != measure.Undefined &&
		theory.UnreliableRatio(&row.Cell.Population, statistic.FitAfter(row.Cell.Imputation), s.Replicates)
	row.Theory = row.predict()
	if row.Verdict == measure.Power {
		row.HoldsLevel, row.NullVerdict = s.holdsLevel(cell, series, level)
	}
	return row
}

// Keys is a row with no measures yet, which needs no tallies.
func (s *Summary) Keys(cell, series, level int) *Row {
	return &Row{Cell: &s.Cells[cell], Series: s.Series[series], Level: s.Levels[level], summary: s}
}

func (s *Summary) measures(cell, series, level int) measure.Measures {
	if s.stored != nil {
		return *s.storedAt(cell, series, level)
	}
	p, tally := &s.Cells[cell].Population, s.Tallies[cell]
	replicates := tally.Replicates
	if s.Series[series].Method.Origin == method.Outside {
		replicates = s.reported[cell][series]
	}
	target := measure.Target{Level: s.Levels[level], LevelIndex: level, Effect: p.Effect() / p.SD(0), Unit: p.SD(0)}
	return tally.Statistics[series].Measure(replicates, target)
}

// Len is the number of rows.
func (s *Summary) Len() int { return len(s.Cells) * len(s.Series) * len(s.Levels) }

// Rows yields every row, in the order of summary.csv.
func (s *Summary) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for i := range s.Len() {
			if !yield(s.rowAt(i)) {
				return
			}
		}
	}
}

func (s *Summary) rowAt(index int) *Row {
	levels, series := len(s.Levels), len(s.Series)
	return s.Row(index/levels/series, index/levels%series, index%levels)
}

// Worst gives at most limit rows, from the one that is furthest from its level. Rows with no such distance
// come last, in the order of summary.csv.
func (s *Summary) Worst(limit int) []*Row {
	misses, order := make([]float64, 0, s.Len()), make([]int, 0, s.Len())
	for row := range s.Rows() {
		misses, order = append(misses, row.Miss()), append(order, len(order))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(misses[b], misses[a]), a-b) })
	rows := make([]*Row, min(limit, len(order)))
	for i := range rows {
		rows[i] = s.rowAt(order[i])
	}
	return rows
}

// MissingRealised is the fraction of a cell's rows that went missing, undefined replicates included.
func (s *Summary) MissingRealised(cell int) float64 {
	if s.External() || s.stored != nil {
		return math.NaN()
	}
	t := s.Tallies[cell]
	return t.MissingRows / float64(t.Replicates) / float64(s.Cells[cell].Population.Size())
}

// Setting states how the data were made and imputed, as every table and figure must.
func (s *Summary) Setting() string { return s.SettingOf(s.Scenario) }

// SettingOf is [Summary.Setting] for a part of the run: a copy of its scenario, with some of its cells and series.
func (s *Summary) SettingOf(part *scenario.Scenario) string {
	if s.External() {
		return "Imputation and noise: external, as in the file of estimates, which is taken on trust. " +
			part.PopulationText()
	}
	text := part.ImputerText() + " "
	if names := outsideNames(part.Series); len(names) > 0 {
		text += "From the command, with its own imputation: " + input.Shorten(strings.Join(names, ", "), 200) + ". "
	}
	return text + part.PopulationText()
}
