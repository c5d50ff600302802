package engine

import (
	"context"

	"example.com/imputesim/estimator"
)

// Watch is a plan that gathers something other than a test's measures, in an accumulator of type A.
// Each block of each cell starts with a zero accumulator. That can't be put together from pieces, so cells share their
// datasets only if their blocks are of one size.
type Watch[A any] struct {
	Plan
	Name string // It keys the random stream that Add is given, as a statistic's name does.
	// Add is shown each imputed dataset in which both classes have two observed rows, on a worker.
	Add func(cell int, accumulator *A, sample *estimator.Sample, rand estimator.Rand)
	// Collect takes in a finished block. It is called for one at a time.
	Collect func(Block, *A)
}

// Run does the watching.
func (w Watch[A]) Run(ctx context.Context, pool Pool) error {
	return pool.do(ctx, &w.Plan, func(stretch stretch, source *Source) observers {
		key := source.key("statistic " + w.Name)
		return func(drawer *Drawer) []observer {
			all := make([]observer, len(stretch.cells))
			for i, cell := range stretch.cells {
				all[i] = &watcher[A]{watch: &w, cell: cell, rand: drawer.newRand(key), accumulator: new(A)}
			}
			return all
		}
	})
}

type watcher[A any] struct {
	watch       *Watch[A]
	cell        int
	rand        estimator.Rand
	accumulator *A
}

func (w *watcher[A]) observe(_ context.Context, drawer *Drawer) {
	for i := range drawer.batch {
		if drawer.batch[i].Data().Testable() {
			w.watch.Add(w.cell, w.accumulator, drawer.sample(i), w.rand)
		}
	}
}

func (w *watcher[A]) running() string { return w.watch.Name }

func (w *watcher[A]) finish(_ context.Context, block Block) (func() error, error) {
	watch, full := w.watch, w.accumulator
	w.accumulator = new(A)
	return func() error {
		watch.Collect(block, full)
		return nil
	}, nil
}
