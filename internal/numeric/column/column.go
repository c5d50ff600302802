// Package column finds the gaps in a column, and gathers and sorts its values, in memory that it reuses.
//
// A simulation does this millions of times to short columns of random numbers, where a mispredicted branch costs
// more than the rest of a row's work. So the loops here count with [OneIf] in place of branching.
package column

import "math"

// OneIf is 1 if a condition holds and 0 if not. It compiles to no branch.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// OnlyIf is x if a condition holds and 0 if not, even where x is NaN. It too compiles to no branch.
func OnlyIf(condition bool, x float64) float64 {
	return math.Float64frombits(math.Float64bits(x) & -uint64(OneIf(condition)))
}

// Pattern lists the rows of a column that are observed and those that are gaps, each in order. It reuses its memory.
type Pattern struct{ Observed, Gaps []int32 }

// Find sets the pattern to that of s, in which a gap is NaN.
func (p *Pattern) Find(s []float64) {
	observed := Resize(p.Observed, len(s))
	gaps := Resize(p.Gaps, len(s))
	gapCount := 0
	for row, value := range s {
		observed[row-gapCount], gaps[gapCount] = int32(row), int32(row)
		gapCount += OneIf(math.IsNaN(value))
	}
	p.Observed, p.Gaps = observed[:len(s)-gapCount], gaps[:gapCount]
}

// Gather gives the values at some rows, in the memory of old if that will do.
// It takes four at a time, and is not inlined, since copying rows is a large part of an imputer with many helpers.
//
//go:noinline
func Gather[T any](old, values []T, rows []int32) []T {
	gathered := Resize(old, len(rows))
	i := 0
	for ; i < len(rows)-3; i += 4 {
		to, from := gathered[i:i+4:i+4], rows[i:i+4:i+4]
		to[0], to[1], to[2], to[3] = values[from[0]], values[from[1]], values[from[2]], values[from[3]]
	}
	for ; i < len(rows); i++ {
		gathered[i] = values[rows[i]]
	}
	return gathered
}

// MeanSD gives the mean and SD of two or more values. The SD of a constant column is exactly 0.
func MeanSD(values []float64) (mean, sd float64) {
	var sum, squares float64
	for _, value := range values {
		sum += value - values[0]
	}
	mean = values[0] + sum/float64(len(values))
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return mean, math.Sqrt(squares / float64(len(values)-1))
}

// Median is the middle one of some sorted values, or the mean of the middle two.
func Median(sorted []float64) float64 { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }
