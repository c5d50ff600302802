package theory

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Formula predicts one statistic. Only eq. 27 reads alpha.
type Formula func(s Setting, alpha, level float64) Prediction

// Naive is the ordinary t-test on the completed data.
func Naive(s Setting, _, level float64) Prediction { return s.tendingTo(s.completed(), level) }

// TotalVariance is a test whose (n/2)·V tends to σ², as do eqs. 14 and 16.
func TotalVariance(s Setting, _, level float64) Prediction { return s.tendingTo(s.total, level) }

// Eq17 is eq. 27 with α = 0.
func Eq17(s Setting, _, level float64) Prediction { return Eq27(s, 0, level) }

// Eq26 has an α that vanishes beside n_o.
func Eq26(s Setting, _, level float64) Prediction { return s.tendingTo(s.total+s.penalty(), level) }

// Eq27 is the paper's final statistic.
func Eq27(s Setting, alpha, level float64) Prediction {
	return s.tendingTo(s.completed()+s.penalty()*(1+alpha/(2*s.observed)), level)
}

// ObservedRows is a t-test on the observed rows.
func ObservedRows(s Setting, _, level float64) Prediction {
	return Prediction{2 * s.total / s.observed, 1, level}
}

// TwoPhase has the Δ of by-class imputation without noise.
func TwoPhase(s Setting, _, level float64) Prediction {
	s.method, s.noise = fit.ByClass, 0
	return Prediction{s.exactVariance(), 1, level}
}

// Valid is a test that holds its level for large n, and of whose Δ no more is known.
func Valid(_ Setting, _, level float64) Prediction { return Prediction{math.NaN(), 1, level} }
