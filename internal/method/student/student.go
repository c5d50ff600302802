// Package student gives p-values and decisions for two-sided t-tests.
package student

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/mathext"
)

// normalAbove is the df past which the incomplete beta function is less exact than the normal law.
const normalAbove = 1e7

// P is the two-sided p-value of t, given as t². It keeps its digits in the far tail.
func P(tSquared, df float64) float64 {
	switch {
	case math.IsNaN(tSquared) || !(df > 0):
		return math.NaN()
	case df > normalAbove:
		return math.Erfc(math.Sqrt(tSquared / 2))
	case tSquared < min(df, 1): // df/(df + t²) would round to 1.
		return 1 - mathext.RegIncBeta(0.5, df/2, tSquared/(df+tSquared))
	}
	return mathext.RegIncBeta(df/2, 0.5, df/(df+tSquared))
}

// CriticalSquared is the t² whose p-value is level, for df ≥ 1.
// It inverts [P] by bisection, because gonum's quantile is wrong in far tails at large df.
func CriticalSquared(level, df float64) float64 {
	low, high := 0.0, 4.0
	for P(high, df) > level {
		low, high = high, 4*high
	}
	for high-low > 1e-13*high {
		if middle := (low + high) / 2; P(middle, df) > level {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// A df's exponent and first four mantissa bits pick its bracket: 16 brackets for each doubling, from 1 to 2²⁴.
const (
	bracketShift = 48
	firstBracket = 0x3ff0
	brackets     = 24 * 16
)

// Test decides t-tests at one level. It brackets each df between cached critical values, and
// computes a p-value only for the rare t² between them. It is safe for concurrent use.
type Test struct {
	Level    float64
	critical [brackets + 1]atomic.Uint64 // The bits of a float64; 0 until first needed.
}

// NewTests returns a test for each level.
func NewTests(levels []float64) []*Test {
	tests := make([]*Test, len(levels))
	for i, level := range levels {
		tests[i] = &Test{Level: level}
	}
	return tests
}

// Rejects reports whether the p-value of t² = squaredDifference/variance is under the level.
func (t *Test) Rejects(squaredDifference, variance, df float64) bool {
	if bracket := math.Float64bits(df)>>bracketShift - firstBracket; bracket < brackets {
		if squaredDifference < variance*t.edge(bracket+1) {
			return false
		}
		if squaredDifference > variance*t.edge(bracket) {
			return true
		}
	} else if df > normalAbove {
		return squaredDifference > variance*t.edge(brackets)
	}
	return P(squaredDifference/variance, df) < t.Level
}

func (t *Test) edge(bracket uint64) float64 {
	bits := t.critical[bracket].Load()
	if bits == 0 {
		bits = t.computeEdge(bracket)
	}
	return math.Float64frombits(bits)
}

func (t *Test) computeEdge(bracket uint64) uint64 {
	df := math.Float64frombits((bracket + firstBracket) << bracketShift)
	bits := math.Float64bits(CriticalSquared(t.Level, df))
	t.critical[bracket].Store(bits)
	return bits
}
