// Package study runs a scenario from start to finish: it simulates, saves progress, and stages the results.
package study

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// Simulate runs a whole scenario. If estimatesOut is not nil, it gets estimates.csv.
func Simulate(ctx context.Context, pool engine.Pool, s *scenario.Scenario, estimatesOut io.Writer) (*summary.Summary, error) {
	part := &store.Part{Shard: store.Whole, Trees: make([]measure.Tree, len(s.Cells))}
	plan := remainingWork(s, part)
	if estimatesOut != nil {
		writer, push := estimates.NewWriter(estimatesOut, s), plan.Collect
		plan.KeepResults = true
		plan.Collect = func(block engine.Block) error { return errors.Join(writer.Write(block), push(block)) }
	}
	if err := pool.Do(ctx, plan); err != nil {
		return nil, err
	}
	return Summarise(s, part), nil
}

// Summarise totals a run that is finished and not split.
func Summarise(s *scenario.Scenario, part *store.Part) *summary.Summary {
	return &summary.Summary{Scenario: s, Tallies: measure.Totals(part.Trees)}
}

func remainingWork(s *scenario.Scenario, part *store.Part) engine.Plan {
	tests := student.NewTests(s.Levels)
	return engine.Plan{
		Jobs: len(s.Cells),
		Job:  func(cell int) (*engine.Job, engine.Span) { return s.Job(cell, tests), part.Remaining(s, cell) },
		Collect: func(block engine.Block) error {
			part.Trees[block.Job].Push(block.Node())
			return nil
		},
	}
}

// SaveInterval leaves time for the save itself within the ten seconds promised.
const SaveInterval = 8 * time.Second

// Resumable is a part of a run that saves its progress as it goes.
type Resumable struct {
	Scenario *scenario.Scenario
	Part     *store.Part
	Interval time.Duration
	Save     func() error // The part doesn't change while this runs.
}

// Finish does the part's remaining blocks. It stops if a save fails, since the results would be lost too.
// It leaves the last save to the caller, who knows whether one is needed.
func (r Resumable) Finish(ctx context.Context, pool engine.Pool) error {
	var mutex sync.Mutex
	unsaved := false
	plan := remainingWork(r.Scenario, r.Part)
	push := plan.Collect
	plan.Collect = func(block engine.Block) error {
		mutex.Lock()
		defer mutex.Unlock()
		unsaved = true
		return push(block)
	}

	ctx, stop := context.WithCancel(ctx)
	saved := make(chan error)
	go func() {
		var err error
		for ticks := time.Tick(r.Interval); err == nil && ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-ticks:
				mutex.Lock()
				if unsaved {
					err, unsaved = r.Save(), false
				}
				mutex.Unlock()
			}
		}
		stop()
		saved <- err
	}()
	err := pool.Do(ctx, plan)
	stop()
	if saveErr := <-saved; saveErr != nil {
		return saveErr
	}
	return err
}
