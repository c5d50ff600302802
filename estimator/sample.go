package estimator

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Sample is the moments of a two-class dataset with its gaps imputed. A method returns NaN where its value can't
// be computed, as when the imputer's fit failed; that makes a [Result] built on it undefined.
//
// In a simulation, S and H are measured from class 1's population means, in units of its SD of S.
// A statistic must therefore not depend on the origin or the unit, and no t-test does.
type Sample struct{ data fit.Data }

// Internal is for this module's own packages. Its type is internal, so it is no part of the promised interface.
func (s *Sample) Internal() *fit.Data { return &s.data }

// Class describes one class of a [Sample]. Variances divide by the count less one.
type Class struct {
	Size, Observed float64 // n_T and o_T.

	// Over the observed rows:
	Mean, Variance                             float64 // Of S.
	ObservedHelperMean, ObservedHelperVariance float64
	Covariance                                 float64 // Of S and H.

	// Over all rows:
	HelperMean, HelperVariance float64
	CompletedMean              float64 // Of S, with its gaps imputed.

	Slope float64 // The imputer's â_T.
}

// Classes describes class 1 and class 2, with the first helper.
func (s *Sample) Classes() (one, two Class) { return s.ClassesWith(0) }

// Counts gives each class's n_T and o_T, for far less than [Sample.Classes] costs.
func (s *Sample) Counts() (size1, size2, observed1, observed2 float64) {
	one, two := &s.data.Classes[0], &s.data.Classes[1]
	return one.Size(), two.Size(), one.Observed, two.Observed
}

// Helpers is the number of helpers.
func (s *Sample) Helpers() int { return s.data.Helpers() }

// ClassesWith is [Sample.Classes] with any one helper, counted from 0.
func (s *Sample) ClassesWith(helper int) (one, two Class) {
	return s.describe(0, helper), s.describe(1, helper)
}

func (s *Sample) describe(class, helper int) Class {
	d := &s.data
	c, slope := d.Classes[class], d.Lines[class].Slope
	if helper > 0 {
		c, slope = d.Wide.Single(class, helper), 0*slope // Still NaN if the fit failed.
	}
	if d.AllHelpers {
		slope = d.Wide.Slopes[class][helper]
	}
	shift, helperSquares := c.Helper()
	df, meanS, meanH := max(c.Observed-1, 0), c.MeanS, c.MeanH
	if c.Observed == 0 {
		meanS, meanH = math.NaN(), math.NaN()
	}
	return Class{
		Size: c.Size(), Observed: c.Observed,
		Mean: meanS, Variance: c.SS / df,
		ObservedHelperMean: meanH, ObservedHelperVariance: c.HH / df, Covariance: c.SH / df,
		HelperMean: c.MeanH + shift, HelperVariance: helperSquares / (c.Size() - 1),
		CompletedMean: d.CompletedMeans[class], Slope: slope,
	}
}

// HelperCovariance is the covariance of two helpers in a class, over its observed rows and over all.
// The class and the helpers count from 0.
func (s *Sample) HelperCovariance(class, i, j int) (observed, all float64) {
	if i == j {
		c := s.describe(class, i)
		return c.ObservedHelperVariance, c.HelperVariance
	}
	seen, missing := &s.data.Wide.Observed[class], &s.data.Wide.Missing[class]
	size := seen.Count + missing.Count
	apart := (seen.Means[i] - missing.Means[i]) * (seen.Means[j] - missing.Means[j])
	between := apart * seen.Count * missing.Count / size
	observed = seen.Product(i, j) / max(seen.Count-1, 0)
	all = (seen.Product(i, j) + missing.Product(i, j) + between) / (size - 1)
	return observed, all
}

// Difference is Δ of eq. 1: class 1's completed mean of S, less class 2's.
func (s *Sample) Difference() float64 {
	return s.data.CompletedMeans[0] - s.data.CompletedMeans[1]
}

// CompletedVariance is s²_all, the pooled within-class variance of the completed S, noise included.
func (s *Sample) CompletedVariance() float64 { return s.data.CompletedVariance }

// ObservedVariance is s²_obs, the pooled within-class variance of the observed S.
func (s *Sample) ObservedVariance() float64 { return s.data.ObservedVariance }

// ResidualVariance is s²_ε, the imputer's residual variance.
func (s *Sample) ResidualVariance() float64 { return s.data.ResidualVariance }

// MissingFraction is f_m, the share of all rows whose S is missing.
func (s *Sample) MissingFraction() float64 { return s.data.MissingFraction }

// completedTest is the t-test of the completed data's Δ, with V = k·perRow on N − 2 df.
func (s *Sample) completedTest(perRow float64) Result {
	return Result{Difference: s.Difference(), Variance: s.data.Scale * perRow, DF: s.data.Size - 2}
}
