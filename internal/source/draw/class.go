package draw

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// classLaw is H = helperMean + helper·z and S = mean + explained·z + residual·e, in one class.
type classLaw struct{ helperMean, helper, mean, explained, residual float64 }

func lawOf(p *population.Population, class int) classLaw {
	c := p.Standard(class)
	return classLaw{c.HelperMean, c.HelperSD, c.Mean, p.Slope * c.HelperSD, c.ResidualSD}
}

// apply turns the moments of the errors, in which z stands for H and e for S, into those of H and S.
func (l *classLaw) apply(c *fit.Class) {
	meanZ, meanE, zz, ze, ee := c.MeanH, c.MeanS, c.HH, c.SH, c.SS
	sz := l.explained*zz + l.residual*ze
	c.MeanS = l.mean + l.explained*meanZ + l.residual*meanE
	c.MeanH = l.helperMean + l.helper*meanZ
	c.SS = l.explained*sz + l.residual*(l.explained*ze+l.residual*ee)
	c.SH = l.helper * sz
	c.HH = l.helper * l.helper * zz
	c.MissingMeanH = l.helperMean + l.helper*c.MissingMeanH
	c.MissingHH *= l.helper * l.helper
}

// setClasses turns the raw sums of the errors into a dataset's moments.
func (s *Source) setClasses(sums *[2]fit.Raw, data *fit.Data) {
	sums[0].Centre(&data.Classes[0])
	sums[1].Centre(&data.Classes[1])
	s.laws[0].apply(&data.Classes[0])
	s.laws[1].apply(&data.Classes[1])
}

// bend replaces e with √(1 − q)·e + √q·g(z), where g = (z² − 1 − γ·z)/√(κ − 1 − γ²).
// g has mean 0 and variance 1, and is uncorrelated with z, so the best straight line stays the same.
type bend struct{ onE, onG, skewness float64 }

func newBend(p *population.Population) bend {
	skewness, kurtosis := p.Errors.Shape()
	return bend{
		onE:      math.Sqrt(1 - p.Curvature),
		onG:      math.Sqrt(p.Curvature / (kurtosis - 1 - skewness*skewness)),
		skewness: skewness,
	}
}

func (b bend) apply(zs, es []float64) {
	if b.onG == 0 {
		return
	}
	for i, z := range zs {
		es[i] = b.onE*es[i] + b.onG*(z*(z-b.skewness)-1)
	}
}
