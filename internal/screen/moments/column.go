package moments

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
)

// Column is a feature with its moments.
type Column struct {
	*features.Feature
	Unit
	observed, missing [2]sums // By class. Variable 0 is the feature, which is 0 in its gaps.
	// preview is its first values in each class, either class first, if helpers are to be suggested.
	preview *[2][]float64
}

// add takes in the feature's value in each of a block's samples.
func (c *Column) add(values []float64, b *block) {
	if c.isOutgrownBy(max(-c.Low(), c.High())) {
		for _, x := range values { // One by one, so that the unit doesn't depend on how many come together.
			if c.isOutgrownBy(x) {
				factor := c.adopt(x)
				c.eachSums(func(s *sums) { s.rescale(0, factor) })
			}
		}
	}
	for class := range 2 {
		observed, missing := b.part(class, values)
		c.observed[class].add(observed, c.scale, b)
		c.missing[class].add(missing, c.scale, b)
	}
}

func (c *Column) eachSums(change func(*sums)) {
	for class := range 2 {
		change(&c.observed[class])
		change(&c.missing[class])
	}
}

// Skewness is m₃/m₂^1.5, of the observed values about their class means. It is NaN for a constant.
func (c *Column) Skewness() float64 {
	one, two, count := &c.observed[0], &c.observed[1], float64(c.Observed())
	variance := (one.product(0, 0) + two.product(0, 0)) / count
	return (one.cubes + two.cubes) / count / (variance * math.Sqrt(variance))
}

// Moments sets w to a feature's moments, in the scaled units. Where the table has no helper, w has a constant one.
func (t *Table) Moments(c *Column, w *fit.Wide) {
	helpers := append(make([]term, 0, 8), t.design.terms...) // With few helpers, this stays on the stack.
	if len(helpers) == 0 {
		helpers = append(helpers, term{value: mostVariables + 1}) // No sums hold this variable, so it reads as 0.
	}
	var feature term
	if t.Log2 && !c.IsHelper {
		feature.leastSize = c.Scale(1)
	}
	w.Reset(len(helpers))
	for class := range 2 {
		c.observed[class].write(&w.Observed[class], append(helpers, feature))
		c.missing[class].write(&w.Missing[class], helpers)
	}
}

// Unit is the factor by which a column's values are multiplied, so that no square overflows or vanishes. It is a
// power of two, and so changes no digit of any result.
type Unit struct{ scale float64 } // It is 0 while every value has been 0.

// isOutgrownBy reports whether x needs another scale. It is false for NaN.
func (u *Unit) isOutgrownBy(x float64) bool {
	const largest = 1e30 // Degrees of freedom need fourth powers, which must stay well inside float64's range.
	return math.Abs(x*u.scale) > largest || u.scale == 0 && math.Abs(x) > 0
}

// adopt picks the scale that brings x near 1, and returns the factor by which earlier values must change.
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

// block is the classes and helpers of several samples, whose values a feature takes in together. Its sums then stay in
// registers, where those of a whole row of a wide table would not even fit the processor's cache.
type block struct {
	ofClass   [2][]int    // The samples of each class.
	variables [][]float64 // Each sample's: a place for the feature, and then the helpers' variables.

	cells, deviations []float64
	observed, missing []reading
}

// reading is a feature's value in one of a block's samples.
type reading struct {
	sample int
	value  float64
}

// reset makes the block one of samples with these classes, and with variables that are all 0.
func (b *block) reset(classes []uint8, variables int) {
	width, count := max(variables, pair), len(classes) // No helper is summed as one that is 0.
	b.cells = append(b.cells[:0], make([]float64, width*count)...)
	b.variables = slices.AppendSeq(b.variables[:0], slices.Chunk(b.cells, width))
	b.deviations = column.Resize(b.deviations, width)
	b.observed, b.missing = column.Resize(b.observed, count), column.Resize(b.missing, count)
	b.ofClass = [2][]int{b.ofClass[0][:0], b.ofClass[1][:0]}
	for sample, class := range classes {
		b.ofClass[class] = append(b.ofClass[class], sample)
	}
}

// part sorts a class's values into the observed and the gaps, which read 0. Both last until the next call.
// It has no branch, since no processor can guess where the gaps are.
func (b *block) part(class int, values []float64) (observed, missing []reading) {
	observed, missing = b.observed, b.missing
	gaps := 0
	for i, sample := range b.ofClass[class] {
		value := values[sample]
		observed[i-gaps], missing[gaps] = reading{sample, value}, reading{sample, 0}
		gaps += column.OneIf(math.IsNaN(value))
	}
	return observed[:len(b.ofClass[class])-gaps], missing[:gaps]
}
