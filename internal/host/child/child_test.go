//go:build unix

package child

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/imputesim/internal/host/input"
)

func script(text string) Command { return Command{"sh", "-c", text} }

func feedNothing(io.Writer) error { return nil }

func feedForever(w io.Writer) error {
	for {
		if _, err := w.Write(make([]byte, 1<<16)); err != nil {
			return err
		}
	}
}

func into(buffer *bytes.Buffer) func(io.Reader) error {
	return func(r io.Reader) error {
		_, err := io.Copy(buffer, r)
		return err
	}
}

func TestFeedsAndReadsAtOnce(t *testing.T) {
	sent := bytes.Repeat([]byte("more than a pipe holds\n"), 100_000)
	var got bytes.Buffer
	err := Command{"cat"}.run(t.Context(), 0, func(w io.Writer) error {
		_, err := w.Write(sent)
		return err
	}, into(&got))
	if err != nil || !bytes.Equal(got.Bytes(), sent) {
		t.Fatalf("got %d of %d bytes, and %v", got.Len(), len(sent), err)
	}
}

func TestArgumentsAndSeedArriveAsGiven(t *testing.T) {
	var got bytes.Buffer
	command := append(script(`echo "$1|$IMPUTESIM_SEED"`), "sh", "$HOME *; x")
	err := command.run(t.Context(), 1<<40+1<<31+7, feedNothing, into(&got))
	if want := "$HOME *; x|7\n"; err != nil || got.String() != want {
		t.Fatalf("got %q and %v, want %q", got.String(), err, want)
	}
}

func TestUnreadInputIsNoHang(t *testing.T) {
	if err := script("echo done").run(t.Context(), 0, feedForever, into(new(bytes.Buffer))); err != nil {
		t.Fatal(err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	refuse := func(r io.Reader) error {
		line, _ := bufio.NewReader(r).ReadString('\n')
		return input.Errorf("%q is no header", line)
	}
	for want, command := range map[string]Command{
		"failed (exit status 3)\nIts standard error ended with:\n  99982\n": script(
			`seq 100000 >&2; printf '\033[1mbad \377\n' >&2; exit 3`),
		"[1mbad \ufffd":                                      script(`printf '\033[1mbad \377\n' >&2; exit 3`),
		"failed (signal: killed)":                            script("kill -9 $$"),
		`printed what can't be used: "y\n" is no header`:     {"yes"},
		"is no header\nIts standard error ended with:\n  oh": script("echo oh >&2; echo hi; sleep 60"),
		`can't run "python3 impute.py"`:                      {"python3 impute.py"},
		"no command":                                         {},
	} {
		err := command.run(t.Context(), 0, feedForever, refuse)
		if _, isInput := errors.AsType[*input.Error](err); !isInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an input error with %q", command, err, want)
		} else if strings.Contains(err.Error(), "\033") {
			t.Errorf("%q: the message holds an escape character", command)
		}
	}
}

func TestFeedErrorStopsTheCommand(t *testing.T) {
	broken := errors.New("broken")
	err := script("sleep 60").run(t.Context(), 0, func(io.Writer) error { return broken }, into(new(bytes.Buffer)))
	if !errors.Is(err, broken) {
		t.Fatal(err)
	}
}

// ended reports whether a process is gone, or is a zombie that no init has reaped.
func ended(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) != nil || bytes.Contains(status, []byte(") Z "))
}

func TestNoGrandchildSurvives(t *testing.T) {
	for _, way := range []string{"exit", "cancel"} {
		ctx, cancel := context.WithCancel(t.Context())
		ending, stop := "wait", cancel
		if way == "exit" {
			ending, stop = "exit", func() {}
		}
		var grandchild int
		err := script("sleep 600 & echo $!; "+ending).run(ctx, 0, feedForever, func(r io.Reader) error {
			_, err := fmt.Fscanln(r, &grandchild)
			stop()
			return err
		})
		cancel()
		if (err == nil) != (way == "exit") || strings.Contains(fmt.Sprint(err), "was stopped") != (way == "cancel") {
			t.Errorf("%s: got %v", way, err)
		}
		for deadline := time.Now().Add(10 * time.Second); !ended(grandchild); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s: process %d still runs", way, grandchild)
			}
		}
	}
}

func (c Command) run(ctx context.Context, seed uint64, feed func(io.Writer) error, read func(io.Reader) error) error {
	return c.Do(ctx, Call{Seed: seed, Feed: feed, Read: read})
}
