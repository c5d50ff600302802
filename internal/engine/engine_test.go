package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/source/population"
)

func TestTasksAreCollectedInOrderUpToTheFirstError(t *testing.T) {
	var collected []int
	task := func(number int) Task {
		return func(context.Context) (func() error, error) {
			for range number % 5 {
				runtime.Gosched()
			}
			if number >= 1000 {
				return nil, fmt.Errorf("task %d", number)
			}
			return func() error { collected = append(collected, number); return nil }, nil
		}
	}
	err := Pool{Workers: 7}.Run(t.Context(), func(yield func(Task) bool) {
		for number := 0; yield(task(number)); {
			number++
		}
	})
	if err == nil || err.Error() != "task 1000" || len(collected) != 1000 || !slices.IsSorted(collected) {
		t.Errorf("got %v after %d tasks; sorted: %v", err, len(collected), slices.IsSorted(collected))
	}
}

// cancelledAfter is a context that is cancelled once it has been asked so many times.
type cancelledAfter struct {
	context.Context
	polls int
}

func (c *cancelledAfter) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsInsideAReplicate(t *testing.T) {
	job := testJob(Rows, 1)
	job.Cell.Population.Classes[0].N = 100_000
	if _, err := job.prepare().run(&cancelledAfter{t.Context(), 3}, 0, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAReplicateAllocatesNothing(t *testing.T) {
	for _, c := range []struct {
		sampler   Sampler
		mechanism population.Mechanism
	}{{Moments, population.MCAR}, {Moments, population.MCARBernoulli}, {Rows, population.MCAR}, {Rows, population.MNAR}} {
		allocations := func(replicates int64) float64 {
			job := testJob(c.sampler, replicates)
			job.Cell.Population.Mechanism, job.Cell.Imputer.Noise = c.mechanism, true
			job.Statistics = append(job.Statistics, estimator.TwoPhase(), estimator.Rubin(3))
			prepared := job.prepare()
			return testing.AllocsPerRun(3, func() {
				if _, err := prepared.run(t.Context(), 0, false); err != nil {
					t.Fatal(err)
				}
			})
		}
		if few, many := allocations(1), allocations(500); many > few {
			t.Errorf("%v: %v allocations for 1 replicate, %v for 500", c, few, many)
		}
	}
}
