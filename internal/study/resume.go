package study

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

// SaveInterval leaves time for the save itself within the ten seconds promised.
const SaveInterval = 8 * time.Second

// Resumable is a whole run, or a shard of one, that saves its progress in a file as it goes.
type Resumable struct {
	Simulation
	Part     *store.Part
	Dir      *outdir.Dir
	File     string // Its name in Dir.
	Interval time.Duration
	Saved    func(took time.Duration) // If set, it hears of each save.
}

// Path is where the progress is saved.
func (r Resumable) Path() string { return filepath.Join(r.Dir.Path, r.File) }

// Save writes the progress so far, even once ctx is cancelled.
func (r Resumable) Save(ctx context.Context) error {
	if r.Saved != nil {
		defer func(start time.Time) { r.Saved(time.Since(start)) }(time.Now())
	}
	return r.Dir.Replace(context.WithoutCancel(ctx), r.File, r.Part.Write)
}

// Discard removes the file, once the results that it led to are written.
func (r Resumable) Discard() error {
	if err := os.Remove(r.Path()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Summary totals a run that is finished and not split.
func (r Resumable) Summary() (*summary.Summary, error) {
	return summary.New(r.Scenario, measure.Totals(r.Part.Trees))
}

// Finish does the part's remaining blocks. It stops if a save fails, since the results would be lost too.
// It leaves the last save to the caller, who knows whether one is needed.
func (r Resumable) Finish(ctx context.Context, pool engine.Pool) error {
	scoring := r.scoring(false)
	scoring.Span = r.Part.Remaining

	var mutex sync.Mutex // The part must not change while it is saved.
	unsaved := false
	collect := func(block engine.Scored) error {
		mutex.Lock()
		defer mutex.Unlock()
		r.Part.Trees[block.Cell].Push(block.Node())
		unsaved = true
		return nil
	}
	saveIfChanged := func() error {
		mutex.Lock()
		defer mutex.Unlock()
		if !unsaved {
			return nil
		}
		unsaved = false
		return r.Save(ctx)
	}

	ctx, stop := context.WithCancel(ctx)
	saved := make(chan error)
	go func() {
		err := every(ctx, r.Interval, saveIfChanged)
		stop()
		saved <- err
	}()
	err := pool.Score(ctx, scoring, collect)
	stop()
	return cmp.Or(<-saved, err)
}

// every repeats a step until it fails or ctx ends.
func every(ctx context.Context, interval time.Duration, step func() error) error {
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			if err := step(); err != nil {
				return err
			}
		}
	}
}
