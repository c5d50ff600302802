package features

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Feature is a column of numbers or, with features in rows, a row of them.
type Feature struct {
	Name string // It tells the feature from all others.
	// Key is the name in the file, which may be blank or shared, but does not depend on the order of the features.
	Key string
	// Index numbers the features from 0 as they are met. It stays the same when earlier ones are left out.
	Index    int
	IsHelper bool
	Classes  [2]Class
	Kept     []string // Its text in the columns of [Table.Kept].

	*content
	place         int // Its column, from 1, or its line.
	zeros         int // These two are complete only if no value is negative.
	leastPositive float64
	notPositive   *example // A value that has no logarithm.
}

// Class describes a feature's values in one class.
type Class struct {
	Observed, Missing int
	Low, High         float64 // They are +Inf and −Inf if nothing is observed.
}

func (c *Class) count(samples, gaps int) {
	c.Observed += samples - gaps
	c.Missing += gaps
}

// Observed counts the values in both classes.
func (f *Feature) Observed() int { return f.Classes[0].Observed + f.Classes[1].Observed }

func (f *Feature) missing() int { return f.Classes[0].Missing + f.Classes[1].Missing }

// Fewest is the number of values in the class that has fewer.
func (f *Feature) Fewest() int { return min(f.Classes[0].Observed, f.Classes[1].Observed) }

// HasGaps reports whether any value is missing.
func (f *Feature) HasGaps() bool { return f.missing() > 0 }

// GapShare is the share of all samples in which the feature has a gap.
func (f *Feature) GapShare() float64 { return float64(f.missing()) / float64(f.missing()+f.Observed()) }

// Low is the least value.
func (f *Feature) Low() float64 { return min(f.Classes[0].Low, f.Classes[1].Low) }

// High is the greatest value.
func (f *Feature) High() float64 { return max(f.Classes[0].High, f.Classes[1].High) }

// tally adds values, of samples in the given classes, to the counts and ranges.
// A gap fails every comparison, so no branch depends on where the gaps are, which a processor can't guess.
func (f *Feature) tally(values []float64, classes []uint8) {
	var gaps, second, gapsInSecond int // Counted apart from f, so that they stay in registers.
	for i, x := range values {
		class, gap := int(classes[i]&1), column.OneIf(math.IsNaN(x))
		gaps, second, gapsInSecond = gaps+gap, second+class, gapsInSecond+gap*class
		c := &f.Classes[class]
		if x < c.Low {
			c.Low = x
		}
		if x > c.High {
			c.High = x
		}
	}
	f.Classes[0].count(len(values)-second, gaps-gapsInSecond)
	f.Classes[1].count(second, gapsInSecond)
	if f.Low() < 0 { // Its zeros are then plainly values.
		return
	}
	for _, x := range values {
		if x == 0 {
			f.zeros++
		} else if x < f.leastPositive {
			f.leastPositive = x
		}
	}
}

// zerosLookLikeGaps reports whether zeros are a tenth or more of values that are otherwise positive, and are neither
// counts, shares nor a code with two values.
func (f *Feature) zerosLookLikeGaps() bool {
	abound := f.zeros >= 3 && 10*f.zeros >= f.Observed()
	isCountOrCode := f.leastPositive == 1 || f.High() <= 1 || f.High() == f.leastPositive
	return abound && f.Low() == 0 && !isCountOrCode && !f.IsHelper
}
