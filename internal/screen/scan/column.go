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

	*content
	place         int // The column's index or, with features in rows, its line.
	zeros         int // These two are complete only if no value is negative.
	leastPositive float64
	notPositive   *example // A value that has no logarithm.
	values        *series  // Nil when they are not held.
}

// Class is a feature's rows in one class.
type Class struct {
	Low, High float64 // Of the observed values, in the file's unit.

	observed, missing sums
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
	one, two, count := &c.Classes[0].observed, &c.Classes[1].observed, float64(c.Observed())
	variance := (one.product(0, 0) + two.product(0, 0)) / count
	return (one.cubes + two.cubes) / count / (variance * math.Sqrt(variance))
}

// Low is the least value.
func (c *Column) Low() float64 { return min(c.Classes[0].Low, c.Classes[1].Low) }

// High is the greatest value.
func (c *Column) High() float64 { return max(c.Classes[0].High, c.Classes[1].High) }

func newColumn(name string, place int, fields *content) *Column {
	empty := Class{Low: math.Inf(1), High: math.Inf(-1)}
	return &Column{
		Name: name, Key: name, Classes: [2]Class{empty, empty},
		content: fields, place: place, leastPositive: math.Inf(1),
	}
}

// add takes in a value for each of the samples, which is NaN in a gap.
func (c *Column) add(values []float64, of *samples) {
	if c.values != nil {
		for _, x := range values {
			c.values.add(x)
		}
	}
	for class := range c.Classes {
		in := &c.Classes[class]
		observed, missing := of.part(class, values)
		c.noteRange(in, observed)
		if len(observed) > 0 && c.outgrownBy(max(-in.Low, in.High)) {
			c.growUnit(values)
		}
		in.observed.add(observed, c.scale, of)
		in.missing.add(missing, c.scale, of)
	}
}

func (c *Column) noteRange(in *Class, observed []reading) {
	low, high := in.Low, in.High
	for _, r := range observed {
		low, high = min(low, r.value), max(high, r.value)
	}
	in.Low, in.High = low, high
	if low < 0 { // Its zeros are then plainly values.
		return
	}
	for _, r := range observed {
		if r.value == 0 {
			c.zeros++
		} else if r.value < c.leastPositive {
			c.leastPositive = r.value
		}
	}
}

// growUnit takes the values one by one, so that the unit doesn't depend on how many come together.
func (c *Column) growUnit(values []float64) {
	for _, x := range values {
		if !math.IsNaN(x) && c.outgrownBy(x) {
			factor := c.adopt(x)
			c.eachSums(func(s *sums) { s.rescale(0, factor) })
		}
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
