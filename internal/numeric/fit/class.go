// Package fit reduces a dataset to a few moments, and imputes its gaps from those moments alone.
//
// With one helper, a [Class] of eight numbers holds all that a linear imputer or a t statistic needs.
// With several, a [Wide] holds matrices beside it, and a [Solver] fits them. Once the slopes are known,
// the helpers act only through their fitted sum, so [Wide.Along] leads back to the case of one helper.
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

// VarianceOfMean is s²/o, the estimated variance of the observed mean of S.
func (c *Class) VarianceOfMean() float64 { return c.SS / (c.Observed * (c.Observed - 1)) }

// Helper gives H̄_all − H̄_obs, and the centred sum of squares of H over all rows. Two groups of o and m rows, whose
// means are g apart, join with o·m·g²/(o + m) added to their own sums of squares (Chan, Golub and LeVeque, 1983).
func (c *Class) Helper() (shift, squares float64) {
	gap := c.MissingMeanH - c.MeanH
	shift = gap * c.Missing / c.Size()
	return shift, c.HH + c.MissingHH + c.Observed*gap*shift
}

// Rand is a source of the draws that imputation needs.
type Rand interface {
	NormFloat64() float64
	ChiSquared(df int) float64
}

// Line predicts S in one class: Height at that class's observed mean of H, rising by Slope.
type Line struct{ Slope, Height float64 }

// Imputed describes the values that fill one class's gaps.
type Imputed struct {
	Mean    float64
	Squares float64 // Centred.
	// With noise, the centred values have the length Along in the helper's direction.
	// The rest of Squares is at right angles to it.
	Along float64
}

// predict fills the gaps from line alone.
func (c *Class) predict(line Line) Imputed {
	if c.Missing == 0 {
		return Imputed{}
	}
	return Imputed{
		Mean:    line.Height + line.Slope*(c.MissingMeanH-c.MeanH),
		Squares: line.Slope * line.Slope * c.MissingHH,
	}
}

// Impute fills the gaps from line plus normal noise of SD s = noiseSD. It draws only the noise's moments, so its cost
// doesn't grow with the m gaps: the mean is N(0, s²/m), the part along H is N(0, s²), and the squares of the rest
// are s²·χ²(m − 2), all independent by Cochran's theorem.
func (c *Class) Impute(line Line, noiseSD float64, rand Rand) Imputed {
	imputed := c.predict(line)
	if noiseSD > 0 && c.Missing > 0 {
		imputed.Mean += noiseSD * rand.NormFloat64() / math.Sqrt(c.Missing)
		df := int(c.Missing) - 1
		if c.MissingHH > 0 { // One df of the noise lies along H.
			imputed.Along = line.Slope*math.Sqrt(c.MissingHH) + noiseSD*rand.NormFloat64()
			imputed.Squares = imputed.Along * imputed.Along
			df--
		}
		imputed.Squares += noiseSD * noiseSD * rand.ChiSquared(df)
	}
	return imputed
}

// Complete gives the mean and centred sum of squares of S, over the observed and the imputed values.
func (c *Class) Complete(imputed Imputed) (mean, squares float64) {
	gap := imputed.Mean - c.MeanS
	shift := gap * (c.Missing / c.Size())
	return c.MeanS + shift, c.SS + imputed.Squares + c.Observed*gap*shift
}
