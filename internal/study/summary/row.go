package summary

import (
	"fmt"
	"math"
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

// Miss scores how far the row's error rate is from its level, to rank rows from the worst. With low and high the ends
// of the rate's interval, a liberal row has 1 + ln(low/level), which outranks every other. A controlled row has 0, and
// the rest have max(1 − level/low, 1 − high/level, 0). It is −1 where there is no error rate. It uses the interval's
// end nearer the level, so that noise doesn't make a cell look bad.
func (r *Row) Miss() float64 {
	switch r.Verdict {
	case measure.Undefined, measure.Power:
		return -1
	case measure.Liberal:
		return 1 + math.Log(r.Judged.Low/r.Level)
	case measure.Controlled: // The level is only a bound, so a rate far under it is no fault.
		return 0
	default:
		return max(1-r.Level/r.Judged.Low, 1-r.Judged.High/r.Level, 0)
	}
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

// Method names the row's statistic, after its imputer if that tells methods apart, as in "median + naive".
func (r *Row) Method() string {
	s := r.summary
	namesImputers := s.Measures.Merit != nil || s.Sweeps(scenario.ImputationKey)
	if namesImputers && r.Series.Method.UsesImputer() || s.FollowsCommand(r.Series) {
		return r.Value(scenario.ImputationKey).Word + " + " + r.seriesName()
	}
	return r.seriesName()
}

// seriesName is the row's statistic, with its α if the run has several.
func (r *Row) seriesName() string {
	if len(r.summary.Series) == len(r.summary.Statistics) {
		return r.Series.Statistic
	}
	return r.Series.String()
}

// setting gives the row's swept keys but the imputer, as they would be typed.
func (r *Row) setting() string {
	var parts []string
	for _, c := range CellColumns(r.summary.Scenario, cellOf) {
		if c.Name != scenario.ImputationKey.Name {
			parts = append(parts, c.Name+"="+c.Value(r))
		}
	}
	return strings.Join(parts, " ")
}

// Value is a key's value in the row, as summary.csv gives it.
func (r *Row) Value(key *scenario.Key) scenario.Value {
	switch key {
	case scenario.AlphaKey:
		return scenario.Value{Number: r.Alpha()}
	case scenario.LevelKey:
		return scenario.Value{Number: r.Level}
	}
	return r.summary.ValueFor(r.Cell, r.Series, key)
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
		notes = append(notes, "variance ratio unreliable: a slope may be fitted on very few rows")
	}
	if merit := r.summary.Measures.Merit; merit != nil && r.Withholds(merit) && !math.IsNaN(r.Of(merit).Value) {
		verb := "is"
		if r.tooFew() {
			verb = "looks"
		}
		notes = append(notes, "its "+merit.Name+" is no merit, since it "+verb+" liberal")
	}
	if r.summary.Remark != "" && r.Series.Method.Origin == method.Outside {
		notes = append(notes, r.summary.Remark)
	}
	return strings.Join(notes, "; ")
}

func (r *Row) tooFew() bool {
	return r.Verdict == measure.Inconclusive && !measure.Enough(r.Defined(), r.Level)
}

// looksLiberal reports whether the error rate's interval is above Bradley's band. The verdict is then liberal, unless
// the replicates are too few for one.
func (r *Row) looksLiberal() bool {
	_, highest := measure.BradleyBand(r.Level)
	return r.Judged.Low > highest
}
