package pipeline

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
)

// FewRows is the number of values in a class at and under which a t can be liberal whatever the data.
const FewRows = 6

// LeastForTwoPhase is the number of values that each class needs for two_phase on that many columns of helpers.
// It leaves the fit three degrees of freedom.
func LeastForTwoPhase(columns int) int { return max(columns+4, FewRows+1) }

var welch, twoPhase = estimator.Welch(), estimator.TwoPhase()

// Choice picks the t-test for a feature of the user's table: two_phase if it has gaps, usable helpers and
// [LeastForTwoPhase] values in each class, and otherwise Welch's. It reads moments alone, so it also serves a table
// that is too large to hold. It reuses its memory.
type Choice struct {
	TwoPhase bool
	// Usable is the moments with those helpers that can be fitted in each class. It is nil if none can.
	Usable *fit.Wide

	selection fit.Selection
	sample    estimator.Sample
}

// Load chooses the test for a feature. all is its moments with every helper; if the table has no helper, all must hold
// one constant helper. isHelper says that the feature is itself a helper, so it gets Welch's test.
func (c *Choice) Load(all *fit.Wide, isHelper bool) {
	hasRows := int(min(all.Observed[0].Count, all.Observed[1].Count)) >= LeastForTwoPhase(all.Helpers())
	hasGaps := all.Missing[0].Count+all.Missing[1].Count > 0
	data := c.sample.Internal()
	c.Usable = c.selection.Of(all)
	// One helper's correlation is worth reporting even from too few rows for two_phase. That of several is not.
	if c.Usable.Helpers() == 0 || isHelper || all.Helpers() > 1 && !hasRows {
		c.Usable = nil
		data.SetWide(all)
	} else {
		data.SetWide(c.Usable)
	}
	c.TwoPhase = c.Usable != nil && hasGaps && hasRows
	data.Count()
	data.Impute(&fit.Imputer{Method: fit.ClassTerm}, nil)
}

// Kept lists the columns of helpers that are in Usable.
func (c *Choice) Kept() []int { return c.selection.Kept }

// Sample is the feature, imputed from the class and the helpers, as a table with its label in it usually is.
func (c *Choice) Sample() *estimator.Sample { return &c.sample }

// Result is that of the chosen test.
func (c *Choice) Result() estimator.Result {
	if c.TwoPhase {
		return twoPhase.Test(c.Sample(), nil)
	}
	return welch.Test(c.Sample(), nil)
}
