package pipeline

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
)

var gap = math.NaN()

// tableOf names the columns f1, f2 and so on.
func tableOf(size1 int, columns ...[]float64) *estimator.FeatureTable {
	table := &estimator.FeatureTable{Columns: columns, Size1: size1}
	for feature := range columns {
		table.Names = append(table.Names, fmt.Sprint("f", feature+1))
	}
	return table
}

// randomTable has two classes of size rows. Its features come in correlated groups of five, every tenth is 1.5 higher
// in class 2, and a share missing of the values are gaps.
func randomTable(seed uint64, size, features int, missing float64) *estimator.FeatureTable {
	random := rand.New(rand.NewPCG(seed, 0))
	columns, shared := make([][]float64, features), make([]float64, 2*size)
	for feature := range columns {
		sd := math.Exp(0.3 * random.NormFloat64())
		for row := range shared {
			if feature%5 == 0 {
				shared[row] = random.NormFloat64()
			}
			x := 20 + sd*(0.8*shared[row]+0.6*random.NormFloat64())
			if feature%10 == 0 && row >= size {
				x += 1.5
			}
			if random.Float64() < missing {
				x = gap
			}
			columns[feature] = append(columns[feature], x)
		}
	}
	return tableOf(size, columns...)
}

// results runs a plan on one replicate, and keeps a copy of each pipeline's result.
func results(t *testing.T, plan Plan, table *estimator.FeatureTable, replicate int64) []Result {
	t.Helper()
	found := make([]Result, len(plan.Pipelines))
	err := NewWorker(plan).Run(t.Context(), table, replicate, func(i int, r *Result) {
		found[i] = Result{
			slices.Clone(r.Outcomes), slices.Clone(r.P), slices.Clone(r.Q), slices.Clone(r.Order),
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// resultOf runs one pipeline.
func resultOf(t *testing.T, imputer Imputer, test Test, table *estimator.FeatureTable) Result {
	t.Helper()
	return results(t, Plan{Pipelines: []Pipeline{{imputer, test}}}, table, 0)[0]
}

// near reports whether two lists agree to a relative tolerance, with their NaNs in the same places.
func near(got, want []float64, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(g, w float64) bool {
		return g == w || math.Abs(g-w) <= tolerance*math.Abs(w) || math.IsNaN(g) && math.IsNaN(w)
	})
}

func wantNear(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !near(got, want, tolerance) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// filled is the table that an imputer leaves.
func filled(t *testing.T, imputer Imputer, table *estimator.FeatureTable) (columns [][]float64) {
	t.Helper()
	keep := func(job *Job) { columns = new(tableCopy).of(job.Completed).Columns }
	resultOf(t, imputer, Test{Name: "spy", Run: spyOn(keep)}, table)
	return columns
}

func transposed(columns [][]float64) [][]float64 {
	rows := make([][]float64, len(columns[0]))
	for _, values := range columns {
		for row, x := range values {
			rows[row] = append(rows[row], x)
		}
	}
	return rows
}

// reversed is the same table with its columns in the opposite order.
func reversed(table *estimator.FeatureTable) *estimator.FeatureTable {
	other := new(tableCopy).of(table)
	slices.Reverse(other.Names)
	slices.Reverse(other.Columns)
	return other
}

// censored loses each value under a limit, after the features' means have been spread from 17 to 23.
func censored(table *estimator.FeatureTable, limit float64) *estimator.FeatureTable {
	for feature, values := range table.Columns {
		for row := range values {
			if values[row] += float64(feature%7 - 3); values[row] < limit && row > 1 {
				values[row] = gap
			}
		}
	}
	return table
}

// spyOn is a method that only looks at its job.
func spyOn(look func(*Job)) func(context.Context, *Job) error {
	return func(_ context.Context, job *Job) error {
		look(job)
		return nil
	}
}
