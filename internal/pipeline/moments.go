package pipeline

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
)

// rounding is the spread, as a share of their mean, within which values count as equal. An imputer that averages
// equal values leaves them a few last digits apart, and a t-test of those digits would be noise.
const rounding = 1e-13

// moments describes the values of a column that are not gaps. With no value, all are 0.
type moments struct {
	count, mean float64
	squares     float64 // About the mean.
}

// momentsOf takes one pass, which sums about the first value so that a large mean costs no digits.
func momentsOf(values []float64) moments {
	start := slices.IndexFunc(values, func(x float64) bool { return !math.IsNaN(x) })
	if start < 0 {
		return moments{}
	}
	first := values[start]
	count, sum, squares := kernel.SumObserved(values, first)
	m := moments{count: count, mean: first + sum/count}
	m.squares = squares - sum*sum/m.count
	if noise := rounding * m.mean; m.squares <= m.count*noise*noise {
		m.squares = 0
	}
	return m
}

// classMoments describes a feature in each class.
type classMoments [2]moments

func classMomentsOf(values []float64, size1 int) classMoments {
	return classMoments{momentsOf(values[:size1]), momentsOf(values[size1:])}
}

// count is the number of values in both classes.
func (c *classMoments) count() float64 { return c[0].count + c[1].count }

// fewest is the number of values in the class that has fewer.
func (c *classMoments) fewest() float64 { return min(c[0].count, c[1].count) }

// df is the degrees of freedom within the classes: d = Σ max(o_T − 1, 0), for o_T values in class T.
func (c *classMoments) df() float64 { return max(c[0].count-1, 0) + max(c[1].count-1, 0) }

// squares is the sum of squares within the classes. Over df, it is the pooled variance s².
func (c *classMoments) squares() float64 { return c[0].squares + c[1].squares }

// difference is class 1's mean less class 2's.
func (c *classMoments) difference() float64 { return c[0].mean - c[1].mean }

// scale is 1/o_1 + 1/o_2, which turns the variance of a value into that of the difference.
func (c *classMoments) scale() float64 { return 1/c[0].count + 1/c[1].count }

// completedMoments describes what the imputer left. All the tests that follow it share the one pass.
func (j *Job) completedMoments() []classMoments {
	if j.Completed == j.Observed {
		return j.observedMoments
	}
	if len(j.filledMoments) == 0 {
		j.filledMoments = column.Room(j.filledMoments, len(j.Completed.Columns))
		for _, values := range j.Completed.Columns {
			j.filledMoments = append(j.filledMoments, classMomentsOf(values, j.Completed.Size1))
		}
	}
	return j.filledMoments
}
