package draw

import (
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// stream1 draws and sums a value at a time, for scenarios with stream: 1. Its numbers must never change.
type stream1 struct {
	law    func(*rng.Stream, []float64)
	stream *rng.Stream
}

var stream1Laws = map[population.Errors]func(*rng.Stream, []float64){
	population.Normal:      (*rng.Stream).FillNormal,
	population.T5:          (*rng.Stream).FillT5,
	population.Exponential: (*rng.Stream).FillExponential,
	population.Uniform:     (*rng.Stream).FillUniform,
	population.Lognormal:   (*rng.Stream).FillLognormal,
}

func (g *stream1) start(stream *rng.Stream) { g.stream = stream }

func (g *stream1) fill(out *[chunkRows]float64, rows int) { g.law(g.stream, out[:rows]) }

func (g *stream1) fillBoth(c *chunk, zRows, eRows int) (z, e []float64) {
	g.fill(c.z(), zRows)
	g.fill(c.e(), eRows)
	return c.z()[:zRows], c.e()[:eRows]
}

func (*stream1) sum(zs, es, missingZs []float64) (sumZ, sumE, zz, ze, ee, missingZ, missingZZ float64) {
	es = es[:len(zs)]
	for i, z := range zs {
		e := es[i]
		sumZ, sumE, zz, ze, ee = sumZ+z, sumE+e, zz+z*z, ze+z*e, ee+e*e
	}
	for _, z := range missingZs {
		missingZ, missingZZ = missingZ+z, missingZZ+z*z
	}
	return sumZ, sumE, zz, ze, ee, missingZ, missingZZ
}

const (
	binBits = 10
	bins    = 1 << binBits
)

// binEdges cut the logistic law into bins of equal probability.
var binEdges = func() (edges [bins + 1]float64) {
	for i := range edges {
		edges[i] = logit(float64(i) / bins)
	}
	return edges
}()

// split draws only a threshold's bin, from ten random bits. That settles all but one row in 1,024 with no logarithm.
// The loop doesn't branch on the outcome, since no CPU could predict it.
func (g *stream1) split(rule kernel.Score, c *chunk, size int) (observed int) {
	stream, z, e, missingZ := g.stream, c.z(), c.e(), &c.missingZ
	intercept, onZ, onE := rule.Intercept, rule.OnZ, rule.OnE
	for start := 0; start < size; start += 64 / binBits {
		bits := stream.Uint64()
		for i := start; i < min(start+64/binBits, size); i++ {
			bin := bits % bins
			bits >>= binBits
			rowZ, rowE := z[i], e[i]
			score := intercept + onZ*rowZ + onE*rowE
			kept := column.OneIf(score <= binEdges[bin])
			if kept != column.OneIf(score <= binEdges[bin+1]) {
				kept = column.OneIf(score <= logit((float64(bin)+stream.Float64())/bins))
			}
			z[observed], e[observed], missingZ[i-observed] = rowZ, rowE, rowZ
			observed += kept
		}
	}
	return observed
}
