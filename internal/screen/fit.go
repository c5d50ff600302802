package screen

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen/moments"
)

// Fit writes a scenario under H0 that resembles the table's only feature: its sizes, missing fractions, SDs, and one
// slope on the helper within the classes. alpha is eq. 27's, as a scenario spells it.
func Fit(t *moments.Table, alpha string, level float64) (text string, warnings []string, err error) {
	if len(t.Helpers) != 1 || t.HelperWidth() != 1 {
		return "", nil, input.Errorf("--fit needs one --helper, of numbers or of two levels, since a scenario has one")
	}
	c, tests := t.Columns[0], tester{Table: t}
	helper, unit := t.HelperOf(0)
	classes := &tests.load(c).Classes
	one, two := &classes[0], &classes[1]
	slope, _, ok := fit.Regress(one.SS+two.SS, one.SH+two.SH, one.HH+two.HH)
	if !ok || c.Fewest() < 3 || one.SS+two.SS == 0 {
		return "", nil, input.At(t.File, 0, "%s can't be fitted: that needs 3 observed rows in each class, "+
			"over which it and the helper vary", input.Quote(c.Name))
	}
	description := fmt.Sprintf("Like the feature %s, with the helper %s, under H0.", c.Name, helper.Name)
	text, err = scenario.Heading(c.Name, description)
	if err != nil {
		return "", nil, err
	}
	text += fmt.Sprintf("a: %.8g\n", c.Unscale(unit.Scale(slope)))

	var helperMeans [2]float64
	shiftVariance, observed := 0.0, one.Observed+two.Observed
	for i := range classes {
		class := &classes[i]
		shift, squares := class.Helper()
		helperVariance := squares / (class.Size() - 1)
		rss := fit.Residual(class.SS-2*slope*class.SH+slope*slope*class.HH, class.SS)
		// The classes share the slope's degree of freedom in proportion to their own.
		df := (class.Observed - 1) * (observed - 3) / (observed - 2)
		text += fmt.Sprintf("n_%d: %.0f\nmissing_%[1]d: %.10[3]g\nsigma_h_%[1]d: %.8[4]g\nsigma_eps_%[1]d: %.8[5]g\n",
			i+1, class.Size(), class.Missing/class.Size(),
			unit.Unscale(math.Sqrt(helperVariance)), c.Unscale(math.Sqrt(rss/df)))
		helperMeans[i], shiftVariance = class.MeanH+shift, shiftVariance+helperVariance/class.Size()
	}
	text += fmt.Sprintf("# The helper's mean in class 2 less that in class 1 is estimated at %.4g (SE %.2g).\n",
		unit.Unscale(helperMeans[1]-helperMeans[0]), unit.Unscale(math.Sqrt(shiftVariance)))

	statistics := "two_phase, complete_case, naive, eq16, eq27"
	if !tests.choice.TwoPhase {
		statistics += ", welch"
	}
	text += "helper_shift: 0\nimputation: [pooled, class-term]\nnoise: false\n" +
		fmt.Sprintf("statistics: [%s]\neq27_alpha: %s\nlevel: %v\n", statistics, alpha, level)
	if _, err := scenario.Parse("the fitted scenario", []byte(text)); err != nil {
		return "", nil, err
	}
	if skew := c.Skewness(); math.Abs(skew) > strongSkew {
		warnings = append(warnings, fmt.Sprintf("%s is strongly skewed (skewness %.1f), but the scenario has normal "+
			"errors; try --set errors=exponential on it, or transform the feature", input.Quote(c.Name), skew))
	}
	return text, append(warnings, t.Warnings...), nil
}
