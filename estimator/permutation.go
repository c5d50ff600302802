package estimator

import (
	"context"

	"example.com/imputesim/internal/numeric/shuffle"
)

var shuffles scratch[shuffle.Test]

// Permutation has [TwoPhase]'s Δ and V. Its p is the larger of that test's and of a permutation test of its t²,
// which deals the observed rows among the classes, and the missing rows likewise, up to permutations times.
//
// The shuffle is exact when the classes are alike, whatever their skew, and the t covers unequal variances.
// It can still be liberal with both at once, or with skew where gaps depend on the helpers.
//
// Where TwoPhase's p is above skipAbove, that p is given without shuffling, since no lower level could reject.
// Pass 1 to get every p-value in full. It ignores the dataset's imputation, and is undefined without a Rand.
func Permutation(permutations int, skipAbove float64) Test {
	run := func(ctx context.Context, d *Dataset, rand Rand) Outcome {
		result := twoPhase(d.Sample, nil)
		if !result.Defined() || rand == nil {
			return Outcome{}
		}
		p := result.P()
		if p > skipAbove {
			return ByP(p, result)
		}
		test := shuffles.borrow()
		defer shuffles.giveBack(test)
		tSquared := result.Difference * result.Difference / result.Variance
		test.Start(d.S, d.Helpers, d.Size1, tSquared, seedFrom(rand), (*shuffle.Deal).TwoPhase)
		if test.Run(ctx, shuffle.Needed(permutations, p)) != nil {
			return Outcome{}
		}
		return ByP(max(p, test.P()), result)
	}
	return Test{Name: "permutation", Needs: ObservedRows, Run: run}
}
