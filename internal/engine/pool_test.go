package engine_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
)

func TestTasksAreCollectedInOrderUpToTheFirstError(t *testing.T) {
	var collected []int
	task := func(number int) engine.Task {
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
	err := engine.Pool{Workers: 7}.Run(t.Context(), func(yield func(engine.Task) bool) {
		for number := 0; yield(task(number)); {
			number++
		}
	})
	if err == nil || err.Error() != "task 1000" || len(collected) != 1000 || !slices.IsSorted(collected) {
		t.Errorf("got %v after %d tasks; sorted: %v", err, len(collected), slices.IsSorted(collected))
	}
}

func TestATaskThatEndsItsGoroutineDoesNotHangTheRest(t *testing.T) {
	tasks := slices.Repeat([]engine.Task{func(context.Context) (func() error, error) {
		return func() error { return nil }, nil
	}}, 200)
	tasks[3] = func(context.Context) (func() error, error) {
		runtime.Goexit()
		return nil, nil
	}
	for _, workers := range []int{1, 3} {
		testkit.Refused(t, engine.Pool{Workers: workers}.Run(t.Context(), slices.Values(tasks)), "ended its goroutine")
	}
}

func TestAStoppedRunGivesItsOldestTasksError(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	askedForMore := make(chan struct{})
	var slow engine.Task = func(context.Context) (func() error, error) {
		<-askedForMore
		return nil, errors.New("the slow task's story")
	}
	var stopping engine.Task = func(context.Context) (func() error, error) {
		stop()
		return nil, ctx.Err()
	}
	err := engine.Pool{Workers: 2}.Run(ctx, func(yield func(engine.Task) bool) {
		if yield(slow) && yield(stopping) {
			close(askedForMore)
			yield(stopping)
		}
	})
	testkit.Refused(t, err, "the slow task's story")
}
