package screen

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen/moments"
)

// tester works out one [Feature] after another. It reuses its memory.
type tester struct {
	*moments.Table
	eq27    estimator.Statistic
	atLevel *student.Test

	all    fit.Wide // The loaded feature's moments with every helper.
	choice pipeline.Choice
}

func newTester(t *moments.Table, eq27 estimator.Statistic, level float64) *tester {
	return &tester{Table: t, eq27: eq27, atLevel: student.NewTests([]float64{level})[0]}
}

// load chooses a feature's test, and returns the moments that it is made from.
func (t *tester) load(c *moments.Column) *fit.Data {
	t.Moments(c, &t.all)
	t.choice.Load(&t.all, c.IsHelper)
	return t.choice.Sample().Internal()
}

// p is that of a statistic on the loaded feature.
func (t *tester) p(statistic estimator.Statistic) float64 {
	return statistic.Test(t.choice.Sample(), nil).P()
}

func (t *tester) test(c *moments.Column) *Feature {
	data, nan := t.load(c), math.NaN()
	f := &Feature{
		Column: c, PCompleteCase: t.p(estimator.CompleteCase()),
		PMissing: fisher(c.Classes[0].Missing, t.Sizes[0], c.Classes[1].Missing, t.Sizes[1]),
		Shuffled: pipeline.Shuffled{
			Key: c.Key, TwoPhase: t.choice.TwoPhase, Large: moments.IsLarge(c.Feature),
			T: nan, P: nan, PPermutation: nan, QPermutation: nan,
		},
		Correlation: nan, Means: [2]float64{nan, nan}, Difference: nan, SE: nan, DF: nan,
		DifferenceLow: nan, DifferenceHigh: nan, PNaive: nan, PEq16: nan, PEq27: nan,
		sd: c.Unscale(math.Sqrt(data.ObservedVariance)),
	}
	for class := range f.Means {
		if f.TwoPhase {
			f.Means[class] = c.Unscale(data.TwoPhaseMean(class))
		} else if c.Classes[class].Observed > 0 {
			f.Means[class] = c.Unscale(data.Classes[class].MeanS)
		}
	}
	if result := t.choice.Result(); result.Defined() {
		f.Difference, f.SE = c.Unscale(result.Difference), c.Unscale(math.Sqrt(result.Variance))
		f.T, f.DF, f.P = result.T(), result.DF, result.P()
		margin := t.atLevel.Critical(f.DF) * f.SE
		f.DifferenceLow, f.DifferenceHigh = f.Difference-margin, f.Difference+margin
	}
	if f.Tested() && t.Helpers != nil {
		f.PNaive, f.PEq16, f.PEq27 = t.p(estimator.Naive()), t.p(estimator.Eq16()), t.p(t.eq27)
	}
	if t.choice.Usable != nil {
		f.Helper, f.Correlation = t.usedHelpers(), t.correlation(&data.Classes)
	}
	f.Notes = t.notes(f)
	return f
}

// correlation is that of the feature and a helper of numbers, within the classes. With several helpers, or with
// levels, it is the multiple correlation √(1 − RSS/SS), which has no sign.
func (t *tester) correlation(classes *[2]fit.Class) float64 {
	if t.HelperWidth() == 1 && t.Helpers[0].Levels == nil {
		return moments.Correlation(classes)
	}
	usable := t.choice.Usable
	solver := fit.NewSolver(usable.Helpers())
	defer solver.Release()
	solver.Add(&usable.Observed[0])
	solver.Add(&usable.Observed[1])
	solver.Solve()
	return math.Sqrt(max(1-solver.RSS/(classes[0].SS+classes[1].SS), 0))
}

func (t *tester) usedHelpers() string {
	var names []string
	for _, column := range t.choice.Kept() {
		helper, _ := t.HelperOf(column)
		names = append(names, helper.Name)
	}
	return strings.Join(slices.Compact(names), ",")
}
