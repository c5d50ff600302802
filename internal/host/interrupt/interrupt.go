// Package interrupt makes the program stop when it is told to, whatever it is doing.
//
// The first signal cancels a context, and work that watches it winds down by itself. Work that can't, such as a read
// from an idle pipe, is given a moment and then left behind. Only a [Hold], as for saving progress, is waited for.
// A second signal ends the program at once. Whenever work is left behind, its [AtExit] functions tidy up for it.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Status is the exit status of a program that a signal stopped, as a shell reports Ctrl-C.
const Status = 130

const (
	// grace is how long work may take to wind down. It leaves room to exit within a second.
	grace = 600 * time.Millisecond
	// echo is the time within which two signals are one: timeout(1) signals both its child and its process group.
	echo = 100 * time.Millisecond
)

// Main runs the program and exits with its status. If the program has to be left behind, abandoned says so.
func Main(program func(context.Context) int, abandoned func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A write to a closed pipe now fails like any other, so that the program tidies up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	finished := make(chan int, 1)
	go func() { finished <- program(ctx) }()
	var first os.Signal
	select {
	case status := <-finished:
		os.Exit(status)
	case first = <-signals:
	}
	cancel()
	if windsDown(finished, signals) {
		abandoned = func() {} // It has had its say, but may have left work behind with [Abandon].
	}
	tidy(abandoned, first)
	die(first)
}

// windsDown waits for a program that was told to stop, and reports whether it did.
func windsDown(finished <-chan int, signals <-chan os.Signal) bool {
	told := time.Now()
	patience := time.NewTimer(grace)
	for {
		select {
		case <-finished:
			return true
		case next := <-signals:
			// A closed terminal hangs up twice, once by the kernel and once by the shell.
			if next != syscall.SIGHUP && time.Since(told) > echo {
				return false
			}
		case <-patience.C:
			if holds.Load() == 0 {
				return false
			}
			patience.Reset(echo)
		}
	}
}

// die ends the process. A shell stops a loop at Ctrl-C only if its child dies of that signal.
func die(cause os.Signal) {
	if cause == os.Interrupt {
		signal.Reset(cause)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(cause) == nil {
			time.Sleep(echo) // The signal may go to another thread.
		}
	}
	os.Exit(Status)
}

var holds atomic.Int32

// Hold makes a first signal wait until release is called. The holder must watch its context, or be brief.
func Hold() (release func()) {
	holds.Add(1)
	return sync.OnceFunc(func() { holds.Add(-1) })
}

// pending holds the functions of [AtExit].
var pending struct {
	sync.Mutex
	functions []func()
}

// AtExit has a function called, from another goroutine, if a signal ends the program before forget is called.
// It stands in for a deferred call that will never run. The latest is called first.
func AtExit(function func()) (forget func()) {
	pending.Lock()
	defer pending.Unlock()
	index := len(pending.functions)
	pending.functions = append(pending.functions, function)
	return func() {
		pending.Lock()
		defer pending.Unlock()
		pending.functions[index] = func() {}
	}
}

// tidy calls the pending functions and then last, but doesn't wait long for a disk that hangs.
func tidy(last func(), cause os.Signal) {
	pending.Lock()
	functions := slices.Concat([]func(){last}, pending.functions)
	pending.Unlock()
	defer time.AfterFunc(3*echo, func() { die(cause) }).Stop()
	for _, function := range slices.Backward(functions) {
		function()
	}
}
