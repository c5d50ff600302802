package pipeline

import (
	"context"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/rng"
)

// Worker runs a plan on one table after another, in memory that it reuses. One goroutine at a time may use it.
type Worker struct {
	plan        Plan
	imputations []*imputation

	kept                []int32 // The place in the whole table of each feature of observed.
	observed, completed estimator.FeatureTable
	values              []float64 // Behind completed.
	job                 Job
	stream              rng.Stream
	adjuster            Adjuster
	result              Result
}

// imputation is an imputer with the tests that follow it.
type imputation struct {
	Imputer
	key   rng.Key
	tests []*trial
}

// trial is a test with the pipelines that end in it.
type trial struct {
	Test
	key       rng.Key
	pipelines []int
}

// NewWorker returns a worker for a plan.
func NewWorker(plan Plan) *Worker {
	w := new(Worker)
	w.Reset(plan)
	return w
}

// Reset gives the worker another plan, and keeps its memory.
func (w *Worker) Reset(plan Plan) {
	w.plan, w.imputations = plan, nil
	for i, p := range plan.Pipelines {
		if p.Test.IgnoresImputer {
			p.Imputer = None
		}
		t := w.trial(w.imputation(p.Imputer), p.Test)
		t.pipelines = append(t.pipelines, i)
	}
}

// imputation finds an imputer's place in the plan, or adds one.
func (w *Worker) imputation(imputer Imputer) *imputation {
	for _, known := range w.imputations {
		if known.Name == imputer.Name && known.Settings == imputer.Settings {
			return known
		}
	}
	added := &imputation{Imputer: imputer, key: rng.NewKey(w.plan.Seed, w.plan.Source, "table imputer "+imputer.Name)}
	w.imputations = append(w.imputations, added)
	return added
}

// trial finds a test's place after an imputer, or adds one.
func (w *Worker) trial(after *imputation, test Test) *trial {
	for _, known := range after.tests {
		if known.Name == test.Name && known.Settings == test.Settings {
			return known
		}
	}
	added := &trial{Test: test, key: rng.NewKey(w.plan.Seed, w.plan.Source, "table test "+test.Name)}
	after.tests = append(after.tests, added)
	return added
}

// Run applies every pipeline to a table, which it doesn't change. replicate picks the methods' random streams.
// It calls found once for each pipeline, in no promised order, with a result that lasts only for that call.
func (w *Worker) Run(
	ctx context.Context, table *estimator.FeatureTable, replicate int64, found func(pipeline int, result *Result),
) error {
	w.keep(table)
	for _, imputation := range w.imputations {
		if err := w.impute(ctx, imputation, replicate); err != nil {
			return err
		}
		for _, test := range imputation.tests {
			if err := w.test(ctx, test, replicate); err != nil {
				return err
			}
			w.adjust(len(table.Columns))
			for _, pipeline := range test.pipelines {
				found(pipeline, &w.result)
			}
		}
	}
	return nil
}

// keep starts a job on the features of table that methods may see.
func (w *Worker) keep(table *estimator.FeatureTable) {
	kept := &w.observed
	kept.Names, kept.Columns, kept.Size1, kept.Log2 = kept.Names[:0], kept.Columns[:0], table.Size1, table.Log2
	w.kept, w.job.observedMoments = w.kept[:0], w.job.observedMoments[:0]
	sizes := [2]int{table.Size1, table.Rows() - table.Size1}
	for feature, values := range table.Columns {
		classes := classMomentsOf(values, table.Size1)
		if Keeps([2]int{int(classes[0].count), int(classes[1].count)}, sizes, w.plan.MinObserved) {
			w.kept, w.job.observedMoments = append(w.kept, int32(feature)), append(w.job.observedMoments, classes)
			kept.Names, kept.Columns = append(kept.Names, table.Names[feature]), append(kept.Columns, values)
		}
	}
	w.job.Observed, w.job.Rand = kept, &w.stream
}

func (w *Worker) impute(ctx context.Context, imputer *imputation, replicate int64) error {
	w.job.Completed, w.job.filledMoments = w.job.Observed, w.job.filledMoments[:0]
	if imputer.Fill == nil || len(w.kept) == 0 {
		return nil
	}
	w.values = copyTable(&w.completed, w.values, w.job.Observed)
	w.job.Completed = &w.completed
	w.stream.Seek(imputer.key, replicate)
	if err := imputer.Fill(ctx, &w.job); err != nil {
		return err
	}
	return ctx.Err() // A method that gave up has left its work half done.
}

// copyTable makes to a copy of from. Its columns lie end to end in memory, which it grows as needed and returns.
func copyTable(to *estimator.FeatureTable, memory []float64, from *estimator.FeatureTable) []float64 {
	rows := from.Rows()
	memory = resize(memory, rows*len(from.Columns))
	to.Names, to.Columns, to.Size1, to.Log2 = append(to.Names[:0], from.Names...), to.Columns[:0], from.Size1, from.Log2
	for feature, values := range from.Columns {
		own := memory[feature*rows:][:rows:rows]
		copy(own, values)
		to.Columns = append(to.Columns, own)
	}
	return memory
}

func (w *Worker) test(ctx context.Context, test *trial, replicate int64) error {
	w.job.Outcomes = resize(w.job.Outcomes, len(w.kept))
	clear(w.job.Outcomes)
	if len(w.kept) == 0 {
		return nil
	}
	w.stream.Seek(test.key, replicate)
	w.job.shuffleSeed = w.plan.Seed // So that the user's own table gets the shuffles that screening gives it.
	if w.plan.Source != "" {
		w.job.shuffleSeed = w.stream.Uint64()
	}
	if err := test.Run(ctx, &w.job); err != nil {
		return err
	}
	return ctx.Err()
}

// adjust makes the result of the job's outcomes, for a table of that many features.
func (w *Worker) adjust(features int) {
	r := &w.result
	r.Outcomes, r.P, r.Q = resize(r.Outcomes, features), resize(r.P, features), resize(r.Q, features)
	clear(r.Outcomes)
	for i, feature := range w.kept {
		r.Outcomes[feature] = w.job.Outcomes[i]
	}
	for feature, outcome := range r.Outcomes {
		r.P[feature] = outcome.P()
	}
	r.Order, r.LeftOut = w.adjuster.Adjust(r.Q, r.P), features-len(w.kept)
}

// resize gives n elements of no particular value, in old's memory if that will do.
func resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
