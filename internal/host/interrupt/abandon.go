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

// Writer is a stream that gives up, once its context ends, on a reader who has stopped reading.
// After any failure it writes nothing more.
type Writer struct {
	ctx    context.Context
	to     io.Writer
	failed atomic.Pointer[error]
}

// NewWriter returns a writer to w.
func NewWriter(ctx context.Context, w io.Writer) *Writer { return &Writer{ctx: ctx, to: w} }

// Failure is the first error of a write, or nil.
func (w *Writer) Failure() error {
	if err := w.failed.Load(); err != nil {
		return *err
	}
	return nil
}

func (w *Writer) Write(data []byte) (int, error) {
	if err := w.Failure(); err != nil {
		return 0, err
	}
	patience, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	defer context.AfterFunc(w.ctx, func() { time.AfterFunc(lastWords, giveUp) })()
	own := bytes.Clone(data) // The write may outlive this call.
	err := Abandon(patience, func() error {
		_, err := w.to.Write(own)
		return err
	})
	if err != nil {
		w.failed.Store(&err)
		return 0, err
	}
	return len(data), nil
}
