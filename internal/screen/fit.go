package screen

import (
	"fmt"
	"math"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/scenario"
)

// strongSkew is half the skewness of the exponential law.
const strongSkew = 1

// Fit writes a scenario like the feature named in [Options.Fit], under H0.
func (t *Table) Fit(alpha, level float64) (text string, warnings []string, err error) {
	c := t.fitted
	one, two := &c.classes[0], &c.classes[1]
	slope, _, ok := fit.Regress(one.SS+two.SS, one.SH+two.SH, one.HH+two.HH)
	if !ok || min(one.Observed, two.Observed) < 3 || one.SS+two.SS == 0 {
		return "", nil, input.At(t.File, 0, "%s can't be fitted: that needs 3 observed rows in each class, over which it and the helper vary", input.Quote(c.name))
	}
	header, err := yaml.Marshal(struct{ Name, Description string }{c.name, fmt.Sprintf("Like the feature %s, with the helper %s, under H0.", c.name, t.helper.name)})
	if err != nil {
		return "", nil, err
	}
	text = string(header) + fmt.Sprintf("a: %.8g\n", c.unscale(slope*t.helper.scale))

	var helperMeans [2]float64
	shiftVariance, observed := 0.0, one.Observed+two.Observed
	for i := range c.classes {
		class := &c.classes[i]
		shift, squares := class.Helper()
		helperVariance := squares / (class.Size() - 1)
		// The classes share the slope's degree of freedom in proportion to their own.
		rss, df := class.SS-2*slope*class.SH+slope*slope*class.HH, (class.Observed-1)*(observed-3)/(observed-2)
		if rss < 1e-12*class.SS {
			rss = 0
		}
		text += fmt.Sprintf("n_%d: %.0f\nmissing_%[1]d: %.10[3]g\nsigma_h_%[1]d: %.8[4]g\nsigma_eps_%[1]d: %.8[5]g\n",
			i+1, class.Size(), class.Missing/class.Size(), t.helper.unscale(math.Sqrt(helperVariance)), c.unscale(math.Sqrt(rss/df)))
		helperMeans[i], shiftVariance = class.MeanH+shift, shiftVariance+helperVariance/class.Size()
	}
	text += fmt.Sprintf("# The helper's mean in class 2 less that in class 1 is estimated at %.4g (SE %.2g).\nhelper_shift: 0\n",
		t.helper.unscale(helperMeans[1]-helperMeans[0]), t.helper.unscale(math.Sqrt(shiftVariance)))

	statistics := "two_phase, complete_case, naive, eq16, eq27"
	if main, _ := t.mainTest(c); main.Name != "two_phase" {
		statistics += ", " + main.Name
	}
	text += fmt.Sprintf("imputation: [pooled, class-term]\nnoise: false\nstatistics: [%s]\neq27_alpha: %v\nlevel: %v\n", statistics, alpha, level)
	if _, err := scenario.Parse("the fitted scenario", []byte(text)); err != nil {
		return "", nil, err
	}
	if skew := t.fittedSkew(); math.Abs(skew) > strongSkew {
		warnings = append(warnings, fmt.Sprintf("%s is strongly skewed (skewness %.1f), but the scenario has normal errors; try --set errors=exponential on it, or transform the feature", input.Quote(c.name), skew))
	}
	return text, warnings, nil
}

// fittedSkew is the skewness of the observed values about their class means.
func (t *Table) fittedSkew() float64 {
	one, two := t.fittedShape[0].Moments(), t.fittedShape[1].Moments()
	count := float64(one.Count + two.Count)
	return (one.D3 + two.D3) / count / math.Pow((one.D2+two.D2)/count, 1.5)
}
