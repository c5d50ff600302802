package scan

import (
	"cmp"
	"math"
)

// Column is one feature: its moments, in memory that doesn't grow with the rows, and its values while they are held.
type Column struct {
	Name string // It tells the feature from all others.
	// Key is the name in the file, which may be blank or shared, but does not depend on the order of the columns.
	Key      string
	IsHelper bool
	Classes  [2]Class
	Unit

	content
	place         int // The column's index or, with features in rows, its line.
	zeros         int
	leastPositive float64
	notPositive   *example // A value that has no logarithm.
	values        *series  // Nil when they are not held.
}

// Class is a feature's rows in one class.
type Class struct {
	Low, High float64 // Of the observed values, in the file's unit.

	observed, missing sums
	cubes             float64 // The centred sum of the observed values' cubes.
}

// Observed counts the rows with a value.
func (c *Class) Observed() int { return int(c.observed.count) }

// Missing counts the gaps.
func (c *Class) Missing() int { return int(c.missing.count) }

// Observed counts the values in both classes.
func (c *Column) Observed() int { return c.Classes[0].Observed() + c.Classes[1].Observed() }

// Fewest is the number of values in the class that has fewer.
func (c *Column) Fewest() int { return min(c.Classes[0].Observed(), c.Classes[1].Observed()) }

// HasGaps reports whether any value is missing.
func (c *Column) HasGaps() bool { return c.Classes[0].Missing()+c.Classes[1].Missing() > 0 }

// Skewness is that of the observed values about their class means, or NaN for a constant.
func (c *Column) Skewness() float64 {
	one, two, count := &c.Classes[0], &c.Classes[1], float64(c.Observed())
	variance := (one.observed.product(0, 0) + two.observed.product(0, 0)) / count
	return (one.cubes + two.cubes) / count / math.Pow(variance, 1.5)
}

// Low is the least value.
func (c *Column) Low() float64 { return min(c.Classes[0].Low, c.Classes[1].Low) }

// High is the greatest value.
func (c *Column) High() float64 { return max(c.Classes[0].High, c.Classes[1].High) }

func newColumn(name string, place int) *Column {
	empty := Class{Low: math.Inf(1), High: math.Inf(-1)}
	return &Column{Name: name, Key: name, place: place, leastPositive: math.Inf(1), Classes: [2]Class{empty, empty}}
}

// add takes in a value, which is NaN in a gap. row holds the helpers' variables from index 1; the rest is scratch.
func (c *Column) add(class int, x float64, row, deviations []float64) {
	in := &c.Classes[class]
	if c.values != nil {
		c.values.add(x)
	}
	if math.IsNaN(x) {
		row[0] = 0
		in.missing.add(row, deviations)
		return
	}
	if c.outgrownBy(x) {
		c.rescale(c.adopt(x))
	}
	c.noteRange(in, x)

	squares := in.observed.product(0, 0)
	row[0] = x * c.scale
	in.observed.add(row, deviations)
	n := in.observed.count
	step := deviations[0] / n
	in.cubes += step * (deviations[0]*step*(n-1)*(n-2) - 3*squares)
}

func (c *Column) noteRange(in *Class, x float64) {
	in.Low, in.High = min(in.Low, x), max(in.High, x)
	if x == 0 {
		c.zeros++
	}
	if math.Abs(x) < c.leastPositive && x > 0 {
		c.leastPositive = x
	}
}

func (c *Column) rescale(factor float64) {
	for i := range c.Classes {
		c.Classes[i].observed.rescale(0, factor)
		c.Classes[i].cubes *= factor * factor * factor
	}
}

func (c *Column) eachSums(change func(*sums)) {
	for i := range c.Classes {
		change(&c.Classes[i].observed)
		change(&c.Classes[i].missing)
	}
}

// zerosLookLikeGaps reports whether zeros abound among positive values that are neither counts nor codes.
func (c *Column) zerosLookLikeGaps() bool {
	abound := c.zeros >= 3 && 10*c.zeros >= c.Observed()
	isCountOrCode := c.leastPositive == 1 || c.High() <= 1 || c.High() == c.leastPositive
	return abound && c.Low() == 0 && !isCountOrCode && !c.IsHelper
}

// Unit is the power of two by which a column's values are multiplied, so that no square overflows or vanishes.
type Unit struct{ scale float64 } // It is 0 until a value isn't.

// largestScaled keeps fourth powers, which df's need, well inside float64's range.
const largestScaled = 1e30

func (u *Unit) outgrownBy(x float64) bool {
	return math.Abs(x*u.scale) > largestScaled || u.scale == 0 && x != 0
}

// adopt picks the scale that suits x, and returns the factor by which earlier sums must change.
func (u *Unit) adopt(x float64) (factor float64) {
	_, exponent := math.Frexp(x)
	earlier := u.scale
	u.scale = math.Ldexp(1, min(max(-exponent, -1020), 1020))
	return u.scale / cmp.Or(earlier, u.scale)
}

// Scale takes a value from the file's unit to that of the moments.
func (u *Unit) Scale(x float64) float64 { return x * cmp.Or(u.scale, 1) }

// Unscale takes a mean, a difference or an SD back to the file's unit.
func (u *Unit) Unscale(x float64) float64 { return x / cmp.Or(u.scale, 1) }

// MissingFraction is the share of a class's rows in which a feature has a gap.
func (t *Table) MissingFraction(c *Column, class int) float64 {
	return float64(c.Classes[class].Missing()) / float64(t.Sizes[class])
}

// GapShare is the share of all rows in which the feature has a gap.
func (c *Column) GapShare() float64 {
	gaps := c.Classes[0].Missing() + c.Classes[1].Missing()
	return float64(gaps) / float64(gaps+c.Observed())
}
