// Package fit reduces a dataset to a few moments, and imputes its gaps from those moments alone.
package fit

import "math"

// Class holds all that any statistic needs of one class. Sums of squares and products are centred.
type Class struct {
	Observed, Missing       float64 // Counts of rows.
	MeanS, MeanH            float64 // Over the observed rows,
	SS, SH, HH              float64 // as are these.
	MissingMeanH, MissingHH float64
}

// Size is the number of rows.
func (c *Class) Size() float64 { return c.Observed + c.Missing }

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

// Rescale changes the units of H and S, as if every row had been multiplied by these factors.
func (c *Class) Rescale(h, s float64) {
	c.MeanS, c.MeanH, c.MissingMeanH = c.MeanS*s, c.MeanH*h, c.MissingMeanH*h
	c.SS, c.SH, c.HH, c.MissingHH = c.SS*s*s, c.SH*s*h, c.HH*h*h, c.MissingHH*h*h
}

// Helper gives, over all rows, how far the mean of H is from its observed mean, and its sum of squares.
func (c *Class) Helper() (shift, squares float64) {
	gap := c.MissingMeanH - c.MeanH
	shift = gap * c.Missing / c.Size()
	return shift, c.HH + c.MissingHH + c.Observed*gap*shift
}

// Regress fits S on H from centred sums. ok is false for a constant helper.
func Regress(ss, sh, hh float64) (slope, rss float64, ok bool) {
	slope = sh / hh
	return slope, residual(ss-slope*sh, ss), hh > 0
}

// residual drops what is only rounding, so that a perfect helper leaves exactly nothing.
func residual(rss, ss float64) float64 {
	if rss < 1e-12*ss {
		return 0
	}
	return rss
}

// Rand is a source of the draws that imputation needs.
type Rand interface {
	Float64() float64
	NormFloat64() float64
	ChiSquared(df int) float64
}

// Line predicts S in one class: Height at that class's observed mean of H, rising by Slope.
type Line struct{ Slope, Height float64 }

// Complete fills the gaps from line plus noise of SD noiseSD, drawn as its moments.
// It returns the completed mean and centred sum of squares of S.
func (c *Class) Complete(line Line, noiseSD float64, rand Rand) (mean, squares float64) {
	if c.Missing == 0 {
		return c.MeanS, c.SS
	}
	imputedMean := line.Height + line.Slope*(c.MissingMeanH-c.MeanH)
	imputedSquares := line.Slope * line.Slope * c.MissingHH
	if noiseSD > 0 {
		imputedMean += noiseSD * rand.NormFloat64() / math.Sqrt(c.Missing)
		df := int(c.Missing) - 1
		if c.MissingHH > 0 { // One df of the noise lies along H.
			along := line.Slope*math.Sqrt(c.MissingHH) + noiseSD*rand.NormFloat64()
			imputedSquares = along * along
			df--
		}
		imputedSquares += noiseSD * noiseSD * rand.ChiSquared(df)
	}
	gap := imputedMean - c.MeanS
	shift := gap * (c.Missing / c.Size())
	return c.MeanS + shift, c.SS + imputedSquares + c.Observed*gap*shift
}
