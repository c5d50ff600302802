// Package draw generates datasets: row by row, or straight from the exact law of their moments.
package draw

import (
	"math"

	"example.com/imputesim/internal/fit"
	"example.com/imputesim/internal/population"
	"example.com/imputesim/internal/rng"
)

// Moments draws a normal, MCAR dataset's moments at a cost that doesn't grow with n.
// It uses Bartlett's decomposition of the Wishart law.
func Moments(p *population.Standard, stream *rng.Stream, classes *[2]fit.Class) {
	var sizes [2]int
	sizes[0], sizes[1] = classSizes(p, stream)
	for i := range sizes {
		missing := gapCount(p, i, sizes[i], stream)
		observed := sizes[i] - missing
		var m errorMoments
		m.observed, m.missing = float64(observed), float64(missing)
		if observed > 0 {
			perRow := 1 / math.Sqrt(m.observed)
			m.meanZ, m.meanE = perRow*stream.NormFloat64(), perRow*stream.NormFloat64()
		}
		if observed > 1 {
			m.zz = stream.ChiSquared(observed - 1)
			w := stream.NormFloat64()
			m.ze, m.ee = w*math.Sqrt(m.zz), w*w+stream.ChiSquared(observed-2)
		}
		if missing > 0 {
			m.missingMeanZ, m.missingZZ = stream.NormFloat64()/math.Sqrt(m.missing), stream.ChiSquared(missing-1)
		}
		m.toClass(p, i, &classes[i])
	}
}

func classSizes(p *population.Standard, stream *rng.Stream) (one, two int) {
	one, two = p.Classes[0].N, p.Classes[1].N
	if !p.RandomClasses {
		return one, two
	}
	drawn := stream.Binomial(one+two, float64(one)/float64(one+two))
	return drawn, one + two - drawn
}

// gapCount is how many of a class's n rows go missing under the two MCAR mechanisms.
func gapCount(p *population.Standard, class, n int, stream *rng.Stream) int {
	if p.Mechanism == population.MCAR {
		return population.Gaps(p.Classes[class].Missing, n)
	}
	return stream.Binomial(n, p.Classes[class].Missing)
}

// errorMoments are one class's means and centred sums of the standardised errors z and e.
type errorMoments struct {
	observed, missing        float64
	meanZ, meanE, zz, ze, ee float64
	missingMeanZ, missingZZ  float64
}

func (m *errorMoments) toClass(p *population.Standard, class int, out *fit.Class) {
	c := &p.Classes[class]
	helper, explained, residual := c.HelperSD, p.Slope*c.HelperSD, c.ResidualSD
	sz := explained*m.zz + residual*m.ze
	out.Observed, out.Missing = m.observed, m.missing
	out.MeanS = c.Mean + explained*m.meanZ + residual*m.meanE
	out.MeanH = c.HelperMean + helper*m.meanZ
	out.SS = explained*sz + residual*(explained*m.ze+residual*m.ee)
	out.SH = helper * sz
	out.HH = helper * helper * m.zz
	out.MissingMeanH = c.HelperMean + helper*m.missingMeanZ
	out.MissingHH = helper * helper * m.missingZZ
}
