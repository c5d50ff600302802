package fit

import "math"

// TwoPhase gives Δ, V and the df of the regression estimator of two-phase sampling (Cochran, Sampling Techniques,
// chapter 12). estimator.TwoPhase has the formulas. Δ is NaN where a class has no fit.
func (d *Data) TwoPhase() (difference, variance, df float64) {
	p := float64(d.Helpers())
	one, two := d.twoPhase(0, p), d.twoPhase(1, p)
	variance = one.variancePlus(two)
	perVariance := 1 / variance
	inverseDF := one.inverseDF(&d.Classes[0], p, perVariance) + two.inverseDF(&d.Classes[1], p, perVariance)
	return one.mean - two.mean, variance, 1 / inverseDF
}

// TwoPhaseEstimate is [Data.TwoPhase] without the df, which a shuffle doesn't read.
func (d *Data) TwoPhaseEstimate() (difference, variance float64) {
	p := float64(d.Helpers())
	one, two := d.twoPhase(0, p), d.twoPhase(1, p)
	return one.mean - two.mean, one.variancePlus(two)
}

// TwoPhaseMean is μ̂: a class's observed mean of S, moved to where its helpers lie over all its rows.
func (d *Data) TwoPhaseMean(class int) float64 { return d.twoPhase(class, float64(d.Helpers())).mean }

// twoPhaseMean is one class's μ̂, V1 and V2. With more than four fields, it would not stay in registers.
type twoPhaseMean struct{ mean, ofFit, ofHelper float64 }

func (m twoPhaseMean) variancePlus(other twoPhaseMean) float64 {
	return m.ofFit + m.ofHelper + other.ofFit + other.ofHelper
}

// classFit is what the regression in one class gives. d is H̄_all − H̄_obs.
type classFit struct {
	rise      float64 // â′·d.
	leverage  float64 // d′·S_HH⁻¹·d.
	explained float64 // The centred sum of squares of â′·H, over all rows.
	rss       float64
}

// twoPhase estimates a class's mean from its p helpers.
func (d *Data) twoPhase(class int, p float64) twoPhaseMean {
	c := &d.Classes[class]
	var line classFit
	var ok bool
	switch {
	case c.Observed < p+2:
	case d.Wide == nil:
		var slope float64
		slope, line.rss, ok = Regress(c.SS, c.SH, c.HH)
		shift, squares := c.Helper()
		line.rise, line.leverage, line.explained = slope*shift, shift*shift/c.HH, slope*slope*squares
	default:
		line, ok = d.Wide.fitClass(class)
	}
	if !ok {
		return twoPhaseMean{mean: math.NaN(), ofFit: math.NaN()}
	}
	return line.estimate(c, p)
}

func (line classFit) estimate(c *Class, p float64) twoPhaseMean {
	fitDF, perPair := c.Observed-p-1, 1/(c.Size()*(c.Size()-1))
	return twoPhaseMean{
		mean:     c.MeanS + line.rise,
		ofFit:    line.rss / fitDF * (1/c.Observed + line.leverage - p*perPair),
		ofHelper: line.explained * perPair,
	}
}

func (w *Wide) fitClass(class int) (classFit, bool) {
	solver := NewSolver(w.Helpers())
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

// inverseDF is the class's term in Satterthwaite's 1/df = Σ_T (V_T/V)²/df_T.
// It works in shares of V, whose squares can't overflow.
func (m twoPhaseMean) inverseDF(c *Class, p, perVariance float64) float64 {
	ofFit, ofHelper, perRow := m.ofFit*perVariance, m.ofHelper*perVariance, 1/(c.Size()-1)
	least := (ofFit + ofHelper) * (ofFit + ofHelper) * perRow
	if inverse := ofFit*ofFit/(c.Observed-p-1) + ofHelper*ofHelper*perRow; inverse > least {
		return inverse
	}
	return least
}
