package pipeline

import (
	"context"

	"example.com/imputesim/estimator"
)

// Naive is the ordinary pooled t-test of whatever values the imputer left: V = s²·(1/o_1 + 1/o_2), on o_1 + o_2 − 2 df.
// It needs two values in each class.
var Naive = Test{Name: "naive", Run: runNaive}

func runNaive(_ context.Context, job *Job) error {
	for feature, classes := range job.completedMoments() {
		if df := classes.df(); classes.fewest() >= 2 {
			job.Outcomes[feature] = estimator.ByT(estimator.Result{
				Difference: classes.difference(), Variance: classes.squares() / df * classes.scale(), DF: df,
			})
		}
	}
	return nil
}
