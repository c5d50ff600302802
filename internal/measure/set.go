package measure

import (
	"math"
	"slices"

	"example.com/imputesim/internal/host/list"
)

// Set is the measures of one kind of scenario.
type Set struct {
	Measures []*Measure // In the order of their columns.
	Judged   *Measure   // The error rate that a verdict is about.
	Merit    *Measure   // What ranks the methods that hold their level, or nil.
	Release  int        // The release that brought the set. None of its runs' columns is older.
	Verdicts []Verdict  // All that Judge can give.
	// Judge gives the verdict on the judged measure, over the defined replicates.
	Judge func(rate Rate, defined int64, target Target) Verdict
}

// OneFeature measures a test of one feature. Add a measure at the end.
var OneFeature = &Set{
	Measures: []*Measure{RejectionRate, VarianceRatio, Bias, Coverage, IntervalWidth, MSE, RejectionUpper},
	Judged:   RejectionRate,
	Verdicts: []Verdict{Calibrated, Liberal, Conservative, Inconclusive, Undefined, Power},
	Judge:    Judge,
}

// Tallied are the measures of one feature that keep sums of their own, in the order of [Statistic.Means].
var Tallied = list.Where(OneFeature.Measures, func(m *Measure) bool { return m.Tally != nil })

// Named finds a measure, or returns nil.
func (s *Set) Named(name string) *Measure {
	if i := slices.Index(Names(s.Measures), name); i >= 0 {
		return s.Measures[i]
	}
	return nil
}

// With is the set with one more measure.
func (s *Set) With(m *Measure) *Set {
	wider := *s
	wider.Measures = append(slices.Clip(s.Measures), m)
	return &wider
}

// Has reports whether m is in the set.
func (s *Set) Has(m *Measure) bool { return slices.Contains(s.Measures, m) }

// Measures is how one method performed at one level, over its defined replicates.
type Measures struct {
	Replicates, Undefined int64
	Values                []Estimate // One for each measure of the set.
	Judged                Rate       // The set's judged measure, with the interval that the verdict rests on.
	EmpiricalVariance     float64    // Of Δ.
	Verdict               Verdict

	set *Set
}

// Read measures a tally. replicates includes the undefined ones, which a tally doesn't count.
func (s *Set) Read(tally *Statistic, replicates int64, target Target) Measures {
	values := make([]Estimate, len(s.Measures))
	for i, m := range s.Measures {
		values[i] = m.of(tally, target)
	}
	m := s.Restore(replicates, replicates-tally.Moments.Count, values)
	m.EmpiricalVariance = finite(tally.Moments.Variance().Value * target.Unit * target.Unit)
	m.Verdict = s.Judge(m.Judged, m.Defined(), target)
	return m
}

// Restore makes Measures of values that were read before, one for each measure. It sets no verdict.
func (s *Set) Restore(replicates, undefined int64, values []Estimate) Measures {
	m := Measures{Replicates: replicates, Undefined: undefined, Values: values, set: s}
	m.Judged = m.rate(s.Judged)
	return m
}

// Defined is R, the replicates that the measures rest on.
func (m *Measures) Defined() int64 { return m.Replicates - m.Undefined }

// UndefinedShare is the share of all the replicates that are undefined.
func (m *Measures) UndefinedShare() Estimate { return NewRate(m.Undefined, m.Replicates).Estimate }

// Of is one measure's value. A measure that is not in the set has none.
func (m *Measures) Of(measure *Measure) Estimate {
	if i := slices.Index(m.set.Measures, measure); i >= 0 {
		return m.Values[i]
	}
	return NoEstimate()
}

// Interval is a measure's 95% interval: Wilson's for a share, and otherwise the normal one.
func (m *Measures) Interval(measure *Measure) (low, high float64) {
	rate := m.rate(measure)
	return rate.Low, rate.High
}

func (m *Measures) rate(measure *Measure) Rate {
	e := m.Of(measure)
	if measure.Scale == Share && !math.IsNaN(e.Value) {
		return NewRate(Events(e.Value, m.Defined()), m.Defined())
	}
	low, high := e.Interval(Z95)
	if measure.Scale == Fraction {
		low, high = max(low, 0), min(high, 1)
	}
	return Rate{e, low, high}
}

// Events is the count of events that make up a share of some trials.
func Events(share float64, trials int64) int64 { return int64(math.Round(share * float64(trials))) }
