package pipeline

import (
	"context"
	"fmt"
	"math"
	"strings"

	"example.com/imputesim/estimator"
)

// WithParameters gives a user's method its parameters, as in "k=3 mode=fast", to read with [estimator.Parameter].
func WithParameters(ctx context.Context, parameters string) context.Context {
	if parameters == "" {
		return ctx
	}
	return estimator.WithParameters(ctx, strings.Fields(parameters)...)
}

// UsersImputer runs a user's imputer on a copy of the table, and takes from it only the finite values that it put in
// gaps. So one that sorts or rescales a column in place changes no observed value, and no other method's result.
func UsersImputer(imputer estimator.TableImputer, parameters string) Imputer {
	fill := func(ctx context.Context, job *Job) error {
		shown := job.shown.of(job.Observed)
		imputer.Fill(WithParameters(ctx, parameters), shown, job.Rand)
		if len(shown.Columns) != len(job.Completed.Columns) {
			return fmt.Errorf("the imputer %s changed the number of columns", imputer.Name)
		}
		for feature, values := range job.Completed.Columns {
			if len(shown.Columns[feature]) != len(values) {
				return fmt.Errorf("the imputer %s changed the length of %s", imputer.Name, job.Observed.Names[feature])
			}
			for row, x := range shown.Columns[feature] {
				if math.IsNaN(values[row]) && !math.IsInf(x, 0) {
					values[row] = x
				}
			}
		}
		return nil
	}
	return Imputer{Name: imputer.Name, Settings: parameters, Fill: fill}
}

// UsersTest runs a user's test on a copy of the table, so that it changes no other method's result.
func UsersTest(test estimator.TableTest, parameters string) Test {
	run := func(ctx context.Context, job *Job) error {
		test.Run(WithParameters(ctx, parameters), job.shown.of(job.Completed), job.Rand, job.Outcomes)
		return nil
	}
	return Test{Name: test.Name, Settings: parameters, IgnoresImputer: test.IgnoresImputer, Run: run}
}
