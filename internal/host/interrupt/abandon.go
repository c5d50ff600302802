package interrupt

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"
	"time"
)

// Abandon waits for work, unless ctx ends first. The work then runs on until the program exits,
// so it must write no file, and its results must not be read.
func Abandon(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// lastWords is how long a write may take once the program has been told to stop.
const lastWords = 250 * time.Millisecond

// Writer is w, except that once ctx ends it gives up on a reader who has stopped reading.
func Writer(ctx context.Context, w io.Writer) io.Writer { return &impatient{ctx: ctx, to: w} }

type impatient struct {
	ctx   context.Context
	to    io.Writer
	stuck atomic.Bool
}

func (w *impatient) Write(data []byte) (int, error) {
	if w.stuck.Load() {
		return 0, w.ctx.Err()
	}
	var written int
	var err error
	own := bytes.Clone(data) // The write may outlive this call.
	done := make(chan struct{})
	go func() {
		written, err = w.to.Write(own)
		close(done)
	}()
	select {
	case <-done:
		return written, err
	case <-w.ctx.Done():
	}
	select {
	case <-done:
		return written, err
	case <-time.After(lastWords):
		w.stuck.Store(true)
		return 0, w.ctx.Err()
	}
}
