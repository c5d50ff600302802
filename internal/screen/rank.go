package screen

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/fit"
)

const (
	// minTwoPhaseRows is the least observed rows in each class at which two_phase holds its level.
	minTwoPhaseRows = 7
	// clearZ marks missing fractions that differ at a two-sided p under 0.01.
	clearZ = 2.576
)

// Feature is one feature's tests. A value that doesn't exist is NaN.
type Feature struct {
	Name, Helper                        string // Helper is empty where none could be used.
	Observed                            [2]int64
	Correlation                         float64
	Difference, T, DF, P, Q             float64
	PCompleteCase, PNaive, PEq16, PEq27 float64
	Test                                string
	Notes                               []string
}

// Rank tests every feature, and sorts them by rising p. alpha is eq. 27's.
func (t *Table) Rank(alpha float64) []*Feature {
	ranking := make([]*Feature, len(t.features))
	for i, c := range t.features {
		ranking[i] = t.test(c, alpha)
	}
	sortKey := func(f *Feature) float64 {
		if math.IsNaN(f.P) {
			return 2
		}
		return f.P
	}
	slices.SortStableFunc(ranking, func(a, b *Feature) int { return cmp.Compare(sortKey(a), sortKey(b)) })

	// Benjamini and Hochberg's q, over the features that have a p.
	tested := ranking
	if untested := slices.IndexFunc(ranking, func(f *Feature) bool { return math.IsNaN(f.P) }); untested >= 0 {
		tested = ranking[:untested]
	}
	q := 1.0
	for i, f := range slices.Backward(tested) {
		q = min(q, f.P*float64(len(tested))/float64(i+1))
		f.Q = q
	}
	return ranking
}

// mainTest is the statistic behind a feature's p, and whether its helper is usable.
func (t *Table) mainTest(c *column) (statistic estimator.Statistic, usableHelper bool) {
	one, two := &c.classes[0], &c.classes[1]
	usableHelper = t.helper != nil && t.helper.index != c.index && one.HH > 0 && two.HH > 0
	if usableHelper && c.hasGaps() && min(one.Observed, two.Observed) >= minTwoPhaseRows {
		return estimator.TwoPhase(), true
	}
	return estimator.Welch(), usableHelper
}

func (t *Table) test(c *column, alpha float64) *Feature {
	var sealed fit.Sealed
	sealed.Data().Classes = c.classes
	sealed.Data().Count()
	sealed.Data().Impute(&fit.Imputer{Method: fit.ClassTerm}, nil)
	p := func(statistic estimator.Statistic) float64 {
		return statistic.Test((*estimator.Sample)(&sealed), nil).P()
	}

	statistic, usableHelper := t.mainTest(c)
	result, nan := statistic.Test((*estimator.Sample)(&sealed), nil), math.NaN()
	f := &Feature{
		Name: c.name, Test: statistic.Name, Observed: [2]int64{int64(c.classes[0].Observed), int64(c.classes[1].Observed)},
		Difference: c.unscale(result.Difference), T: result.T(), DF: result.DF, P: result.P(), PCompleteCase: p(estimator.CompleteCase()),
		Correlation: nan, Q: nan, PNaive: nan, PEq16: nan, PEq27: nan,
	}
	if !result.Defined() {
		f.Difference, f.DF = nan, nan
	} else if t.helper != nil {
		f.PNaive, f.PEq16, f.PEq27 = p(estimator.Naive()), p(estimator.Eq16()), p(estimator.Eq27(alpha))
	}
	if usableHelper {
		f.Helper, f.Correlation = t.helper.name, correlation(&c.classes)
	}
	f.Notes = t.notes(c, f)
	return f
}

func (t *Table) notes(c *column, f *Feature) (notes []string) {
	fewest := min(f.Observed[0], f.Observed[1])
	switch {
	case c.numbers() == 0:
		return []string{"no values"}
	case fewest < 2:
		notes = append(notes, "not tested: fewer than 2 observed rows in a class")
	case math.IsNaN(f.P) && c.classes[0].MeanS == c.classes[1].MeanS:
		notes = append(notes, "constant")
	case math.IsNaN(f.P):
		notes = append(notes, "constant within each class, but different between them")
	case t.helper != nil && t.helper.index == c.index:
		notes = append(notes, "the helper itself")
	case t.helper != nil && c.hasGaps() && f.Helper == "":
		notes = append(notes, "the helper is constant over a class's observed rows, so p is Welch's")
	}
	if fewest >= 2 && fewest < minTwoPhaseRows {
		notes = append(notes, "6 or fewer observed rows in a class")
	}
	sizes := [2]int64{int64(t.Sizes[0]), int64(t.Sizes[1])}
	if math.Abs(measure.CompareRates(f.Observed[0], sizes[0], f.Observed[1], sizes[1])) > clearZ {
		notes = append(notes, fmt.Sprintf("missing fraction differs between the classes (%.2f and %.2f)",
			c.classes[0].Missing/c.classes[0].Size(), c.classes[1].Missing/c.classes[1].Size()))
	}
	return notes
}
