package measure

import (
	"math"
	"slices"
)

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
