// Package study runs a scenario from start to finish.
//
// A [Run] takes it through the engine, and saves its progress as it goes. [Work.Forecast] says how long that would
// take, and [OpenFinished] reads the results back. The packages below this one hold the summary, the stored forms,
// the gate and the bridges to other languages.
package study

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/bridge"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// SaveInterval is the time between saves of a run's progress. With time for the save itself, a run that is killed loses
// about ten seconds' finished blocks at most.
const SaveInterval = 8 * time.Second

// Run does the work that a part has left: a whole scenario, or a shard of one.
type Run struct {
	Part      *store.Part
	Estimates io.Writer // If set, it gets estimates.csv.
	// Save is called every Interval, unless that is 0 or no block was added since the last call. No block is added to
	// Part while it runs.
	Save     func() error
	Interval time.Duration
	// Warn hears of a command's script that changes, and Advise of a better batch size. A command needs both.
	Warn, Advise func(string)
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

// job is the work that the part has left.
func (r Run) job() engine.Job {
	s, options := r.Part.Scenario, engine.Options{KeepOutcomes: r.Estimates != nil}
	if words := r.Part.Command(); words != nil { // A job runs it in whichever of these two ways suits its kind.
		options.Report = estimates.NewCommand(words, s, r.Advise).Report
		command := &bridge.Command{Words: words, Classes: bridge.Numbered, Tests: s.CommandTests()}
		command.Variables = func(cell int) []string { return s.Cells[cell].Variables() }
		options.OutsideTable = command.Pipelines
	}
	return r.Part.Job(options)
}

// Left counts what the part has yet to do: the replicates of all its cells, and the starts of any command.
func (r Run) Left() (replicates, starts int64) {
	job := r.job()
	for _, group := range job.Groups {
		for _, cell := range group {
			replicates += job.ReplicatesIn(cell, job.ToDo(cell))
		}
		blocks := job.ToDo(group[0])
		starts += blocks.End - blocks.First
	}
	return replicates, starts
}

// Finish does the part's remaining blocks. It stops if a save fails, since the results would be lost too.
// It leaves the last save to the caller, who knows whether one is needed.
func (r Run) Finish(ctx context.Context, pool engine.Pool) error {
	writer := estimates.NewWriter(r.Estimates, r.Part.Scenario)
	var mutex sync.Mutex
	unsaved := false
	collect := func(block engine.Scored) error {
		mutex.Lock()
		defer mutex.Unlock()
		unsaved = true
		for _, warning := range r.Part.Watch(block.Block) {
			r.Warn(warning)
		}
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
	go func() { finished <- r.job().Run(ctx, pool, collect) }()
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
