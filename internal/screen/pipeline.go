package screen

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen/moments"
)

// Pipeline is the imputer and the test that a user named, from a registry for tables.
type Pipeline struct {
	Imputer  *method.Imputer
	Test     *method.Statistic
	Settings method.Settings
}

// imputes reports whether the test sees any value that the imputer filled in.
func (p *Pipeline) imputes() bool {
	return p.Imputer.Name != pipeline.None.Name && !p.Test.Table.IgnoresImputer
}

// RankBy tests every feature with a pipeline, and selects by q. The table must be held whole, and its values are
// taken out of it.
func RankBy(ctx context.Context, t *moments.Table, p *Pipeline, level float64, seed uint64) (*Ranking, error) {
	size := method.TableSize{Rows: t.Sizes[0] + t.Sizes[1], Features: len(t.Features)}
	if err := p.Imputer.Table.Check(p.Settings, size); err != nil && p.imputes() {
		return nil, input.At(t.File, 0, "can't be imputed by %s: %v", p.Imputer.Name, err)
	}
	steps := pipeline.Pipeline{Imputer: p.Imputer.Table.New(p.Settings), Test: p.Test.Table.New(p.Settings)}
	unfilled := 0
	if fill := steps.Imputer.Fill; fill != nil {
		steps.Imputer.Fill = func(ctx context.Context, job *pipeline.Job) error {
			err := fill(ctx, job)
			unfilled = countNotFinite(job.Completed)
			return err
		}
	}
	var outcomes []estimator.Outcome
	err := run(ctx, t, steps, seed, func(result *pipeline.Result) { outcomes = slices.Clone(result.Outcomes) })
	if err != nil {
		return nil, err
	}
	tests := newTester(t, level)
	r := rank(t, level, func(i int) *Feature { return tests.record(t.Columns[i], p, outcomes[i]) })
	r.pipeline, r.unfilled = p, unfilled
	return r, nil
}

func countNotFinite(t *estimator.FeatureTable) (n int) {
	for _, values := range t.Columns {
		for _, x := range values {
			if math.IsNaN(x) || math.IsInf(x, 0) {
				n++
			}
		}
	}
	return n
}

// TryModerated counts the features that the moderated test would select, where the classes are too small for the
// shuffles and a warning will advise it. It takes the values out of the table.
func (r *Ranking) TryModerated(ctx context.Context) error {
	lacksValues := func(f *features.Feature) bool { return !r.Held.Holds(f) }
	if r.outOfReach() == nil || slices.ContainsFunc(r.Features, lacksValues) {
		return nil
	}
	steps := pipeline.Pipeline{Imputer: pipeline.None, Test: pipeline.Moderated}
	return run(ctx, r.Table, steps, 0, func(result *pipeline.Result) {
		r.byModerated = new(len(result.Selected(r.Level)))
	})
}

// run sends the table, with its true labels, through the worker that scores pipelines on simulated and dealt tables.
func run(ctx context.Context, t *moments.Table, p pipeline.Pipeline, seed uint64, found func(*pipeline.Result)) error {
	held := features.Held{Table: t.Table, Holder: &t.Held}
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: []pipeline.Pipeline{p}, Seed: seed})
	return worker.Run(ctx, held.Columns(), 0, func(_ int, result *pipeline.Result) { found(result) })
}
