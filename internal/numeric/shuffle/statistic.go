package shuffle

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Statistic gives the t² of a deal, or NaN where it is undefined. The methods of [Deal] are the usual ones.
type Statistic func(*Deal) float64

// Deal is the moments of one shuffle. Only its Classes and Wide are set or, for a categorical helper, its levels.
type Deal struct {
	fit.Data

	levels    *fit.Levels // Nil unless the helper is categorical.
	selection fit.Selection
	reduced   fit.Data
}

// Welch is Welch's t², on the observed rows. It is for a test with no helper.
func (d *Deal) Welch() float64 {
	one, two := &d.Classes[0], &d.Classes[1]
	return tSquared(one.MeanS-two.MeanS, one.VarianceOfMean()+two.VarianceOfMean())
}

// TwoPhase is the t² of the two-phase estimator.
func (d *Deal) TwoPhase() float64 {
	if d.levels == nil {
		return tSquared(d.TwoPhaseEstimate())
	}
	if difference, variance, kept := d.levels.TwoPhaseEstimate(&d.Classes); kept == len(d.levels.Levels)-1 {
		return tSquared(difference, variance)
	}
	return math.NaN()
}

// UsableTwoPhase treats a deal as a real table's data are treated: it leaves out the helpers that can't be fitted,
// and falls back on Welch's test where none can. Were such a deal undefined, and so a hit, one rare level of a
// categorical helper would keep every feature from being selected.
func (d *Deal) UsableTwoPhase() float64 {
	if d.levels != nil {
		if difference, variance, kept := d.levels.TwoPhaseEstimate(&d.Classes); kept > 0 {
			return tSquared(difference, variance)
		}
		return d.Welch()
	}
	if t2 := d.TwoPhase(); !math.IsNaN(t2) {
		return t2
	}
	if d.Wide != nil {
		if usable := d.selection.Of(d.Wide); usable.Helpers() > 0 {
			d.reduced.SetWide(usable)
			return tSquared(d.reduced.TwoPhaseEstimate())
		}
	}
	return d.Welch()
}

func tSquared(difference, variance float64) float64 {
	if !(variance > 0 && variance <= math.MaxFloat64) {
		return math.NaN()
	}
	return difference * difference / variance
}
