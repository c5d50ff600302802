package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/scenario"
)

// Row is one statistic at one level in one cell.
type Row struct {
	measure.Measures
	Cell       *scenario.Cell
	Series     scenario.Series
	Level      float64
	Absent     int64 // Replicates that another program left out.
	Unreliable bool  // The fragile measures' means or SEs may be infinite.
	Theory     theory.Prediction

	twin    *measure.Measures // Where μ₁ ≠ μ₂, those of the same row with μ₁ = μ₂, if the grid has it.
	summary *Summary
}

// Null reports whether the judged measure is an error rate in this row, and not power.
func (r *Row) Null() bool { return r.Cell.Null() }

// Target is what the row's measures are held against.
func (r *Row) Target() measure.Target { return r.Cell.Target(r.Level) }

// Guide is the value that theory gives a measure in this row, or NaN.
func (r *Row) Guide(m *measure.Measure) float64 {
	switch m {
	case measure.RejectionRate:
		return r.Theory.RejectionRate
	case measure.VarianceRatio:
		return r.Theory.VarianceRatio
	}
	return math.NaN()
}

// Alpha is the row's α, or NaN.
func (r *Row) Alpha() float64 { return r.Series.AlphaIn(r.Cell) }

// Miss is how far the error rate is from its level, as |ln(rate/level)|. It is −1 where there is no error rate.
func (r *Row) Miss() float64 {
	if r.Verdict == measure.Undefined || r.Verdict == measure.Power {
		return -1
	}
	// The near end of the interval, so that noise doesn't make a cell look bad.
	return max(math.Log(r.Judged.Low/r.Level), math.Log(r.Level/r.Judged.High), 0)
}

// Biased reports whether the bias is beyond Monte Carlo error.
func (r *Row) Biased() bool {
	bias := r.Of(measure.Bias)
	return math.Abs(bias.Value) > measure.DecisiveZ*bias.MCSE
}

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
	// Another program's statistic never met the scenario's imputer.
	// A swept key keeps its value even so, since it is what tells the cells apart.
	sweeps := func(axis scenario.Axis) bool { return slices.Contains(axis.Keys, key) }
	if r.Series.Method.Origin == method.Outside && !slices.ContainsFunc(r.summary.Axes, sweeps) {
		return key.Outside(r.Cell)
	}
	return key.Resolved(r.Cell)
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
	if r.Judgement() == measure.Power && r.twin.Verdict == measure.Inconclusive {
		notes = append(notes, "holds_level rests on a rate under H0 whose verdict is inconclusive")
	}
	if r.Unreliable {
		notes = append(notes, UnreliableNote+": a slope may be fitted on very few rows")
	}
	return strings.Join(notes, "; ")
}

// UnreliableNote starts the note of a row whose variance ratio can't be trusted.
const UnreliableNote = "variance ratio unreliable"

func (r *Row) tooFew() bool {
	return r.Verdict == measure.Inconclusive && !measure.Enough(r.Defined(), r.Level)
}
