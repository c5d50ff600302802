package fit

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Wide holds the moments of a dataset with several helpers, by class. Call Reset first.
type Wide struct {
	Observed [2]Sums      // Of the helpers, and last of S.
	Missing  [2]Sums      // Of the helpers.
	Slopes   [2][]float64 // The imputer's.
}

// Reset empties the moments, and sets their number of helpers.
func (w *Wide) Reset(helpers int) {
	for class := range 2 {
		w.Observed[class].Reset(helpers + 1)
		w.Missing[class].Reset(helpers)
		w.Slopes[class] = column.Resize(w.Slopes[class], helpers)
	}
}

// Helpers is the number of helpers.
func (w *Wide) Helpers() int { return len(w.Slopes[0]) }

// addRows takes in one class. Its values of S are s, and its helpers start at the row first.
func (w *Wide) addRows(class int, s []float64, helpers [][]float64, first int) {
	var pattern column.Pattern
	pattern.Find(s)
	var observed, missing [][]float64
	for _, helper := range helpers {
		observed = append(observed, column.Gather(nil, helper[first:], pattern.Observed))
		missing = append(missing, column.Gather(nil, helper[first:], pattern.Gaps))
	}
	w.Observed[class].AddColumns(append(observed, column.Gather(nil, s, pattern.Observed)))
	w.Missing[class].AddColumns(missing)
}

// withoutHelper is a class's moments of S alone.
func (w *Wide) withoutHelper(class int) Class {
	observed, s := &w.Observed[class], w.Helpers()
	return Class{
		Observed: observed.Count, Missing: w.Missing[class].Count,
		MeanS: observed.Means[s], SS: observed.Product(s, s),
	}
}

// Single is a class's moments with just one of the helpers.
func (w *Wide) Single(class, helper int) Class {
	c, observed, missing := w.withoutHelper(class), &w.Observed[class], &w.Missing[class]
	c.MeanH, c.HH = observed.Means[helper], observed.Product(helper, helper)
	c.SH = observed.Product(w.Helpers(), helper)
	c.MissingMeanH, c.MissingHH = missing.Means[helper], missing.Product(helper, helper)
	return c
}

// Along is a class's moments with slopes′·H as its one helper.
func (w *Wide) Along(class int, slopes []float64) Class {
	c := w.withoutHelper(class)
	c.MeanH, c.HH = w.Observed[class].combine(slopes)
	c.MissingMeanH, c.MissingHH = w.Missing[class].combine(slopes)
	for helper, slope := range slopes {
		c.SH += slope * w.Observed[class].Product(len(slopes), helper)
	}
	return c
}

// fit fits one of the three regressions on all the helpers.
func (w *Wide) fit(method Method, model *Model) bool {
	one, two, p := &w.Observed[0], &w.Observed[1], w.Helpers()
	if !method.Defined(one.Count, two.Count, p) {
		return false
	}
	observed := one.Count + two.Count
	heights := [2]float64{one.Means[p], two.Means[p]}
	var rss, parameters float64
	if method == ByClass {
		rss = w.regress(w.Slopes[0], false, one) + w.regress(w.Slopes[1], false, two)
		parameters = 2 * float64(p+1)
	} else {
		rss = w.regress(w.Slopes[0], method == Pooled, one, two)
		parameters = float64(p + 2)
		copy(w.Slopes[1], w.Slopes[0])
	}
	if method == Pooled {
		parameters--
		unexplained := heights[0] - heights[1]
		for helper, slope := range w.Slopes[0] {
			unexplained -= slope * (one.Means[helper] - two.Means[helper])
		}
		heights[0] -= unexplained * two.Count / observed
		heights[1] += unexplained * one.Count / observed
	}
	model.Lines = [2]Line{{w.Slopes[0][0], heights[0]}, {w.Slopes[1][0], heights[1]}}
	model.ResidualVariance = rss / (observed - parameters)
	return !math.IsNaN(rss)
}

// regress fits slopes that the groups share, and returns the RSS, or NaN if there is no fit.
func (w *Wide) regress(slopes []float64, oneIntercept bool, groups ...*Sums) float64 {
	solver := NewSolver(w.Helpers())
	defer solver.Release()
	for _, group := range groups {
		solver.Add(group)
	}
	if oneIntercept {
		solver.Join(groups[0], groups[1])
	}
	if !solver.Solve() {
		return math.NaN()
	}
	copy(slopes, solver.Slopes)
	return solver.RSS
}
