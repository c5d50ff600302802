package rng

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

var normal = newZiggurat(shape{
	density:  func(x float64) float64 { return math.Exp(-x * x / 2) },
	inverse:  func(y float64) float64 { return math.Sqrt(-2 * math.Log(y)) },
	tailArea: func(from float64) float64 { return math.Sqrt(math.Pi/2) * math.Erfc(from/math.Sqrt2) },
	drawTail: func(s *Stream, from float64) float64 {
		for {
			if x := -math.Log(s.Float64()) / from; -2*math.Log(s.Float64()) >= x*x {
				return from + x
			}
		}
	},
})

var laplace = sync.OnceValue(func() *ziggurat {
	decay := func(x float64) float64 { return math.Exp(-x) }
	return newZiggurat(shape{
		density:  decay,
		inverse:  func(y float64) float64 { return -math.Log(y) },
		tailArea: decay,
		drawTail: func(s *Stream, from float64) float64 { return from - math.Log(s.Float64()) },
	})
})

// studentT5 has variance 1: it is Student's t on 5 df times √(3/5).
var studentT5 = sync.OnceValue(func() *ziggurat {
	law := distuv.StudentsT{Sigma: math.Sqrt(0.6), Nu: 5}
	return newZiggurat(shape{
		density:  func(x float64) float64 { return math.Pow(1+x*x/3, -3) },
		inverse:  func(y float64) float64 { return math.Sqrt(3 * (1/math.Cbrt(y) - 1)) },
		tailArea: func(from float64) float64 { return law.Survival(from) / law.Prob(0) },
		drawTail: func(s *Stream, from float64) float64 {
			for { // A Pareto tail of the same power lies above it.
				if x := from * math.Pow(s.Float64(), -0.2); math.Cbrt(s.Float64()) < x*x/(3+x*x) {
					return x
				}
			}
		},
	})
})

// NormFloat64 draws from the standard normal law.
func (s *Stream) NormFloat64() float64 {
	p := pointIn(s.source.Uint64())
	if x, inside := normal.try(p); inside {
		return x
	}
	return normal.settle(s, p)
}

// FillNormal fills out with standard normal draws.
func (s *Stream) FillNormal(out []float64) { normal.fill(s, out) }

// FillT5 fills out with draws of Student's t on 5 df, scaled to variance 1.
func (s *Stream) FillT5(out []float64) { studentT5().fill(s, out) }

// FillExponential fills out with exponential draws of mean 0 and variance 1.
func (s *Stream) FillExponential(out []float64) {
	laplace().fill(s, out)
	for i, x := range out {
		out[i] = math.Abs(x) - 1
	}
}

// FillUniform fills out with uniform draws of mean 0 and variance 1.
func (s *Stream) FillUniform(out []float64) {
	width := math.Sqrt(12)
	for i := range out {
		out[i] = (unit(s.source.Uint64()) - 0.5) * width
	}
}

// FillLognormal fills out with lognormal draws of mean 0 and variance 1, whose logarithm has SD 1.
func (s *Stream) FillLognormal(out []float64) {
	mean, sd := math.Sqrt(math.E), math.Sqrt(math.E*(math.E-1))
	normal.fill(s, out)
	for i, x := range out {
		out[i] = (math.Exp(x) - mean) / sd
	}
}
