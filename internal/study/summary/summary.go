// Package summary turns a scenario's tallies into rows of measures, with theory, verdicts and notes.
package summary

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/scenario"
)

// Summary is a finished run.
type Summary struct {
	*scenario.Scenario
	Tallies []*measure.Cell
	// Scored is set where the estimates came from a file. It counts that file's replicates, by cell and series.
	Scored [][]int64
}

// Row is one statistic at one level in one cell.
type Row struct {
	measure.Measures
	Cell       *scenario.Cell
	Series     scenario.Series
	Level      float64
	Absent     int64 // Replicates that a file of estimates left out.
	Unreliable bool  // The variance ratio's mean or SE may be infinite.
	Theory     theory.Prediction

	summary *Summary
}

// External reports whether the estimates came from a file.
func (s *Summary) External() bool { return s.Scored != nil }

// Row computes a row from indices.
func (s *Summary) Row(cell, series, level int) *Row {
	row := &Row{Cell: &s.Cells[cell], Series: s.Series[series], Level: s.Levels[level], Theory: theory.None(), summary: s}
	p := &row.Cell.Population
	row.Measures = s.Tallies[cell].Measure(series, level, measure.Target{Level: row.Level, Effect: p.Effect(), Unit: p.SD(0)})
	row.Unreliable = row.Verdict != measure.Undefined && theory.UnreliableRatio(&row.Cell.Cell, row.Series.Statistic, s.Replicates)
	if s.External() {
		row.Absent = s.Replicates - s.Scored[cell][series]
		row.Replicates, row.Undefined = row.Replicates-row.Absent, row.Undefined-row.Absent
		return row
	}
	row.Theory = theory.Predict(&row.Cell.Cell, row.Series.Statistic, row.Alpha(), row.Level)
	return row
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

// Worst gives all rows if there are at most limit, and else the so many that are furthest from their level.
func (s *Summary) Worst(limit int) []*Row {
	if s.Len() <= limit {
		return slices.Collect(s.Rows())
	}
	misses, order := make([]float64, 0, s.Len()), make([]int, 0, s.Len())
	for row := range s.Rows() {
		misses, order = append(misses, row.Miss()), append(order, len(order))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(misses[b], misses[a]), a-b) })
	rows := make([]*Row, limit)
	for i := range rows {
		rows[i] = s.rowAt(order[i])
	}
	return rows
}

// MissingRealised is the fraction of a cell's rows that went missing, undefined replicates included.
func (s *Summary) MissingRealised(cell int) float64 {
	if s.External() {
		return math.NaN()
	}
	t := s.Tallies[cell]
	return t.MissingRows / float64(t.Replicates) / float64(s.Cells[cell].Population.Size())
}

// Setting states how the data were made and imputed, as every table and figure must.
func (s *Summary) Setting() string {
	if s.External() {
		return "Imputation and noise: external, as in the file of estimates. " + s.PopulationText()
	}
	return s.ImputerText() + " " + s.PopulationText()
}

// Alpha is the row's α, or NaN.
func (r *Row) Alpha() float64 { return r.Series.AlphaIn(r.Cell) }

// Miss is how far the rate is from its level, as the size of a log ratio. It is −1 where that has no meaning.
func (r *Row) Miss() float64 {
	if r.Verdict == measure.Undefined || r.Verdict == measure.Power {
		return -1
	}
	// The near end of the interval, so that noise doesn't make a cell look bad.
	return max(math.Log(r.Rejection.Low/r.Level), math.Log(r.Level/r.Rejection.High), 0)
}

// Biased reports whether the bias is beyond Monte Carlo error.
func (r *Row) Biased() bool { return math.Abs(r.Bias.Value) > measure.DecisiveZ*r.Bias.MCSE }

// Name says which row this is.
func (r *Row) Name() string {
	name := r.summary.CellName(r.Cell.Number-1) + ", " + r.Series.String()
	if len(r.summary.Levels) > 1 {
		name += fmt.Sprintf(", level %v", r.Level)
	}
	return name
}

// Value is a key's value in the row, as summary.csv gives it.
func (r *Row) Value(key *scenario.Key) scenario.Value {
	switch key {
	case scenario.AlphaKey:
		return scenario.Value{Number: r.Alpha()}
	case scenario.LevelKey:
		return scenario.Value{Number: r.Level}
	}
	return r.summary.CellValue(r.Cell, key)
}

// CellValue is a cell key's value, as summary.csv gives it. It needs no tallies.
func (s *Summary) CellValue(cell *scenario.Cell, key *scenario.Key) scenario.Value {
	switch {
	case s.External() && key.Name == "imputation":
		return scenario.Value{Word: "external"}
	case s.External() && key.Name == "noise":
		return scenario.Value{Number: math.NaN()}
	case s.External() && key.Name == "sampler":
		return scenario.Value{Word: "rows"} // As the dataset command draws them.
	}
	return key.Resolved(cell)
}

// Note says what a reader must know before using the row's numbers.
func (r *Row) Note() string {
	var notes []string
	switch {
	case r.Verdict == measure.Undefined:
		notes = append(notes, "fewer than 2 replicates were defined")
	case r.Undefined > 0:
		notes = append(notes, fmt.Sprintf("measures are over the %d defined replicates", r.Defined()))
	}
	if r.Absent > 0 {
		notes = append(notes, fmt.Sprintf("%d replicates are absent from the estimates", r.Absent))
	}
	if r.tooFew() {
		notes = append(notes, "too few replicates for a verdict at this level")
	}
	if r.Unreliable {
		notes = append(notes, UnreliableNote+": a slope may be fitted on very few rows")
	}
	return strings.Join(notes, "; ")
}

// UnreliableNote starts the note of a row whose variance ratio can't be trusted.
const UnreliableNote = "variance ratio unreliable"

func (r *Row) tooFew() bool {
	return r.Verdict == measure.Inconclusive && float64(r.Defined())*r.Level < measure.MinExpectedRejections
}

// Verdicts counts the rows with each verdict, in words.
func (s *Summary) Verdicts() string {
	counts := map[measure.Verdict]int{}
	for row := range s.Rows() {
		counts[row.Verdict]++
	}
	var parts []string
	for _, verdict := range []measure.Verdict{measure.Calibrated, measure.Liberal, measure.Conservative, measure.Inconclusive, measure.Undefined, measure.Power} {
		if counts[verdict] > 0 {
			parts = append(parts, table.Grouped(counts[verdict])+" "+string(verdict))
		}
	}
	return strings.Join(parts, ", ")
}
