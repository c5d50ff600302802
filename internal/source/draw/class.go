package draw

import (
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
