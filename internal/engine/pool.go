package engine

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
)

// Pool says how work is run.
type Pool struct {
	Workers int // 0 uses every core.
	// Progress, if set, hears of each finished task, one call at a time, in the units of [Cell.Cost].
	Progress func(cost float64)
}

// Report passes finished work on to Progress.
func (p Pool) Report(cost float64) {
	if p.Progress != nil {
		p.Progress(cost)
	}
}

// Map calls do for each i from 0 to count − 1, side by side. It passes the results to collect one at a time,
// in the order of i, and stops at the first error in that order.
func Map[R any](
	ctx context.Context, pool Pool, count int, do func(context.Context, int) (R, error), collect func(int, R) error,
) error {
	indices := func(yield func(int) bool) {
		for i := 0; i < count && yield(i); {
			i++
		}
	}
	return inOrder(ctx, pool, indices, func() worker[int, R] { return do }, collect)
}

// worker does tasks one after another on one goroutine, so it may keep its memory between them.
type worker[T, R any] func(context.Context, T) (R, error)

// lookAhead is how many tasks each worker may finish while an earlier one is still running.
const lookAhead = 16

// inOrder is [Map] for any sequence of tasks, with a worker of its own for each goroutine.
// Whichever goroutine finishes the oldest task also collects, so no collector competes with them for a core.
func inOrder[T, R any](
	ctx context.Context, pool Pool, tasks iter.Seq[T], newWorker func() worker[T, R], collect func(T, R) error,
) error {
	workers := cmp.Or(pool.Workers, runtime.GOMAXPROCS(0))
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next, stop := iter.Pull(tasks)
	defer stop()
	q := &queue[T, R]{next: next, collect: collect, cancel: cancel, slots: make([]slot[T, R], lookAhead*workers)}
	q.room = sync.NewCond(&q.mutex)

	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			work := newWorker()
			for s := q.take(ctx); s != nil; s = q.take(ctx) {
				q.do(ctx, work, s)
			}
		})
	}
	group.Wait()
	return cmp.Or(q.err, q.stopped)
}

// queue hands out tasks, and puts their results back in order.
type queue[T, R any] struct {
	next    func() (T, bool)
	collect func(T, R) error
	cancel  context.CancelFunc

	mutex              sync.Mutex
	room               *sync.Cond   // Signals that a slot may be free.
	slots              []slot[T, R] // A ring, indexed by the task's number.
	started, collected int
	err                error // The first error, in the tasks' order.
	stopped            error // Why tasks were left unstarted. A started task's own error says more.
}

// slot holds a task from its start until it is collected.
type slot[T, R any] struct {
	task   T
	result R
	err    error
	done   bool
}

// take waits for a free slot, and puts the next task in it. It returns nil when no more should start.
func (q *queue[T, R]) take(ctx context.Context) *slot[T, R] {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.err == nil && q.started-q.collected == len(q.slots) {
		q.room.Wait()
	}
	task, more := q.next()
	if q.err != nil || !more {
		return nil
	}
	if q.stopped = ctx.Err(); q.stopped != nil {
		return nil
	}
	s := &q.slots[q.started%len(q.slots)]
	s.task = task
	q.started++
	return s
}

var errExited = errors.New("a method ended its goroutine, as t.Fatal does; use t.Error there")

// do finishes the slot even if work never returns, since the later tasks wait their turn behind it.
func (q *queue[T, R]) do(ctx context.Context, work worker[T, R], s *slot[T, R]) {
	defer q.finish(s)
	s.err = errExited
	s.result, s.err = work(ctx, s.task)
}

// finish marks a slot as done, and collects every task whose turn has come.
func (q *queue[T, R]) finish(s *slot[T, R]) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	defer q.room.Broadcast()
	s.done = true
	for q.err == nil {
		oldest := &q.slots[q.collected%len(q.slots)]
		if !oldest.done {
			return
		}
		if q.err = oldest.err; q.err == nil {
			q.err = q.collect(oldest.task, oldest.result)
		}
		*oldest = slot[T, R]{}
		q.collected++
	}
	q.cancel()
}
