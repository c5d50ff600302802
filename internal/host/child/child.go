// Package child runs a user's command as a filter: one callback feeds its standard input while another reads its
// standard output.
//
// The command is run as given, with no shell. It gets a session of its own (a job, on Windows), so that whatever it
// starts ends with it, and so that Ctrl-C reaches only this program, which decides what stops. Its standard error is
// not shown while all is well. The end of it explains a failure.
package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"example.com/imputesim/internal/host/input"
)

// SeedVariable names the environment variable that holds the command's seed.
const SeedVariable = "IMPUTESIM_SEED"

// seedLimit keeps a seed within R's integers.
const seedLimit = 1 << 31

// grace is how long a command whose output was refused may take to end by itself. If it is failing, its own exit
// status and message say more than the refusal does.
const grace = 300 * time.Millisecond

// Command is a program and its arguments.
type Command []string

// Check refuses a command whose program can't be found, so that a caller can say so before any work.
func (c Command) Check() error {
	if len(c) == 0 {
		return input.Errorf("no command follows --")
	}
	_, err := exec.LookPath(c[0])
	if lookup, failed := errors.AsType[*exec.Error](err); failed {
		return input.Errorf("can't run %s: %v. A command is run with no shell, so give the program and each argument "+
			"as a word of its own, as in -- python3 script.py", input.Quote(c[0]), lookup.Err)
	}
	return err
}

// Call is one start of a command.
type Call struct {
	Seed      uint64   // It is put in [SeedVariable], modulo 2³¹.
	Variables []string // More for the environment, each as NAME=VALUE.
	// Feed's writer is buffered, and fails once the command has stopped reading, which is no error in itself.
	Feed func(io.Writer) error
	Read func(io.Reader) error
	// Started, if set, hears how long the command took to begin reading its input. Only Linux can tell.
	Started func(after time.Duration)
}

// Do runs the command once. It may be called from many goroutines.
//
// Feed and Read run at the same time, and both have returned when Do does. An error of Feed's own is returned as it is.
// Any other failure is an [*Error]. However Do ends, nothing that the command started is left running.
func (c Command) Do(ctx context.Context, call Call) error {
	if err := errors.Join(ctx.Err(), c.Check()); err != nil {
		return err
	}
	p, err := start(c, append(slices.Clip(call.Variables), fmt.Sprintf("%s=%d", SeedVariable, call.Seed%seedLimit)))
	defer p.close()
	if err != nil {
		return &Error{Command: c, Cause: input.Errorf("could not start: %v", err)}
	}
	started := time.Now()
	defer context.AfterFunc(ctx, p.kill)()

	var stderr tail
	var feedErr, exitErr error
	var running sync.WaitGroup
	exited := make(chan struct{})
	running.Go(func() { _, _ = io.Copy(&stderr, &p.stderr) })
	running.Go(func() { feedErr = p.feed(call) })
	running.Go(func() {
		exitErr = p.wait()
		close(exited)
	})

	readErr := call.Read(&p.stdout)
	running.Go(func() { _, _ = io.Copy(io.Discard, &p.stdout) }) // The command must not block on what is left unread.
	stoppedForOutput := false
	if readErr != nil {
		select {
		case <-exited:
		case <-time.After(grace):
			stoppedForOutput = true
			p.kill()
		}
	}
	running.Wait()

	var cause error
	switch {
	case ctx.Err() != nil:
		// Its age tells a stalled command from a busy one.
		cause = fmt.Errorf("was stopped after running for %v", time.Since(started).Round(time.Second/10))
	case feedErr != nil:
		return feedErr
	case exitErr != nil && !stoppedForOutput:
		cause = input.Errorf("failed (%v)", exitErr)
	case readErr != nil:
		cause = fmt.Errorf("printed what can't be used: %w", readErr)
	default:
		return nil
	}
	return &Error{Command: c, Cause: cause, Stderr: stderr.String()}
}

// feed writes the command's input, and returns only an error that is not the pipe's.
func (p *process) feed(call Call) error {
	defer p.stdin.Close()
	buffer := bufio.NewWriterSize(&timedInput{p.stdin, time.Now(), call.Started}, 64<<10) // A pipe's capacity on Linux.
	err := call.Feed(buffer)
	if _, broken := buffer.Write(nil); err != nil && broken == nil { // A buffer repeats its pipe's error.
		p.kill() // Before the pipe closes, lest the command take half its input for the whole.
		return err
	}
	_ = buffer.Flush() // The command need not read all of its input.
	return nil
}

// timedInput is a command's input that waits, after its first write, until the command has read some of that.
type timedInput struct {
	pipe    *os.File
	begun   time.Time
	started func(after time.Duration)
}

func (t *timedInput) Write(data []byte) (int, error) {
	written, err := t.pipe.Write(data)
	if t.started != nil && err == nil {
		for unread(t.pipe) == written {
			time.Sleep(time.Millisecond)
		}
		t.started(time.Since(t.begun))
		t.started = nil
	}
	return written, err
}
