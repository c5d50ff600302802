package engine

import (
	"cmp"
	"context"

	"example.com/imputesim/estimator"
)

// Watch is a plan that gathers something other than a test's measures, in an accumulator of type A.
// Each block of each cell starts with a zero accumulator.
type Watch[A any] struct {
	Plan
	Name string // It keys the random stream that Add is given, as a statistic's name does.
	// Add is shown each imputed dataset in which both classes have two observed rows, on a worker.
	Add func(cell int, accumulator *A, sample *estimator.Sample, rand estimator.Rand)
	// Collect takes in a finished block. It is called for one at a time.
	Collect func(Block, *A)
}

// Run does the watching. Accumulators can't be joined, so no task may cut a block.
func (w Watch[A]) Run(ctx context.Context, pool Pool) error {
	job := w.job(cmp.Or(w.MostShared, mostShared), true)
	return runTasks(ctx, pool, &job, w.newWorker, func(block Block, accumulator A) error {
		w.Collect(block, &accumulator)
		return nil
	})
}

func (w Watch[A]) newWorker(cells []int) worker[task, []A] {
	s, rands := newStages(&w.Plan, cells), make([]estimator.Rand, len(cells))
	for i := range rands {
		rands[i] = s.newRand("statistic " + w.Name)
	}
	return func(ctx context.Context, t task) ([]A, error) {
		accumulators := make([]A, len(cells))
		return accumulators, s.run(ctx, w.Skip+t.first, t.end-t.first, func(member int) {
			s.statistic = w.Name
			for i := range s.batch {
				if sample := s.at(i).Sample; sample.Internal().Testable() {
					w.Add(cells[member], &accumulators[member], sample, rands[member])
				}
			}
		})
	}
}
