package student

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/distuv"
)

// A df's exponent and first four mantissa bits pick its bracket: 16 brackets for each doubling, from 1 to 2²⁴.
const (
	bracketShift = 48
	firstBracket = 0x3ff0
	brackets     = 24 * 16
)

func bracketOf(df float64) uint64 { return math.Float64bits(df)>>bracketShift - firstBracket }

// nodes is how many critical values fix a bracket's polynomial. Seven keep its error under 1e-7.
const nodes = 7

// Under both of these, the critical value goes as level^(−1/df), which is too steep for the polynomial.
const (
	steepUnderDF    = 2
	steepUnderLevel = 1e-6
)

// TooNear is how near, in proportion, a t must be to an interpolated critical value to need its p-value.
const TooNear = 1e-5

// Test decides t-tests at one level. It is safe for concurrent use.
type Test struct {
	Level  float64
	normal float64                              // The critical value at an infinite df.
	curves [brackets]atomic.Pointer[polynomial] // Each is nil until first needed.
}

// NewTests returns a test for each level.
func NewTests(levels []float64) []*Test {
	tests := make([]*Test, len(levels))
	for i, level := range levels {
		tests[i] = &Test{Level: level, normal: -distuv.UnitNormal.Quantile(level / 2)}
	}
	return tests
}

// Critical is the t whose p-value is the level, to seven digits.
func (t *Test) Critical(df float64) float64 {
	bracket := bracketOf(df)
	switch {
	case bracket < brackets:
		curve := t.curves[bracket].Load()
		if curve == nil {
			if df < steepUnderDF && t.Level < steepUnderLevel {
				return math.Sqrt(CriticalSquared(t.Level, df))
			}
			curve = t.interpolate(bracket)
		}
		return curve.at(df)
	case df < 1:
		return math.Sqrt(CriticalSquared(t.Level, df))
	}
	return t.normal * (1 + (t.normal*t.normal+1)/(4*df)) // Fisher's expansion in 1/df (1925).
}

// Criticals sets out to [Test.Critical] of each df.
func (t *Test) Criticals(out, dfs []float64) {
	out = out[:len(dfs)]
	for i, df := range dfs {
		out[i] = t.Critical(df)
	}
}

// Rejects reports whether the p-value of t = difference/se is under the level.
// edge is se times [Test.Critical] of df.
func (t *Test) Rejects(difference, edge, se, df float64) bool {
	beyond := math.Abs(difference) - edge
	if math.Abs(beyond) > TooNear*edge {
		return beyond > 0
	}
	return t.rejectsExactly(difference/se, df)
}

// rejectsExactly is apart so that Rejects can be inlined.
func (t *Test) rejectsExactly(statistic, df float64) bool {
	return P(statistic*statistic, df) < t.Level
}

// polynomial is in powers of x − centre, the lowest first.
type polynomial struct {
	centre float64
	terms  [nodes]float64
}

func (p *polynomial) at(x float64) float64 {
	x -= p.centre
	c := &p.terms
	return c[0] + x*(c[1]+x*(c[2]+x*(c[3]+x*(c[4]+x*(c[5]+x*c[6])))))
}

// interpolate passes a polynomial through the critical values at a bracket's Chebyshev nodes.
func (t *Test) interpolate(bracket uint64) *polynomial {
	low := math.Float64frombits((bracket + firstBracket) << bracketShift)
	high := math.Float64frombits((bracket + 1 + firstBracket) << bracketShift)
	p := &polynomial{centre: (low + high) / 2}
	var offsets [nodes]float64
	for i := range nodes {
		offsets[i] = (high - low) / 2 * math.Cos(math.Pi*(float64(i)+0.5)/nodes)
		p.terms[i] = math.Sqrt(CriticalSquared(t.Level, p.centre+offsets[i]))
	}
	for order := 1; order < nodes; order++ { // Newton's divided differences,
		for i := nodes - 1; i >= order; i-- {
			p.terms[i] = (p.terms[i] - p.terms[i-1]) / (offsets[i] - offsets[i-order])
		}
	}
	for node := nodes - 2; node >= 0; node-- { // multiplied out (Björck and Pereyra, 1970).
		for i := node; i < nodes-1; i++ {
			p.terms[i] -= offsets[node] * p.terms[i+1]
		}
	}
	t.curves[bracket].Store(p)
	return p
}
