package fit

import "math"

// AutoAlpha is the α at which eq. 27 estimates the true var(Δ), from each class's counts of rows.
// With g = 1 for noise and 0 without, var(Δ) = k·(σ² − σ²_ε) + σ²_ε·(w + c + g·Σ m_T/n_T²), where w comes
// from the observed residuals and c from the error of the slope. Equating eq. 27's mean to that gives
//
//	α = n_o·[((w + c + g·Σ m_T/n_T²)/k − 1 + f_m − g·f_m)/f_m − 1]
//
// For an imputer that sees the class, w = Σ 1/o_T. For a blind one it is Σ o_T/n_T², less (f_1 − f_2)²/n_o if
// a mean is fitted. c is in the switch below. α is 0 with nothing missing, and NaN
// where the slope's variance is infinite.
func AutoAlpha(method Method, noise bool, observed, missing [2]float64) float64 {
	allObserved, allMissing := observed[0]+observed[1], missing[0]+missing[1]
	if allMissing == 0 {
		return 0
	}
	var k, w, c, ofNoise float64
	var fractions [2]float64
	for class := range 2 {
		o, m := observed[class], missing[class]
		n := o + m
		k += 1 / n
		fractions[class] = m / n
		ofNoise += m / (n * n)
		if method.SeesClass() {
			w += 1 / o
		} else {
			w += o / (n * n)
		}
		switch method {
		case Pooled:
			c += over(m/(n*n), allObserved-3)
		case ClassTerm:
			c += over(m/(n*o), allObserved-4)
		case ByClass:
			c += over(m/(n*o), o-3)
		default: // No slope is fitted.
		}
	}
	if method == Mean || method == Pooled {
		imbalance := fractions[0] - fractions[1]
		w -= imbalance * imbalance / allObserved
	}
	f := allMissing / (allObserved + allMissing)
	excess := (w+c)/k - 1 + f
	if noise {
		excess += ofNoise/k - f
	}
	return allObserved * (excess/f - 1)
}

// over is x/df, or NaN without a degree of freedom.
func over(x, df float64) float64 {
	if df <= 0 {
		return math.NaN()
	}
	return x / df
}
