// Package interrupt answers Ctrl-C at once during work that can't watch for it.
package interrupt

import "context"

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
