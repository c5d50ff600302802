package method

import (
	"context"
	"math"
	"sync"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/pipeline"
)

// workspace holds the copies that a user's method works on. So one that sorts a column in place,
// or imputes the dataset again, changes no other's result.
type workspace struct {
	estimator.Dataset
	sample estimator.Sample
	wide   fit.Wide // Holds the sample's moments of several helpers.
}

var copies = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) copySample(sample *estimator.Sample) *estimator.Sample {
	w.sample.Internal().CopyFrom(sample.Internal(), &w.wide)
	return &w.sample
}

type statisticFunc = func(*estimator.Sample, estimator.Rand) estimator.Result

func readingACopy(test statisticFunc) statisticFunc {
	return func(sample *estimator.Sample, rand estimator.Rand) estimator.Result {
		own := copies.Get().(*workspace)
		defer copies.Put(own)
		return test(own.copySample(sample), rand)
	}
}

func copyTable(to *estimator.Table, from estimator.Table) {
	to.S, to.Zero = append(to.S[:0], from.S...), from.Zero
	to.Helpers = column.Resize(to.Helpers, len(from.Helpers))
	for i, helper := range from.Helpers {
		to.Helpers[i] = append(to.Helpers[i][:0], helper...)
	}
}

type fillFunc = func(context.Context, estimator.Table, estimator.Rand) bool

// fillingACopy takes only the gaps from a user's imputer, and fails if any is left, or is infinite.
func fillingACopy(fill fillFunc, parameters string) fillFunc {
	return func(ctx context.Context, table estimator.Table, rand estimator.Rand) bool {
		own := copies.Get().(*workspace)
		defer copies.Put(own)
		copyTable(&own.Table, table)
		if !fill(pipeline.WithParameters(ctx, parameters), own.Table, rand) {
			return false
		}
		for row, s := range table.S {
			if !math.IsNaN(s) {
				continue
			}
			if math.IsNaN(own.S[row]) || math.IsInf(own.S[row], 0) {
				return false
			}
			table.S[row] = own.S[row]
		}
		return true
	}
}

type testFunc = func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome

// testingACopy shows a test only what it says that it needs, so that its neighbours can't change what it sees.
// It is not run on completed rows that the imputer failed to complete.
func testingACopy(t estimator.Test, parameters string) testFunc {
	return func(ctx context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
		var shown estimator.Dataset
		switch t.Needs {
		case estimator.CompletedRows:
			if math.IsNaN(d.Sample.CompletedVariance()) {
				return estimator.Outcome{}
			}
			shown.Table, shown.Size1, shown.Completed = d.Table, d.Size1, d.Completed
		case estimator.ObservedRows:
			shown.Table, shown.Size1 = d.Table, d.Size1
		case estimator.Moments:
		}
		own := copies.Get().(*workspace)
		defer copies.Put(own)
		copyTable(&own.Table, shown.Table)
		own.Size1, own.Sample = shown.Size1, own.copySample(d.Sample)
		own.Completed = append(own.Completed[:0], shown.Completed...)
		return t.Run(pipeline.WithParameters(ctx, parameters), &own.Dataset, rand)
	}
}
