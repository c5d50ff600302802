package draw

import (
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// classLaw is H = helperMean + helper·z and S = mean + explained·z + residual·e, in one class.
// It turns the means and centred sums of the errors z and e into those of H and S.
type classLaw struct{ helperMean, helper, mean, explained, residual float64 }

func lawOf(p *population.Population, class int) classLaw {
	c := p.Standard(class)
	return classLaw{c.HelperMean, c.HelperSD, c.Mean, p.Slope * c.HelperSD, c.ResidualSD}
}

func (l *classLaw) setMeans(out *fit.Class, observed, meanZ, meanE float64) {
	out.Observed = observed
	out.MeanS = l.mean + l.explained*meanZ + l.residual*meanE
	out.MeanH = l.helperMean + l.helper*meanZ
}

func (l *classLaw) setSquares(out *fit.Class, zz, ze, ee float64) {
	sz := l.explained*zz + l.residual*ze
	out.SS = l.explained*sz + l.residual*(l.explained*ze+l.residual*ee)
	out.SH = l.helper * sz
	out.HH = l.helper * l.helper * zz
}

func (l *classLaw) setMissing(out *fit.Class, missing, meanZ, zz float64) {
	out.Missing = missing
	out.MissingMeanH = l.helperMean + l.helper*meanZ
	out.MissingHH = l.helper * l.helper * zz
}
