package measure

import (
	"math"
	"slices"
)

// Measures is how one statistic performed at one level, over its defined replicates.
type Measures struct {
	Replicates, Undefined int64
	Values                []Estimate // One for each of [All].
	Rejection             Rate       // [RejectionRate], with the interval that the verdict rests on.
	EmpiricalVariance     float64
	Verdict               Verdict
}

// Measure reads a tally of so many replicates, the undefined ones included.
func (s *Statistic) Measure(replicates int64, target Target) Measures {
	defined := s.Moments.Count
	m := Measures{
		Replicates: replicates, Undefined: replicates - defined,
		Values:            make([]Estimate, len(All)),
		Rejection:         NewRate(0, 0),
		EmpiricalVariance: finite(s.Moments.Variance().Value * target.Unit * target.Unit),
	}
	for i, measure := range All {
		m.Values[i] = measure.of(s, target)
	}
	if defined >= 2 {
		m.Rejection = NewRate(s.Rejections[target.LevelIndex], defined)
	}
	m.Verdict = Judge(m.Rejection, defined, target)
	return m
}

// Defined is R, the replicates that the measures rest on.
func (m *Measures) Defined() int64 { return m.Replicates - m.Undefined }

// Of is one measure's value.
func (m *Measures) Of(measure *Measure) Estimate { return m.Values[slices.Index(All, measure)] }

// Interval is a measure's 95% interval: Wilson's for a share, and otherwise the normal one.
func (m *Measures) Interval(measure *Measure) (low, high float64) {
	e := m.Of(measure)
	if measure.Scale != Share || math.IsNaN(e.Value) {
		return e.Interval(Z95)
	}
	rate := NewRate(Events(e.Value, m.Defined()), m.Defined())
	return rate.Low, rate.High
}

// Events is the count that a share of so many trials stands for.
func Events(share float64, trials int64) int64 { return int64(math.Round(share * float64(trials))) }
