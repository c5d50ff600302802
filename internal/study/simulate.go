// Package study runs a scenario from start to finish.
//
// A [Run] takes it through the engine, and saves its progress as it goes. [Forecast] says how long that would take,
// and [OpenFinished] reads the results back. The packages below this one hold the summary, the stored forms, the gate
// and the bridges to other languages.
package study

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// SaveInterval leaves time for the save itself within the ten seconds promised.
const SaveInterval = 8 * time.Second

// Run does the work that a part has left: a whole scenario, or a shard of one.
type Run struct {
	Part      *store.Part
	Estimates io.Writer // If set, it gets estimates.csv.
	// Save is called every Interval, unless that is 0 or the part has not grown. The part holds still meanwhile.
	Save     func() error
	Interval time.Duration
}

// Simulate runs a whole scenario. If estimatesOut is not nil, it gets estimates.csv.
func Simulate(
	ctx context.Context, pool engine.Pool, s *scenario.Scenario, estimatesOut io.Writer,
) (*summary.Summary, error) {
	run := Run{Part: store.NewPart(s, store.Whole, nil, nil), Estimates: estimatesOut}
	if err := run.Finish(ctx, pool); err != nil {
		return nil, err
	}
	return run.Part.Summary()
}

// Finish does the part's remaining blocks. It stops if a save fails, since the results would be lost too.
// It leaves the last save to the caller, who knows whether one is needed.
func (r Run) Finish(ctx context.Context, pool engine.Pool) error {
	s := r.Part.Scenario
	options := engine.Options{KeepOutcomes: r.Estimates != nil}
	if command := r.Part.Command(); command != nil {
		options.Outside = estimates.NewCommand(command, s).Tally
	}
	writer := estimates.NewWriter(r.Estimates, s)

	var mutex sync.Mutex
	unsaved := false
	collect := func(block engine.Scored) error {
		mutex.Lock()
		defer mutex.Unlock()
		unsaved = true
		return cmp.Or(writer.Write(block), r.Part.Add(block))
	}
	save := func() error {
		mutex.Lock()
		defer mutex.Unlock()
		if !unsaved {
			return nil
		}
		unsaved = false
		return r.Save()
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	finished := make(chan error)
	go func() { finished <- r.Part.Job(options).Run(ctx, pool, collect) }()
	for ticks := time.Tick(r.Interval); ; { // An interval of 0 never ticks.
		select {
		case err := <-finished:
			return err
		case <-ticks:
			if err := save(); err != nil {
				stop()
				return cmp.Or(err, <-finished)
			}
		}
	}
}
