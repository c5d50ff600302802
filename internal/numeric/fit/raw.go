package fit

import "math"

// Raw is a class's counts, and its uncentred sums of values, squares and products.
// Centring them cancels digits, so their origin must lie among the values.
type Raw struct {
	Observed, H, S, HH, SH, SS   float64 // Over the observed rows.
	Missing, MissingH, MissingHH float64
}

// Centre sets the moments, by Σ(x − x̄)(y − ȳ) = Σxy − ȳ·Σx. A group of under two rows has exactly no spread.
func (r *Raw) Centre(c *Class) {
	*c = Class{Observed: r.Observed, Missing: r.Missing}
	if r.Observed > 0 {
		c.MeanH, c.MeanS = r.H/r.Observed, r.S/r.Observed
	}
	if r.Observed > 1 {
		c.HH, c.SH, c.SS = notNegative(r.HH-r.H*c.MeanH), r.SH-r.H*c.MeanS, notNegative(r.SS-r.S*c.MeanS)
	}
	if r.Missing > 0 {
		c.MissingMeanH = r.MissingH / r.Missing
	}
	if r.Missing > 1 {
		c.MissingHH = notNegative(r.MissingHH - r.MissingH*c.MissingMeanH)
	}
}

// notNegative is max(x, 0), without the cost of its care for NaN and −0.
func notNegative(x float64) float64 {
	if x < 0 {
		return 0
	}
	return x
}

// Set computes the moments from a class's rows. A gap is an s of NaN, and a nil h stands for no helper.
// The observed rows and the missing ones are each summed about their first, so a constant has exactly no variance.
func (c *Class) Set(h, s []float64) {
	var r Raw
	var originS, originH, missingOriginH, x float64
	for row, y := range s {
		if h != nil {
			x = h[row]
		}
		if math.IsNaN(y) {
			if r.Missing == 0 {
				missingOriginH = x
			}
			dh := x - missingOriginH
			r.Missing, r.MissingH, r.MissingHH = r.Missing+1, r.MissingH+dh, r.MissingHH+dh*dh
			continue
		}
		if r.Observed == 0 {
			originS, originH = y, x
		}
		ds, dh := y-originS, x-originH
		r.Observed, r.H, r.S = r.Observed+1, r.H+dh, r.S+ds
		r.HH, r.SH, r.SS = r.HH+dh*dh, r.SH+ds*dh, r.SS+ds*ds
	}
	r.Centre(c)
	c.MeanS, c.MeanH, c.MissingMeanH = c.MeanS+originS, c.MeanH+originH, c.MissingMeanH+missingOriginH
}
