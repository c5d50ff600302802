// Package summary turns a scenario's tallies into rows of measures, with theory, verdicts and notes.
//
// A [Summary] holds only the tallies, and computes each [Row] when it is asked for, so a million rows cost no
// more memory than their sums. Statistics that another program computed stand beside the scenario's own.
// It knows a scenario only by its keys, its methods and its set of measures.
package summary

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// Summary is a finished run.
type Summary struct {
	*scenario.Scenario
	Tallies []*measure.Cell
	// SeedUnknown is set where the rows were read back without the record of their run.
	SeedUnknown bool
	// Remark, if set, joins the note of each row that a command gave.
	Remark string

	fromFile bool                       // The estimates came from a file.
	stored   map[place]measure.Measures // In place of tallies, where the rows were read back.
	// For each cell, the index of its twin under H0, or −1. twins says whether a test holds its level, and exactTwins
	// gives adjusted power its threshold. See [scenario.Scenario.Twins] and [scenario.Scenario.ExactTwins].
	twins, exactTwins []int
}

// place is where a row stands, by indices into the scenario's cells, series and levels.
type place struct{ cell, series, level int }

// places yields those that have a row, in the order of summary.csv.
func (s *Summary) places(yield func(place) bool) {
	for cell := range s.Cells {
		for series := range s.Series {
			if !s.Applies(&s.Cells[cell], s.Series[series]) {
				continue
			}
			for level := range s.Levels {
				if !yield(place{cell, series, level}) {
					return
				}
			}
		}
	}
}

// Len is the number of rows.
func (s *Summary) Len() (rows int) {
	for range s.places {
		rows++
	}
	return rows
}

// Rows yields every row, in the order of summary.csv.
func (s *Summary) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		s.places(func(at place) bool { return yield(s.Row(at.cell, at.series, at.level)) })
	}
}

// Row computes a row from indices. It is nil where the series doesn't apply to the cell.
func (s *Summary) Row(cell, series, level int) *Row {
	row := &Row{Cell: &s.Cells[cell], Series: s.Series[series], Level: s.Levels[level], summary: s}
	if !s.Applies(row.Cell, row.Series) {
		return nil
	}
	row.Measures = s.measures(place{cell, series, level})
	row.Absent = s.Replicates - row.Replicates
	row.Unreliable = row.Verdict != measure.Undefined && row.Cell.Unreliable(row.Series.Method, s.Replicates)
	row.Theory = row.Cell.Predict(row.Series, row.Level)
	if row.Verdict == measure.Power && !row.Null() && s.twins[cell] >= 0 {
		row.twin = new(s.measures(place{s.twins[cell], series, level}))
	}
	return row
}

func (s *Summary) measures(at place) measure.Measures {
	if s.stored != nil {
		return s.stored[at]
	}
	target := s.Cells[at.cell].Target(s.Levels[at.level])
	target.LevelIndex = at.level
	if s.AdjustPower && target.Effect != 0 && s.exactTwins[at.cell] >= 0 {
		target.Twin, _ = s.tally(s.exactTwins[at.cell], at.series)
	}
	tally, replicates := s.tally(at.cell, at.series)
	return s.Measures.Read(tally, replicates, target)
}

// tally is that of a series in a cell, with the replicates that were run or that another program reported.
func (s *Summary) tally(cell, series int) (tally *measure.Statistic, replicates int64) {
	if s.Series[series].Method.Origin != method.Outside {
		return &s.Tallies[cell].Statistics[series], s.Tallies[cell].Replicates
	}
	theirs := s.Tallies[cell].OutsideLike(identity(s.Series[series]))
	return &theirs.Statistic, theirs.Lines
}

// Worst gives at most limit rows, from the one that is furthest from its level. Rows with no such distance
// come last, in the order of summary.csv. Those that only repeat another row are left out.
func (s *Summary) Worst(limit int) (rows []*Row) {
	type ranked struct {
		place
		miss float64
	}
	var all []ranked
	for at := range s.places {
		if row := s.Row(at.cell, at.series, at.level); !s.Repeats(row.Cell, row.Series) {
			all = append(all, ranked{at, row.Miss()})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.miss, a.miss) })
	for _, at := range all[:min(limit, len(all))] {
		rows = append(rows, s.Row(at.cell, at.series, at.level))
	}
	return rows
}

// missingRealised is the fraction of a cell's rows that went missing, undefined replicates included.
func (s *Summary) missingRealised(cell int) float64 {
	if s.fromFile || s.stored != nil {
		return math.NaN()
	}
	t := s.Tallies[cell]
	return t.MissingRows / float64(t.Replicates) / float64(s.Cells[cell].Rows())
}

// Setting states how the data were made and imputed, as every table and figure must.
func (s *Summary) Setting() string { return s.SettingOf(s.Scenario) }

// SettingOf is [Summary.Setting] for a part of the run: a copy of its scenario, with some of its cells and series.
func (s *Summary) SettingOf(part *scenario.Scenario) string {
	if s.fromFile {
		return "Imputation and noise: external, as in the file of estimates, which is taken on trust. " +
			part.DataBrief()
	}
	var outside []string
	for _, series := range part.Series {
		if series.Method.Origin == method.Outside && !slices.Contains(outside, series.Statistic) {
			outside = append(outside, series.Statistic)
		}
	}
	text := part.ImputerText() + " "
	switch {
	case outside == nil:
	case s.Measures.Merit != nil:
		text += "The command is shown as " + scenario.ExternalImputation + ". "
	default:
		text += "From the command, with its own imputation: " + input.Shorten(strings.Join(outside, ", "), 200) + ". "
	}
	return text + part.DataBrief()
}
