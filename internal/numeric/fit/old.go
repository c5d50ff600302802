package fit

import (
	"math"
	"slices"
)

// Add takes in one row, by Welford's updates, under which a constant column has exactly no variance.
// A gap is an s of NaN.
func (c *Class) Add(h, s float64) {
	if math.IsNaN(s) {
		c.Missing++
		dh := h - c.MissingMeanH
		c.MissingMeanH += dh / c.Missing
		c.MissingHH += dh * (h - c.MissingMeanH)
		return
	}
	c.Observed++
	dh, ds, weight := h-c.MeanH, s-c.MeanS, 1/c.Observed
	c.MeanH += dh * weight
	c.MeanS += ds * weight
	c.HH += dh * (h - c.MeanH)
	c.SH += dh * (s - c.MeanS)
	c.SS += ds * (s - c.MeanS)
}

// Resize gives a slice of n elements of no particular value, in the old one's memory if that will do.
func Resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

// Sealed hides a [Data] from other modules. estimator.Sample is defined as Sealed,
// so only the packages that make samples can convert one and look inside.
type Sealed struct{ data Data }

// Data returns what is sealed.
func (s *Sealed) Data() *Data { return &s.data }

// Copy is a dataset's moments that can be imputed afresh with no change to the original. It reuses its memory.
type Copy struct {
	sealed Sealed
	wide   Wide
}

// Of makes the copy, which lasts until the original changes: the two share the sums that no imputer writes.
func (c *Copy) Of(original *Sealed) *Sealed {
	c.sealed = *original
	if wide := original.data.Wide; wide != nil {
		c.wide.Observed, c.wide.Missing = wide.Observed, wide.Missing
		for class, slopes := range wide.Slopes {
			c.wide.Slopes[class] = append(c.wide.Slopes[class][:0], slopes...)
		}
		c.sealed.data.Wide = &c.wide
	}
	return &c.sealed
}
