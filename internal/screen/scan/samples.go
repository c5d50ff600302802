package scan

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
)

// samples are the classes and helpers of several samples, whose values a feature takes in together.
// Its sums then stay in registers, where a wide table's would not even fit the processor's cache.
type samples struct {
	classes   []int
	ofClass   [2][]int
	variables [][]float64 // Each sample's, as [helpers.row] held them.
	width     int         // Of the last sample's variables. An earlier one's may be fewer.

	observed, missing []reading // These three are scratch.
	deviations        []float64
}

// reading is a feature's value in one sample.
type reading struct {
	sample int
	value  float64
}

func (s *samples) count() int { return len(s.variables) }

// add copies a sample. One with no helper gets a helper that is 0, and so the quick path for a pair.
func (s *samples) add(class int, variables []float64) {
	next := s.count()
	s.classes, s.ofClass[class] = append(s.classes, class), append(s.ofClass[class], next)
	s.width = max(len(variables), pair)
	s.variables = slices.Grow(s.variables, 1)[:next+1] // This finds the memory of a sample from before [samples.clear].
	s.variables[next] = append(s.variables[next][:0], variables...)
	if len(variables) < pair {
		s.variables[next] = append(s.variables[next], 0)
	}
	s.observed, s.missing = append(s.observed, reading{}), append(s.missing, reading{})
	s.deviations = slices.Grow(s.deviations[:0], s.width)[:s.width]
}

func (s *samples) clear() {
	s.classes, s.ofClass = s.classes[:0], [2][]int{s.ofClass[0][:0], s.ofClass[1][:0]}
	s.variables, s.observed, s.missing = s.variables[:0], s.observed[:0], s.missing[:0]
}

// part sorts a class's values into the observed and the gaps, which read 0. Both last until the next call.
// It has no branch, since no processor can guess where the gaps are.
func (s *samples) part(class int, values []float64) (observed, missing []reading) {
	observed, missing = s.observed, s.missing
	gaps := 0
	for i, sample := range s.ofClass[class] {
		value := values[sample]
		observed[i-gaps], missing[gaps] = reading{sample, value}, reading{sample, 0}
		gaps += column.OneIf(math.IsNaN(value))
	}
	return observed[:len(s.ofClass[class])-gaps], missing[:gaps]
}
