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
	atLevel *student.Test
	byGaps  map[[2]int]float64 // Fisher's p, by the gaps in each class. In a wide table, many features share it.

	all    fit.Wide // The loaded feature's moments with every helper.
	choice pipeline.Choice
}

func newTester(t *moments.Table, level float64) *tester {
	return &tester{Table: t, atLevel: student.NewTests([]float64{level})[0], byGaps: map[[2]int]float64{}}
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

// describe loads a feature, and gives what its observed values say whatever the test.
func (t *tester) describe(c *moments.Column) *Feature {
	data, nan := t.load(c), math.NaN()
	f := &Feature{
		Column: c, PCompleteCase: t.p(estimator.CompleteCase()), PMissing: t.pMissing(c),
		Shuffled: pipeline.Shuffled{
			Key: c.Key, Large: moments.IsLarge(c.Feature), T: nan, P: nan, PPermutation: nan, QPermutation: nan,
		},
		Correlation: nan, Means: [2]float64{nan, nan}, Difference: nan, SE: nan, DF: nan,
		DifferenceLow: nan, DifferenceHigh: nan, PNaive: nan, PEq16: nan, PEq27: nan,
		sd: c.Unscale(math.Sqrt(data.ObservedVariance)),
	}
	for class := range data.Classes {
		in := &data.Classes[class]
		f.variances[class] = in.SS / max(in.Observed-1, 1)
		if in.Observed > 0 {
			f.Means[class] = c.Unscale(in.MeanS)
		}
	}
	return f
}

// setResult gives a feature a t-test's estimates, if it has them. unit takes them to the file's unit.
func (t *tester) setResult(f *Feature, result estimator.Result, unit moments.Unit) {
	if result.Defined() {
		f.Difference, f.SE = unit.Unscale(result.Difference), unit.Unscale(math.Sqrt(result.Variance))
		f.T, f.DF = result.T(), result.DF
		margin := t.atLevel.Critical(f.DF) * f.SE
		f.DifferenceLow, f.DifferenceHigh = f.Difference-margin, f.Difference+margin
	}
}

// record gives a feature the outcome that a pipeline found for it.
func (t *tester) record(c *moments.Column, p *Pipeline, outcome estimator.Outcome) *Feature {
	f := t.describe(c)
	t.setResult(f, outcome.Result(), moments.Unit{})
	f.P = outcome.P()
	f.Notes = t.notes(f, t.noteOnPipeline(f, p), !p.Test.Table.AssumesEqualSpread)
	return f
}

// test gives a feature two_phase or Welch's test and, where there are helpers, the paper's tests for comparison.
func (t *tester) test(c *moments.Column, eq27 estimator.Statistic) *Feature {
	f := t.describe(c)
	result, data := t.choice.Result(), t.choice.Sample().Internal()
	t.setResult(f, result, c.Unit)
	f.P, f.TwoPhase = result.P(), t.choice.TwoPhase
	if f.TwoPhase {
		f.Means = [2]float64{c.Unscale(data.TwoPhaseMean(0)), c.Unscale(data.TwoPhaseMean(1))}
	}
	if f.Tested() && t.Helpers != nil {
		f.PNaive, f.PEq16, f.PEq27 = t.p(estimator.Naive()), t.p(estimator.Eq16()), t.p(eq27)
	}
	if t.choice.Usable != nil {
		f.Helper, f.Correlation = t.usedHelpers(), t.correlation(&data.Classes)
	}
	f.Notes = t.notes(f, t.noteOnTest(f), true)
	return f
}

func (t *tester) pMissing(c *moments.Column) float64 {
	gaps := [2]int{c.Classes[0].Missing, c.Classes[1].Missing}
	if _, known := t.byGaps[gaps]; !known {
		t.byGaps[gaps] = fisher(gaps[0], t.Sizes[0], gaps[1], t.Sizes[1])
	}
	return t.byGaps[gaps]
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
