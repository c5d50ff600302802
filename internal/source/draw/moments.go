// Package draw generates datasets: row by row, or straight from the exact law of their moments.
//
// [Moments] costs the same at any n, and serves normal data with gaps completely at random. [Rows] serves
// any population. It draws a chunk of standardised errors at a time, and hands each chunk to whatever needs it:
// the sums for one helper, the sums for several, and a dataset that holds its rows.
// The stream version decides only how those errors are drawn and summed: see stream1.go and stream2.go.
package draw

import (
	"math"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

// Moments draws a normal, MCAR dataset's moments at a cost that doesn't grow with n.
// It uses Bartlett's decomposition of the Wishart law. Each goroutine needs its own.
type Moments struct {
	population *population.Standard
	counts     [2]counts
	fixed      bool       // The counts are the same in every replicate.
	normals    [9]float64 // Four for each class; they come three at a time.
}

// counts are a class's rows, with the SDs of their mean errors.
type counts struct {
	observed, missing       int
	perObserved, perMissing float64
}

// NewMoments returns a moments sampler.
func NewMoments(p *population.Standard) *Moments {
	s := &Moments{population: p, fixed: p.Mechanism == population.MCAR && !p.RandomClasses}
	if s.fixed {
		s.drawCounts(nil)
	}
	return s
}

func (s *Moments) drawCounts(stream *rng.Stream) {
	sdOfMean := func(rows int) float64 {
		if rows == 0 {
			return 0
		}
		return 1 / math.Sqrt(float64(rows))
	}
	one, two := classSizes(s.population, stream)
	for i, n := range []int{one, two} {
		missing := gapCount(s.population, i, n, stream)
		s.counts[i] = counts{n - missing, missing, sdOfMean(n - missing), sdOfMean(missing)}
	}
}

// Draw draws one dataset.
func (s *Moments) Draw(stream *rng.Stream, classes *[2]fit.Class) {
	if !s.fixed {
		s.drawCounts(stream)
	}
	stream.FillNormal(s.normals[:])
	for i := range s.counts {
		c, z := &s.counts[i], s.normals[4*i:4*i+4]
		var m errorMoments
		m.zz, m.ee, m.missingZZ = stream.ChiSquared(c.observed-1), stream.ChiSquared(c.observed-2), stream.ChiSquared(c.missing-1)
		m.observed, m.missing = float64(c.observed), float64(c.missing)
		m.meanZ, m.meanE, m.missingMeanZ = c.perObserved*z[0], c.perObserved*z[1], c.perMissing*z[2]
		if c.observed > 1 {
			m.ze, m.ee = z[3]*math.Sqrt(m.zz), m.ee+z[3]*z[3]
		}
		m.toClass(s.population, i, &classes[i])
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
