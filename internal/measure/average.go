package measure

import (
	"math"
	"slices"
)

// Mean holds the sums that give a mean and its error.
type Mean struct{ Sum, Squares float64 }

// With is the sums with one more value.
func (m Mean) With(x float64) Mean { return Mean{m.Sum + x, m.Squares + x*x} }

func (m Mean) plus(other Mean) Mean { return Mean{m.Sum + other.Sum, m.Squares + other.Squares} }

// shareOf is the sums of values that are 1 for each of the events, and otherwise 0.
func shareOf(events int) Mean { return Mean{float64(events), float64(events)} }

// estimate is the mean of count values, with its error.
func (m Mean) estimate(count int64, scale Scale) Estimate {
	n := float64(count)
	mean := m.Sum / n
	if scale == Share { // The binomial error, as for the rejection rate.
		return Estimate{mean, math.Sqrt(mean * (1 - mean) / n)}
	}
	return Estimate{mean, math.Sqrt(max(m.Squares-m.Sum*mean, 0) / ((n - 1) * n))}
}

// Average sums the values of one measure at one level. It has a count of its own, since a replicate may have no value.
type Average struct {
	Measure string
	Level   int // The level's index.
	Count   int64
	Sums    Mean
}

// add takes in a value, unless it is NaN.
func (a *Average) add(value float64) {
	if !math.IsNaN(value) {
		a.Count, a.Sums = a.Count+1, a.Sums.With(value)
	}
}

func (a Average) estimate() Estimate {
	if a.Count < 2 {
		return NoEstimate()
	}
	e := a.Sums.estimate(a.Count, Signed)
	if spread := e.MCSE * math.Sqrt(float64(a.Count)); spread < 1e-6*math.Abs(e.Value) {
		e.MCSE = 0 // The values were all the same, and this is the rounding of their squares.
	}
	return e
}

// average finds an average, or adds an empty one.
func (s *Statistic) average(measure string, level int) *Average {
	i := s.indexOfAverage(measure, level)
	if i < 0 {
		i, s.Averages = len(s.Averages), append(s.Averages, Average{Measure: measure, Level: level})
	}
	return &s.Averages[i]
}

func (s *Statistic) indexOfAverage(measure string, level int) int {
	return slices.IndexFunc(s.Averages, func(a Average) bool { return a.Level == level && a.Measure == measure })
}
