// Package draw generates datasets: row by row, or straight from the exact law of their moments.
//
// [Moments] costs the same at any n, and serves normal data with gaps completely at random. [Rows] serves
// any population. It draws a chunk of standardised errors at a time, and hands each chunk to whatever needs it:
// the sums for one helper, the sums for several, and a dataset that holds its rows.
// The stream version decides only how those errors are drawn and summed: see stream1.go and stream2.go.
package draw

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// Moments draws a normal, MCAR dataset's moments at a cost that doesn't grow with n.
// It uses Bartlett's decomposition of the Wishart law. Each goroutine needs its own.
type Moments struct {
	population *population.Standard
	laws       [2]classLaw
	counts     [2]counts
	fixed      bool       // The counts are the same in every replicate.
	draws      rng.Bundle // Four normals and three χ² variables for each class.
}

// counts are a class's rows, with the SDs of their mean errors.
type counts struct {
	observed, missing       float64
	perObserved, perMissing float64
}

// NewMoments returns a moments sampler.
func NewMoments(p *population.Standard) *Moments {
	s := &Moments{population: p, laws: classLaws(p), fixed: hasFixedCounts(p)}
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
	var df [6]int
	one, two := classSizes(s.population, stream)
	for i, n := range [2]int{one, two} {
		missing := gapCount(s.population, i, n, stream)
		observed := n - missing
		s.counts[i] = counts{float64(observed), float64(missing), sdOfMean(observed), sdOfMean(missing)}
		df[3*i], df[3*i+1], df[3*i+2] = observed-1, observed-2, missing-1
	}
	s.draws.SetDF(df)
}

// Draw draws one dataset.
func (s *Moments) Draw(stream *rng.Stream, classes *[2]fit.Class) {
	if !s.fixed {
		s.drawCounts(stream)
	}
	s.draws.Draw(stream)
	normals, squares := &s.draws.Normals, &s.draws.Squares
	s.setClass(0, (*[4]float64)(normals[:]), (*[3]float64)(squares[:]), &classes[0])
	s.setClass(1, (*[4]float64)(normals[4:]), (*[3]float64)(squares[3:]), &classes[1])
}

func (s *Moments) setClass(class int, normals *[4]float64, squares *[3]float64, out *fit.Class) {
	c, law := &s.counts[class], &s.laws[class]
	zz, ze, ee := squares[0], 0.0, squares[1]
	if c.observed > 1 {
		w := normals[3]
		ze, ee = w*math.Sqrt(zz), ee+w*w
	}
	law.setMeans(out, c.observed, c.perObserved*normals[0], c.perObserved*normals[1])
	law.setSquares(out, zz, ze, ee)
	law.setMissing(out, c.missing, c.perMissing*normals[2], squares[2])
}

func hasFixedCounts(p *population.Standard) bool {
	return p.Mechanism == population.MCAR && !p.RandomClasses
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
