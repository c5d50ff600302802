// Package student gives p-values, critical values and decisions for two-sided t-tests.
//
// A simulation decides millions of tests at a few levels, often each on its own df. A [Test] therefore
// interpolates the critical value, and computes a p-value only for the rare t that lies too near it.
package student

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// hillAbove is the df past which the incomplete beta function is less exact than Hill's transform.
	hillAbove = 1e5
	// normalAbove is the df past which Student's law is the normal one to every digit.
	normalAbove = 1e30
)

// P is the two-sided p-value of t, given as t². It is the incomplete beta function I_x(df/2, 1/2) at x = df/(df + t²)
// (Abramowitz and Stegun, 26.7.1). Unlike 1 less a CDF, that keeps its digits in the far tail.
func P(tSquared, df float64) float64 {
	switch {
	case math.IsNaN(tSquared) || !(df > 0):
		return math.NaN()
	case df > hillAbove: // Hill (1970), Algorithm 395, turns t into a normal z.
		df = min(df, normalAbove)
		a := df - 0.5
		y := a * math.Log1p(tSquared/df)
		return math.Erfc((1 + (y+3)/(48*a*a)) * math.Sqrt(y/2))
	case tSquared < min(df, 1): // df/(df + t²) would round to 1.
		return 1 - mathext.RegIncBeta(0.5, df/2, tSquared/(df+tSquared))
	}
	return mathext.RegIncBeta(df/2, 0.5, df/(df+tSquared))
}

// CriticalSquared is the t² whose p-value is level, or +Inf if a tiny df puts that out of range.
// gonum's quantile is wrong in far tails at large df, so this inverts [P] by Newton's method.
// log p is concave in log t², so the steps converge from the normal law's value.
func CriticalSquared(level, df float64) float64 {
	const (
		mostSteps = 50
		lastStep  = 1e-8 // The error left is about its square.
		steadyDF  = 1e7  // The density only scales the steps, and gonum's loses its digits past this.
	)
	z := distuv.UnitNormal.Quantile(level / 2)
	tSquared, law := z*z, distuv.StudentsT{Sigma: 1, Nu: min(df, steadyDF)}
	for range mostSteps {
		t, logP := math.Sqrt(tSquared), math.Log(P(tSquared, df))
		step := (logP - math.Log(level)) / (t * math.Exp(law.LogProb(t)-logP))
		tSquared *= math.Exp(step)
		if math.Abs(step) < lastStep || math.IsInf(tSquared, 1) {
			break
		}
	}
	return tSquared
}
