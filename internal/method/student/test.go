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

// nodes is how many critical values fix a bracket's polynomial. Seven keep its error under 1e-7.
const nodes = 7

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
	bracket := math.Float64bits(df)>>bracketShift - firstBracket
	switch {
	case bracket < brackets:
		curve := t.curves[bracket].Load()
		if curve == nil {
			curve = t.interpolate(bracket)
		}
		return curve.at(df)
	case df < 1:
		return math.Sqrt(CriticalSquared(t.Level, df))
	}
	return t.normal * (1 + (t.normal*t.normal+1)/(4*df)) // Fisher's expansion.
}

// Rejects reports whether the p-value of t = difference/se is under the level. critical is [Test.Critical] of df.
func (t *Test) Rejects(difference, se, df, critical float64) bool {
	edge := critical * se
	beyond := math.Abs(difference) - edge
	if math.Abs(beyond) > TooNear*edge {
		return beyond > 0
	}
	return t.rejectsExactly(difference/se, df)
}

func (t *Test) rejectsExactly(statistic, df float64) bool {
	return P(statistic*statistic, df) < t.Level
}

// polynomial is in Newton's form.
type polynomial struct{ nodes, coefficients [nodes]float64 }

func (p *polynomial) at(x float64) float64 {
	value := p.coefficients[nodes-1]
	for i := nodes - 2; i >= 0; i-- {
		value = value*(x-p.nodes[i]) + p.coefficients[i]
	}
	return value
}

// interpolate passes a polynomial through the critical values at a bracket's Chebyshev nodes.
func (t *Test) interpolate(bracket uint64) *polynomial {
	low := math.Float64frombits((bracket + firstBracket) << bracketShift)
	high := math.Float64frombits((bracket + 1 + firstBracket) << bracketShift)
	p := new(polynomial)
	for i := range nodes {
		p.nodes[i] = (low+high)/2 + (high-low)/2*math.Cos(math.Pi*(float64(i)+0.5)/nodes)
		p.coefficients[i] = math.Sqrt(CriticalSquared(t.Level, p.nodes[i]))
	}
	for order := 1; order < nodes; order++ {
		for i := nodes - 1; i >= order; i-- {
			p.coefficients[i] = (p.coefficients[i] - p.coefficients[i-1]) / (p.nodes[i] - p.nodes[i-order])
		}
	}
	t.curves[bracket].Store(p)
	return p
}
