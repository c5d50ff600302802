// Package engine runs replicates in fixed blocks on a pool of workers, and hands the results back in order.
//
// A [Plan] lists cells. Those with the same datasets form a [Group], and each of a group's datasets passes
// through the stages once:
//
//	source → dataset (its moments, and its rows if a method needs them) → each imputer → each observer
//
// The observer is a [Scoring], which applies statistics and tallies their measures, or a [Watch], which gathers
// anything else. Every random stream is keyed by the population, the purpose and the replicate, so a cell's
// numbers depend neither on its neighbours nor on the workers.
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
	// Progress, if set, hears of each finished piece of work, one call at a time, in the units of [Cell.Cost].
	Progress func(cost float64)
}

// Task is a piece of work. It runs beside other tasks, and returns a step that takes in its result.
// Those steps run one at a time, in the tasks' order.
type Task func(context.Context) (collect func() error, err error)

// lookAhead is how many tasks each worker may finish while an earlier one is still running.
const lookAhead = 16

// Run does the tasks, and stops at the first error in their order.
// Whoever finishes the oldest task collects, so no goroutine competes with the workers for a core.
func (p Pool) Run(ctx context.Context, tasks iter.Seq[Task]) error {
	workers := p.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := &queue{cancel: cancel, waiting: make([]func() error, lookAhead*workers)}
	queue.room = sync.NewCond(&queue.mutex)

	next, stop := iter.Pull(tasks)
	defer stop()
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for {
				task, number, ok := queue.take(ctx, next)
				if !ok {
					return
				}
				queue.do(ctx, task, number)
			}
		})
	}
	group.Wait()
	return cmp.Or(queue.err, queue.stopped)
}

// queue puts finished tasks back in order.
type queue struct {
	mutex              sync.Mutex
	room               *sync.Cond
	waiting            []func() error // A ring, indexed by task number.
	started, collected int
	err                error
	stopped            error // Why tasks were left unstarted. A started one's own error says more.
	cancel             context.CancelFunc
}

func (q *queue) take(ctx context.Context, next func() (Task, bool)) (task Task, number int, ok bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.err == nil && q.started-q.collected == len(q.waiting) {
		q.room.Wait()
	}
	if q.err != nil {
		return nil, 0, false
	}
	if task, ok = next(); !ok {
		return nil, 0, false
	}
	if q.stopped = ctx.Err(); q.stopped != nil {
		return nil, 0, false
	}
	q.started++
	return task, q.started - 1, true
}

var errExited = errors.New("a method ended its goroutine, as t.Fatal does; use t.Error there")

// do finishes the task even if it never returns, since the others wait their turn behind it.
func (q *queue) do(ctx context.Context, task Task, number int) {
	var collect func() error
	err := errExited
	defer func() {
		if err != nil {
			collect = func() error { return err }
		}
		q.finish(number, collect)
	}()
	collect, err = task(ctx)
}

func (q *queue) finish(number int, collect func() error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting[number%len(q.waiting)] = collect
	for q.err == nil {
		oldest := &q.waiting[q.collected%len(q.waiting)]
		if *oldest == nil {
			break
		}
		if q.err = (*oldest)(); q.err != nil {
			q.cancel()
		}
		*oldest = nil
		q.collected++
	}
	q.room.Broadcast()
}

// Report passes finished work on to Progress.
func (p Pool) Report(cost float64) {
	if p.Progress != nil {
		p.Progress(cost)
	}
}
