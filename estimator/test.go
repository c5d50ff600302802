package estimator

import (
	"context"
	"math"
)

// Needs says how much of a [Dataset] a test or an imputer reads. A simulation makes no more than that.
type Needs uint8

// What can be needed, from the most to the least.
const (
	CompletedRows Needs = iota // All of the dataset.
	ObservedRows               // All but what the scenario's imputer filled in.
	Moments                    // The Sample alone, so that no row need be drawn.
)

// Test is a named two-sample test that may read rows, and may give a p-value of its own.
type Test struct {
	Name  string
	Needs Needs
	// Run applies the test. A simulation calls it from several goroutines at once, and reuses the Dataset
	// afterwards. It must take any randomness from the Rand. If it is slow, it should give up once
	// the context is done.
	Run func(ctx context.Context, dataset *Dataset, rand Rand) Outcome
}

// Outcome is what a [Test] finds. The zero Outcome is undefined.
type Outcome struct {
	result Result
	p      float64
	ownP   bool
}

// ByT is an outcome whose p-value is Student's.
func ByT(result Result) Outcome { return Outcome{result: result} }

// ByP is an outcome with a p-value of its own, which rejects when it is at most the level.
// A p over 1, as doubling a tail may give, counts as 1. The estimate's Difference gives the test its bias and MSE.
// Its Variance gives a variance ratio, and may be left out.
func ByP(p float64, estimate Result) Outcome {
	if p > 1 && !math.IsInf(p, 1) {
		p = 1
	}
	if math.IsInf(estimate.Difference, 0) {
		estimate.Difference = math.NaN()
	}
	if !(estimate.Variance > 0 && estimate.Variance <= math.MaxFloat64) {
		estimate.Variance = math.NaN()
	}
	return Outcome{result: estimate, p: p, ownP: true}
}

// OnlyP is [ByP] for a test that estimates no difference.
func OnlyP(p float64) Outcome { return ByP(p, Result{Difference: math.NaN()}) }

// Result is the outcome's estimate. What an outcome with its own p left out is NaN.
func (o Outcome) Result() Result { return o.result }

// HasOwnP reports whether the outcome came from [ByP] or [OnlyP].
func (o Outcome) HasOwnP() bool { return o.ownP }

// Defined reports whether the outcome has a p-value.
func (o Outcome) Defined() bool {
	if o.ownP {
		return o.p >= 0 && o.p <= 1
	}
	return o.result.Defined()
}

// P is the two-sided p-value, or NaN if o is undefined.
func (o Outcome) P() float64 {
	switch {
	case !o.Defined():
		return math.NaN()
	case o.ownP:
		return o.p
	}
	return o.result.P()
}
