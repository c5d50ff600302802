package draw

import (
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// stream2 draws and sums four values at a time, in the kernel. The replicate's stream only seeds its lanes.
type stream2 struct {
	law        *kernel.Law
	lanes      kernel.Lanes
	thresholds *[chunkRows]float64 // Nil until first needed.
}

var stream2Laws = map[population.Errors]func() *kernel.Law{
	population.Normal:      kernel.Normal,
	population.T5:          kernel.T5,
	population.Exponential: kernel.Exponential,
	population.Uniform:     kernel.Uniform,
	population.Lognormal:   kernel.Lognormal,
}

func (g *stream2) start(stream *rng.Stream) { g.lanes.Seed(stream.Uint64(), stream.Uint64()) }

func (g *stream2) fill(out *[chunkRows]float64, rows int) {
	g.lanes.Fill(g.law, out[:kernel.RoundUp(rows)])
}

func (g *stream2) fillBoth(c *chunk, zRows, eRows int) (z, e []float64) {
	both := c.errors[chunkRows-kernel.RoundUp(zRows) : chunkRows+kernel.RoundUp(eRows)]
	g.lanes.Fill(g.law, both)
	return both[:zRows], c.e()[:eRows]
}

func (*stream2) sum(zs, es, missingZs []float64) (sumZ, sumE, zz, ze, ee, missingZ, missingZZ float64) {
	sumZ, sumE, zz, ze, ee = kernel.SumPairs(zs, es)
	missingZ, missingZZ = kernel.Sum(missingZs)
	return sumZ, sumE, zz, ze, ee, missingZ, missingZZ
}

func (g *stream2) split(score kernel.Score, c *chunk, size int) (observed int) {
	if g.thresholds == nil {
		g.thresholds = new([chunkRows]float64)
	}
	g.lanes.Fill(kernel.Logistic(), g.thresholds[:kernel.RoundUp(size)])
	return c.split(score, g.thresholds, size)
}
