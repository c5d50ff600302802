package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/rng"
)

// Worker runs a plan on one table after another, in memory that it reuses. One goroutine at a time may use it.
type Worker struct {
	plan  Plan
	steps []step

	kept      []int32 // The place in the whole table of each feature of observed.
	observed  estimator.FeatureTable
	completed tableCopy
	job       Job
	stream    rng.Stream
	adjuster  Adjuster
	result    Result
}

// step is one of a plan's pipelines. Steps are sorted so that those which can share work follow one another.
type step struct {
	Pipeline
	place               int // In the plan.
	imputerKey, testKey rng.Key
}

// NewWorker returns a worker for a plan.
func NewWorker(plan Plan) *Worker {
	w := new(Worker)
	w.Reset(plan)
	return w
}

// Reset gives the worker another plan, and keeps its memory.
func (w *Worker) Reset(plan Plan) {
	w.plan, w.steps = plan, w.steps[:0]
	for place, p := range plan.Pipelines {
		if p.Test.IgnoresImputer {
			p.Imputer = None
		}
		w.steps = append(w.steps, step{
			Pipeline: p, place: place,
			imputerKey: rng.NewKey(plan.Seed, plan.Source, "table imputer "+p.Imputer.Name),
			testKey:    rng.NewKey(plan.Seed, plan.Source, "table test "+p.Test.Name),
		})
	}
	slices.SortStableFunc(w.steps, func(a, b step) int { return cmp.Or(compareImputers(a, b), compareTests(a, b)) })
}

func compareImputers(a, b step) int {
	return cmp.Or(cmp.Compare(a.Imputer.Name, b.Imputer.Name), cmp.Compare(a.Imputer.Settings, b.Imputer.Settings))
}

func compareTests(a, b step) int {
	return cmp.Or(cmp.Compare(a.Test.Name, b.Test.Name), cmp.Compare(a.Test.Settings, b.Test.Settings))
}

// Run applies every pipeline to a table, which it doesn't change. replicate picks the methods' random streams.
// It calls found once for each pipeline, in no promised order, with a result that lasts only for that call.
func (w *Worker) Run(
	ctx context.Context, table *estimator.FeatureTable, replicate int64, found func(pipeline int, result *Result),
) error {
	w.keep(table)
	for i := range w.steps {
		s := &w.steps[i]
		imputes := i == 0 || compareImputers(*s, w.steps[i-1]) != 0
		if imputes { // Otherwise it takes the completed table from the step before.
			if err := w.impute(ctx, s, replicate); err != nil {
				return err
			}
		}
		if imputes || compareTests(*s, w.steps[i-1]) != 0 { // Otherwise it takes the result too.
			if err := w.test(ctx, s, replicate); err != nil {
				return err
			}
			w.adjust(len(table.Columns))
		}
		found(s.place, &w.result)
	}
	return nil
}

// call runs an imputer or a test on the job, if any feature was kept. A panic becomes an error that names it.
func (w *Worker) call(ctx context.Context, kind, name string, method func(context.Context, *Job) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s %q panicked: %v", kind, name, cause)
		}
	}()
	if len(w.kept) > 0 {
		err = method(ctx, &w.job)
	}
	return cmp.Or(err, ctx.Err()) // A method that gave up has left its work half done.
}

// keep starts a job on the features of table that methods may see.
func (w *Worker) keep(table *estimator.FeatureTable) {
	kept, most := &w.observed, len(table.Columns)
	kept.Size1, kept.Log2 = table.Size1, table.Log2
	kept.Names, kept.Columns = column.Room(kept.Names, most), column.Room(kept.Columns, most)
	w.kept, w.job.observedMoments = column.Room(w.kept, most), column.Room(w.job.observedMoments, most)
	sizes := [2]int{table.Size1, table.Rows() - table.Size1}
	for feature, values := range table.Columns {
		classes := classMomentsOf(values, table.Size1)
		if Keeps([2]int{int(classes[0].count), int(classes[1].count)}, sizes, w.plan.MinObserved) {
			w.kept, w.job.observedMoments = append(w.kept, int32(feature)), append(w.job.observedMoments, classes)
			kept.Names, kept.Columns = append(kept.Names, table.Names[feature]), append(kept.Columns, values)
		}
	}
	w.job.Observed, w.job.Rand = kept, &w.stream
	w.job.adapter.helpers.of = w.job.adapter.helpers.of[:0]
}

func (w *Worker) impute(ctx context.Context, s *step, replicate int64) error {
	w.job.Completed, w.job.filledMoments = w.job.Observed, w.job.filledMoments[:0]
	if s.Imputer.Fill == nil {
		return nil
	}
	w.job.Completed = w.completed.of(w.job.Observed)
	readsFit := func(other step) bool { return other.Test.readsFit && compareImputers(other, *s) == 0 }
	w.job.adapter.samples = w.job.adapter.samples[:0]
	w.job.adapter.keepsSamples = slices.ContainsFunc(w.steps, readsFit)
	w.stream.Seek(s.imputerKey, replicate)
	return w.call(ctx, "imputer", s.Imputer.Name, s.Imputer.Fill)
}

// tableCopy is a table whose columns lie end to end, in memory that it reuses.
type tableCopy struct {
	table  estimator.FeatureTable
	values []float64
}

// of copies a table. The copy lasts until the next call.
func (c *tableCopy) of(from *estimator.FeatureTable) *estimator.FeatureTable {
	to, rows := &c.table, from.Rows()
	c.values = column.Resize(c.values, rows*len(from.Columns))
	to.Size1, to.Log2 = from.Size1, from.Log2
	to.Names, to.Columns = append(to.Names[:0], from.Names...), column.Room(to.Columns, len(from.Columns))
	for feature, values := range from.Columns {
		own := c.values[feature*rows:][:rows:rows]
		copy(own, values)
		to.Columns = append(to.Columns, own)
	}
	return to
}

func (w *Worker) test(ctx context.Context, s *step, replicate int64) error {
	w.job.Outcomes = column.Zeros(w.job.Outcomes, len(w.kept))
	w.stream.Seek(s.testKey, replicate)
	w.job.shuffleSeed = w.plan.Seed // So that the user's own table gets the shuffles that screening gives it.
	if w.plan.Source != "" {
		w.job.shuffleSeed = w.stream.Uint64()
	}
	return w.call(ctx, "test", s.Test.Name, s.Test.Run)
}

// adjust sets w.result from the job's outcomes, with their p and q. features counts the columns of the whole table, in
// which those that were left out are untested.
func (w *Worker) adjust(features int) {
	r := &w.result
	r.Outcomes, r.P, r.Q = column.Zeros(r.Outcomes, features), column.Resize(r.P, features), column.Resize(r.Q, features)
	for i, feature := range w.kept {
		r.Outcomes[feature] = w.job.Outcomes[i]
	}
	for feature, outcome := range r.Outcomes {
		r.P[feature] = pOf(outcome)
	}
	r.Order = w.adjuster.Adjust(r.Q, r.P)
}
