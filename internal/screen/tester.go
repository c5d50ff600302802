package screen

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/screen/scan"
)

// fewRows is the number of observed rows in a class at and under which a t can be liberal whatever the data.
const fewRows = 6

// leastForTwoPhase is the observed rows that each class needs for two_phase, with so many columns of helpers.
func leastForTwoPhase(columns int) int { return max(columns+4, fewRows+1) }

// tester tests one feature after another. It reuses its memory.
type tester struct {
	*scan.Table
	eq27    estimator.Statistic
	atLevel *student.Test
	byGaps  map[[2]int]float64 // Fisher's p for the gaps in each class. Many features have the same.

	all       fit.Wide // The feature's moments with every helper.
	selection fit.Selection
	usable    *fit.Wide // With those that can be fitted in each class. It is nil if none can.
	sample    fit.Sealed
}

// setMoments makes a sample of moments with one helper or more.
func setMoments(sample *fit.Sealed, w *fit.Wide) {
	d := sample.Data()
	d.Classes, d.Wide = [2]fit.Class{w.Single(0, 0), w.Single(1, 0)}, nil
	if w.Helpers() > 1 {
		d.Wide = w
	}
}

// load makes a feature the sample, imputed as a table with the label in it usually is.
func (t *tester) load(c *scan.Column) {
	t.Moments(c, &t.all)
	t.usable = t.selection.Of(&t.all)
	hasRowsForAll := t.HelperWidth() == 1 || c.Fewest() >= leastForTwoPhase(t.HelperWidth())
	if t.usable.Helpers() == 0 || c.IsHelper || !hasRowsForAll {
		t.usable = nil
		setMoments(&t.sample, &t.all)
	} else {
		setMoments(&t.sample, t.usable)
	}
	t.sample.Data().Count()
	t.sample.Data().Impute(&fit.Imputer{Method: fit.ClassTerm}, nil)
}

func (t *tester) result(statistic estimator.Statistic) estimator.Result {
	return statistic.Test((*estimator.Sample)(&t.sample), nil)
}

// usesTwoPhase reports whether the loaded feature gets two_phase.
func (t *tester) usesTwoPhase(c *scan.Column) bool {
	return t.usable != nil && c.HasGaps() && c.Fewest() >= leastForTwoPhase(t.HelperWidth())
}

func (t *tester) test(c *scan.Column) *Feature {
	t.load(c)
	nan := math.NaN()
	f := &Feature{
		Column: c, TwoPhase: t.usesTwoPhase(c), PCompleteCase: t.result(estimator.CompleteCase()).P(),
		PMissing: t.pMissing(c),
		sd:       c.Unscale(math.Sqrt(t.sample.Data().ObservedVariance)),

		Correlation: nan, Difference: nan, SE: nan, DifferenceLow: nan, DifferenceHigh: nan, T: nan, DF: nan, P: nan,
		Q: nan, PPermutation: nan, QPermutation: nan, PNaive: nan, PEq16: nan, PEq27: nan,
	}
	for class := range f.Means {
		f.Means[class] = c.Unscale(t.mean(class, f.TwoPhase))
	}
	statistic := estimator.Welch()
	if f.TwoPhase {
		statistic = estimator.TwoPhase()
	}
	if result := t.result(statistic); result.Defined() {
		t.record(f, result)
	}
	if t.usable != nil {
		f.Helper, f.Correlation = t.usedHelpers(), t.correlation()
	}
	f.Notes, f.skewed = t.notes(f), f.hasSkewedDifference()
	return f
}

func (t *tester) pMissing(c *scan.Column) float64 {
	gaps := [2]int{c.Classes[0].Missing(), c.Classes[1].Missing()}
	p, known := t.byGaps[gaps]
	if !known {
		p = fisher(gaps[0], t.Sizes[0], gaps[1], t.Sizes[1])
		t.byGaps[gaps] = p
	}
	return p
}

func (t *tester) record(f *Feature, result estimator.Result) {
	f.Difference, f.SE = f.Unscale(result.Difference), f.Unscale(math.Sqrt(result.Variance))
	f.T, f.DF, f.P = result.T(), result.DF, result.P()
	margin := t.atLevel.Critical(f.DF) * f.SE
	f.DifferenceLow, f.DifferenceHigh = f.Difference-margin, f.Difference+margin
	if t.Helpers() != nil {
		f.PNaive, f.PEq16, f.PEq27 = t.result(estimator.Naive()).P(), t.result(estimator.Eq16()).P(),
			t.result(t.eq27).P()
	}
}

// mean is a class's estimate: its observed mean, moved under two_phase to where its helpers lie over all rows.
func (t *tester) mean(class int, twoPhase bool) float64 {
	c := &t.sample.Data().Classes[class]
	if c.Observed == 0 {
		return math.NaN()
	}
	if !twoPhase {
		return c.MeanS
	}
	solver := fit.NewSolver(t.usable.Helpers())
	defer solver.Release()
	solver.Add(&t.usable.Observed[class])
	solver.Solve() // The selection has seen to it that there is a fit.
	along := t.usable.Along(class, solver.Slopes)
	rise, _ := along.Helper()
	return c.MeanS + rise
}

// correlation is that of the feature and the helper within the classes or, with several, the multiple correlation.
func (t *tester) correlation() float64 {
	one, two := &t.sample.Data().Classes[0], &t.sample.Data().Classes[1]
	if t.HelperWidth() == 1 && t.Helpers()[0].Levels == nil {
		return scan.Correlation(&t.sample.Data().Classes)
	}
	solver := fit.NewSolver(t.usable.Helpers())
	defer solver.Release()
	solver.Add(&t.usable.Observed[0])
	solver.Add(&t.usable.Observed[1])
	solver.Solve()
	return math.Sqrt(max(1-solver.RSS/(one.SS+two.SS), 0))
}

func (t *tester) usedHelpers() string {
	var names []string
	first := 0
	for _, h := range t.Helpers() {
		isOwn := func(column int) bool { return column >= first && column < first+h.Width() }
		if slices.ContainsFunc(t.selection.Kept, isOwn) {
			names = append(names, h.Name)
		}
		first += h.Width()
	}
	return strings.Join(names, ",")
}
