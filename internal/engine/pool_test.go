package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
)

func TestResultsAreCollectedInOrderUpToTheFirstError(t *testing.T) {
	var collected []int
	double := func(_ context.Context, i int) (int, error) {
		for range i % 5 {
			runtime.Gosched()
		}
		if i >= 1000 {
			return 0, fmt.Errorf("task %d", i)
		}
		return 2 * i, nil
	}
	err := engine.Map(t.Context(), engine.Pool{Workers: 7}, math.MaxInt, double, func(i, doubled int) error {
		collected = append(collected, doubled-i)
		return nil
	})
	if err == nil || err.Error() != "task 1000" || len(collected) != 1000 || !slices.IsSorted(collected) {
		t.Errorf("got %v after %d tasks; sorted: %v", err, len(collected), slices.IsSorted(collected))
	}
}

func discard(int, int) error { return nil }

func TestATaskThatEndsItsGoroutineDoesNotHangTheRest(t *testing.T) {
	do := func(_ context.Context, i int) (int, error) {
		if i == 3 {
			runtime.Goexit()
		}
		return i, nil
	}
	for _, workers := range []int{1, 3} {
		err := engine.Map(t.Context(), engine.Pool{Workers: workers}, 200, do, discard)
		testkit.Refused(t, err, "ended its goroutine")
	}
}

func TestAStoppedRunGivesItsOldestTasksError(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	do := func(ctx context.Context, i int) (int, error) {
		if i > 0 {
			stop()
			return 0, nil
		}
		<-ctx.Done()
		return 0, errors.New("the slow task's story")
	}
	testkit.Refused(t, engine.Map(ctx, engine.Pool{Workers: 2}, 3, do, discard), "the slow task's story")
}

func TestAStoppedRunStartsNoMoreTasks(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	started := 0
	do := func(context.Context, int) (int, error) {
		started++
		stop()
		return 0, nil
	}
	err := engine.Map(ctx, engine.Pool{Workers: 1}, 3, do, discard)
	if !errors.Is(err, context.Canceled) || started != 1 {
		t.Errorf("got %v after %d tasks", err, started)
	}
}
