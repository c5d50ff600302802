package estimator

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// TwoPhase is the regression estimator of two-phase sampling. In each class it fits S ~ H on the
// observed rows, giving â, s² = RSS/(o−2) and S_HH. With d = H̄_all − H̄_obs:
//
//	μ̂ = S̄_obs + â·d    V1 = s²·(1/o + d²/S_HH − 1/(n(n−1)))    V2 = â²·s²_H/n
//	df_T = min(n − 1, (V1 + V2)² / (V1²/(o−2) + V2²/(n−1)))
//
// The classes combine as in Welch's test, whose Δ and V it gives when nothing is missing.
//
// With p helpers, d is a vector and S_HH a matrix: o − p − 1 replaces o − 2, and p/(n(n−1)) is taken off.
//
// It ignores the imputation, and holds its level under a helper shift and unequal variances. Where gaps
// depend on the helpers it assumes a straight line, and it doesn't survive MNAR. It needs p + 2 observed
// rows in each class. With few more, or with skew in unequal classes, it is liberal: see [Permutation].
func TwoPhase() Statistic {
	return Statistic{Name: "two_phase", Test: twoPhase}
}

func twoPhase(s *Sample, _ Rand) Result {
	d := s.data()
	helpers := float64(d.Helpers())
	one, two := newTwoPhaseMean(d, 0, helpers), newTwoPhaseMean(d, 1, helpers)
	variance := one.variancePlus(two)
	perVariance := 1 / variance
	inverseDF := one.inverseDF(&d.Classes[0], helpers, perVariance) + two.inverseDF(&d.Classes[1], helpers, perVariance)
	return Result{Difference: one.mean - two.mean, Variance: variance, DF: 1 / inverseDF}
}

// twoPhaseMean is one class's μ̂, V1 and V2. With more than four fields, it would not stay in registers.
type twoPhaseMean struct{ mean, ofFit, ofHelper float64 }

func (m twoPhaseMean) variancePlus(other twoPhaseMean) float64 {
	return m.ofFit + m.ofHelper + other.ofFit + other.ofHelper
}

// classFit is what the regression in one class gives.
type classFit struct {
	rise      float64 // â′·d.
	leverage  float64 // d′·S_HH⁻¹·d.
	explained float64 // The centred sum of squares of â′·H, over all rows.
	rss       float64
}

func newTwoPhaseMean(d *fit.Data, class int, p float64) twoPhaseMean {
	c := &d.Classes[class]
	var line classFit
	var ok bool
	switch {
	case c.Observed < p+2:
	case d.Wide == nil:
		var slope float64
		slope, line.rss, ok = fit.Regress(c.SS, c.SH, c.HH)
		shift, squares := c.Helper()
		line.rise, line.leverage, line.explained = slope*shift, shift*shift/c.HH, slope*slope*squares
	default:
		line, ok = fitAllHelpers(d.Wide, class)
	}
	if !ok {
		return twoPhaseMean{mean: math.NaN(), ofFit: math.NaN()}
	}
	fitDF, perPair := c.Observed-p-1, 1/(c.Size()*(c.Size()-1))
	return twoPhaseMean{
		mean:     c.MeanS + line.rise,
		ofFit:    line.rss / fitDF * (1/c.Observed + line.leverage - p*perPair),
		ofHelper: line.explained * perPair,
	}
}

func fitAllHelpers(w *fit.Wide, class int) (classFit, bool) {
	solver := fit.NewSolver(w.Helpers())
	defer solver.Release()
	solver.Add(&w.Observed[class])
	if !solver.Solve() {
		return classFit{}, false
	}
	along := w.Along(class, solver.Slopes)
	rise, explained := along.Helper()
	missing := along.Missing / along.Size()
	leverage := missing * missing * solver.Leverage(&w.Missing[class], &w.Observed[class])
	return classFit{rise: rise, leverage: leverage, explained: explained, rss: solver.RSS}, true
}

// inverseDF is the class's term of 1/df. It works in shares of V, whose squares can't overflow.
func (m twoPhaseMean) inverseDF(c *fit.Class, p, perVariance float64) float64 {
	ofFit, ofHelper, perRow := m.ofFit*perVariance, m.ofHelper*perVariance, 1/(c.Size()-1)
	least := (ofFit + ofHelper) * (ofFit + ofHelper) * perRow
	if inverse := ofFit*ofFit/(c.Observed-p-1) + ofHelper*ofHelper*perRow; inverse > least {
		return inverse
	}
	return least
}
