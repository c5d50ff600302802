package screen

import (
	"math"
	"regexp"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method/fit"
)

// column gathers one column's moments, in memory that doesn't grow with the rows.
type column struct {
	index int
	name  string
	// Values are summed times scale, a power of two, so that no square overflows or vanishes. It is 0 until a value isn't.
	scale   float64
	classes [2]fit.Class // In the order in which the labels were met.

	texts, likeNumbers int
	firstText          string
	firstTextLine      int
}

func (c *column) numbers() int { return int(c.classes[0].Observed + c.classes[1].Observed) }

func (c *column) hasGaps() bool { return c.classes[0].Missing+c.classes[1].Missing > 0 }

// largestScaled keeps fourth powers, which df's need, well inside float64's range.
const largestScaled = 1e30

// rescale picks a new scale for x, and returns the factor by which earlier sums must change.
func (c *column) rescale(x float64) (factor float64) {
	_, exponent := math.Frexp(x)
	scale := math.Ldexp(1, min(max(-exponent, -1020), 1020))
	if factor = 1; c.scale != 0 {
		factor = scale / c.scale
	}
	c.scale = scale
	return factor
}

func (c *column) needsRescale(x float64) bool {
	return math.Abs(x*c.scale) > largestScaled || c.scale == 0 && math.Abs(x) > 0
}

// unscale takes a difference or an SD back to the file's unit.
func (c *column) unscale(x float64) float64 {
	if c.scale == 0 {
		return x
	}
	return x / c.scale
}

// textsSampled is how many of a column's texts are examined, which is enough to tell its kind.
const textsSampled = 100

var (
	likeNumber   = regexp.MustCompile(`^[<>≤≥~(]?=? ?[-+]?[$€£¥]?(\d[\d,' \x{a0}\x{202f}]*|\d{1,3}(\.\d{3})+(,\d+)?)?[.,]?\d+([eE][-+]?\d+)? ?[%$€£)-]?$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?$`)
	decimalPoint = regexp.MustCompile(`^[-+]?\d*\.\d+([eE][-+]?\d+)?$`)
)

func (c *column) addText(field string, line int) {
	if c.texts++; c.texts == 1 {
		c.firstText, c.firstTextLine = strings.Clone(input.Shorten(field, 60)), line
	}
	if c.texts <= textsSampled && likeNumber.MatchString(field) {
		c.likeNumbers++
	}
}

// checkKind refuses a column that is meant to be numbers but holds something else.
func (c *column) checkKind(file string) error {
	numberLike := c.numbers() + c.texts*c.likeNumbers/max(min(c.texts, textsSampled), 1)
	if c.texts == 0 || 2*numberLike < c.numbers()+c.texts {
		return nil
	}
	cure := "If it means a gap, add it to --na; to leave the column out, use --ignore"
	if decimalComma.MatchString(c.firstText) {
		cure = "If the comma is a decimal mark, use --decimal ','; if it parts thousands, remove it; or see --na and --ignore"
	} else if decimalPoint.MatchString(c.firstText) {
		cure = "It has a point, but --decimal says comma; correct one of them, or see --na and --ignore"
	}
	return input.At(file, c.firstTextLine, "column %s looks like numbers, but %s is not one (%s like it). %s",
		input.Quote(c.name), input.Quote(c.firstText), table.Plural(c.texts, "value"), cure)
}
