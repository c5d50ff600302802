package rng

import "math"

func gammaStep(df int) float64 { return 1 / math.Sqrt(4.5*float64(df)-3) }

// gammaSteps spares the usual sample sizes a square root and a division a draw.
var gammaSteps = func() (steps [2048]float64) {
	for df := 2; df < len(steps); df++ {
		steps[df] = gammaStep(df)
	}
	return steps
}()

// gamma is a χ² law with df ≥ 2, for Marsaglia and Tsang's method (2000). With d = df/2 − 1/3 and t = z/√(9d) for a
// normal z, the candidate is 2d·(1 + t)³. step is 1/√(9d). Few candidates are rejected, whatever the df.
type gamma struct{ d, step float64 }

func gammaOf(df int) gamma {
	d := float64(df)/2 - 1.0/3
	if df < len(gammaSteps) {
		return gamma{d, gammaSteps[df]}
	}
	return gamma{d, gammaStep(df)}
}

func (g *gamma) value(t float64) float64 {
	root := 1 + t
	return 2 * g.d * root * (root * root)
}

const spareUnit = 1.0 / (1 << (32 - layerBits))

// spareBits are those that [pointIn] leaves unused, as a whole number under 1/spareUnit.
func spareBits(bits uint64) float64 { return float64(uint32(bits) >> layerBits) }

// ChiSquared draws from the χ² law. With df ≤ 0 it is 0.
func (s *Stream) ChiSquared(df int) float64 {
	switch {
	case df <= 0:
		return 0
	case df == 1:
		z := s.NormFloat64()
		return z * z
	}
	law := gammaOf(df)
	for {
		bits := s.source.Uint64()
		z, inside := normal.try(pointIn(bits))
		if !inside {
			z = normal.settle(s, pointIn(bits))
		}
		// The chance to accept is exp(3d·R), where R is what remains of ln(1+t) after three terms.
		// As R ≥ −t⁴/(4(1−|t|)), the spare bits of the normal draw accept nearly always, with no logarithm.
		t, u := law.step*z, spareBits(bits)*spareUnit
		tt := t * t
		if u*(1-math.Abs(t)) > 0.75*law.d*tt*tt ||
			1+t > 0 && math.Log1p(-u-s.Float64()*spareUnit) < 3*law.d*(math.Log1p(t)-t+tt/2-tt*t/3) {
			return law.value(t)
		}
	}
}

// Binomial counts how many of n uniform draws are under p. It draws only their median, which is a beta variable,
// and goes on in the half that holds p (Knuth, volume 2, §3.4.1). So it is exact, and takes log n steps.
func (s *Stream) Binomial(n int, p float64) int {
	successes := 0
	for n > 16 {
		rank := (n + 1) / 2
		below := s.ChiSquared(2 * rank)
		if median := below / (below + s.ChiSquared(2*(n+1-rank))); median < p {
			successes, n, p = successes+rank, n-rank, (p-median)/(1-median)
		} else {
			n, p = rank-1, p/median
		}
	}
	for range n {
		if s.Float64() < p {
			successes++
		}
	}
	return successes
}
