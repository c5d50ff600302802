//go:build unix

package interrupt

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

const programVariable = "INTERRUPT_TEST_PROGRAM"

// programs each print a line when they are ready for a signal.
var programs = map[string]func(context.Context) int{
	"deaf": func(context.Context) int {
		AtExit(func() { fmt.Print("forgotten ") })()
		AtExit(func() { fmt.Print("outer ") })
		AtExit(func() { fmt.Print("inner ") })
		fmt.Println()
		select {}
	},
	"saving slowly": func(ctx context.Context) int {
		defer Hold()()
		fmt.Println()
		<-ctx.Done()
		time.Sleep(2 * grace)
		fmt.Print("saved")
		return 0
	},
	"saving forever": func(context.Context) int {
		Hold()
		AtExit(func() { fmt.Print("tidied ") })
		fmt.Println()
		select {}
	},
}

func TestMain(m *testing.M) {
	if program := programs[os.Getenv(programVariable)]; program != nil {
		Main(program, func() { fmt.Print("abandoned") })
	}
	os.Exit(m.Run())
}

func TestSignalsEndTheProgram(t *testing.T) {
	// Under nohup a child would inherit deafness to SIGHUP, unless its parent listens for it.
	_, stop := signal.NotifyContext(t.Context(), syscall.SIGHUP)
	t.Cleanup(stop)
	for _, c := range []struct {
		program string
		signals []syscall.Signal
		want    string
	}{
		{"deaf", []syscall.Signal{syscall.SIGINT}, "inner outer abandoned: signal: interrupt"},
		{"deaf", []syscall.Signal{syscall.SIGTERM}, "inner outer abandoned: exit status 130"},
		{"saving slowly", []syscall.Signal{syscall.SIGTERM}, "saved: exit status 130"},
		{"saving slowly", []syscall.Signal{syscall.SIGHUP, syscall.SIGHUP}, "saved: exit status 130"},
		{"saving forever", []syscall.Signal{syscall.SIGINT, syscall.SIGINT}, "tidied abandoned: signal: interrupt"},
	} {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, os.Args[0])
			cmd.Env = append(os.Environ(), programVariable+"="+c.program)
			pipe, err := cmd.StdoutPipe()
			if err == nil {
				err = cmd.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			printed := bufio.NewReader(pipe)
			_, _ = printed.ReadString('\n')
			for _, sent := range c.signals {
				_ = cmd.Process.Signal(sent)
				time.Sleep(grace)
			}
			rest, _ := io.ReadAll(printed)
			if got := fmt.Sprintf("%s: %v", rest, cmd.Wait()); got != c.want {
				t.Errorf("after %v: got %q, want %q", c.signals, got, c.want)
			}
		})
	}
}
