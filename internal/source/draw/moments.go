package draw

import (
	"context"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

// momentSampler draws the moments of normal errors z and e from their exact law. Over o observed rows the means are
// N(0, 1/o), and Bartlett's decomposition (1933) of the Wishart law gives the centred sums, with w standard normal:
//
//	S_zz = χ²(o − 1)    S_ze = w·√S_zz    S_ee = w² + χ²(o − 2)
//
// Over m missing rows, the mean of z is N(0, 1/m) and S_zz = χ²(m − 1).
type momentSampler struct {
	*Source
	counts [2]counts
	fixed  bool       // The counts are the same in every replicate.
	draws  rng.Bundle // Four normals and three χ² variables for each class.
	stream rng.Stream
}

// counts are a class's rows, with the SDs of their mean errors.
type counts struct {
	observed, missing       float64
	perObserved, perMissing float64
}

// Moments returns a sampler that draws no rows. The population must have [population.Population.HasExactMoments].
func (s *Source) Moments() Sampler {
	m := &momentSampler{Source: s, fixed: s.population.HasFixedCounts()}
	if m.fixed {
		m.drawCounts(nil)
	}
	return m
}

func (s *momentSampler) drawCounts(stream *rng.Stream) {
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

func (s *momentSampler) Draw(_ context.Context, first int64, batch []estimator.Sample, _ *estimator.Dataset) error {
	normals, squares := &s.draws.Normals, &s.draws.Squares
	for i := range batch {
		s.stream.Seek(s.data, first+int64(i))
		if !s.fixed {
			s.drawCounts(&s.stream)
		}
		s.draws.Draw(&s.stream)
		data := batch[i].Internal()
		s.setClass(0, (*[4]float64)(normals[:]), (*[3]float64)(squares[:]), &data.Classes[0])
		s.setClass(1, (*[4]float64)(normals[4:]), (*[3]float64)(squares[3:]), &data.Classes[1])
	}
	for i := range batch { // Apart, so that the divisions of several replicates overlap.
		batch[i].Internal().Count()
	}
	return nil
}

func (s *momentSampler) setClass(class int, normals *[4]float64, squares *[3]float64, out *fit.Class) {
	c := &s.counts[class]
	out.Observed, out.Missing = c.observed, c.missing
	out.MeanH, out.MeanS, out.MissingMeanH = c.perObserved*normals[0], c.perObserved*normals[1], c.perMissing*normals[2]
	out.HH, out.SH, out.SS, out.MissingHH = squares[0], 0, squares[1], squares[2]
	if w := normals[3]; c.observed > 1 {
		out.SH, out.SS = w*math.Sqrt(squares[0]), squares[1]+w*w
	}
	s.laws[class].apply(out)
}
