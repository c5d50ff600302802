// Package estimator holds imputers and two-sample tests for a feature S whose gaps are filled from helpers H.
//
// A dataset is seen in one of two ways. A [Sample] is its moments, which are all that a regression
// imputer or a t statistic needs, and which a simulation can draw without drawing any row.
// A [Dataset] is its rows, with the Sample beside them.
//
//   - A [Method] is an imputer. It either fills rows, as [PMM] does, or fits a line to the moments.
//   - A [Statistic] is a t-test computed from a Sample, as [Naive] and [TwoPhase] are.
//   - A [Test] is any other test: it may read rows, and may give a p-value of its own.
//
// For your own slices, use [NewSample], or [NewDataset] and [Method.Impute]. To measure a
// false-positive rate, hand your imputers and tests to package sim.
//
// Equation numbers are those of Bennett, Guyon and Seijo-Pardo, "Statistical Properties of a
// Univariate Feature Relevance Estimator in the Presence of Missing Data". In the formulas,
// class T has n_T rows, o_T observed and m_T missing; N = n_1 + n_2, n_o = o_1 + o_2,
// f_m = 1 − n_o/N, f_o = 1 − f_m and k = 1/n_1 + 1/n_2.
package estimator

import (
	"math"

	"example.com/imputesim/internal/numeric/student"
)

// Statistic is a named two-sample t-test that needs only a dataset's moments.
type Statistic struct {
	Name string
	// Test computes the statistic. A simulation calls it from several goroutines at once, and
	// reuses the Sample afterwards. It must take any randomness from the Rand, to be reproducible.
	Test func(*Sample, Rand) Result
}

// Result is t = Difference/√Variance, referred to Student's t on DF degrees of freedom.
// The zero Result is undefined: return it where a statistic can't be computed.
type Result struct {
	Difference float64 // Class 1's mean less class 2's.
	Variance   float64 // The estimated variance of Difference.
	DF         float64 // +Inf refers t to the normal law.
}

// Defined reports whether the difference is finite, the variance positive and finite, and DF positive.
func (r Result) Defined() bool {
	return r.Variance > 0 && r.Variance <= math.MaxFloat64 && math.Abs(r.Difference) <= math.MaxFloat64 && r.DF > 0
}

// T is the t statistic, or NaN if r is undefined.
func (r Result) T() float64 {
	if !r.Defined() {
		return math.NaN()
	}
	return r.Difference / math.Sqrt(r.Variance)
}

// P is the two-sided p-value, or NaN if r is undefined.
func (r Result) P() float64 {
	t := r.T()
	return student.P(t*t, r.DF)
}

// Rand supplies random draws. A simulation passes one in; elsewhere, use sim.NewRand.
// It may be nil where nothing draws. Imputation noise draws, and so do [Downshift], [HotDeck], [PMM], [KNN],
// [Forest], [Rubin], [RubinPMM] and [Permutation].
type Rand interface {
	Float64() float64          // Uniform, strictly between 0 and 1.
	NormFloat64() float64      // Standard normal.
	ChiSquared(df int) float64 // χ², and 0 for df ≤ 0.
}
