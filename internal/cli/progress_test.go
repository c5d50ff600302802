package cli

import (
	"io"
	"strings"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
)

type lines chan string

func (l lines) Write(data []byte) (int, error) {
	l <- string(data)
	return len(data), nil
}

func TestTheBarShowsBeforeAnyWorkIsDone(t *testing.T) {
	screen := make(lines, 1000)
	c := newConsole(t.Context(), io.Discard, screen)
	c.onTerminal = true
	bar := c.startProgress("simulating", 1e11)
	select {
	case first := <-screen:
		testkit.Says(t, first, "simulating   0% |")
	case <-time.After(time.Minute):
		t.Fatal("no bar")
	}
	c.warn("careful")
	c.stopProgress()
	for line := range screen {
		if strings.Contains(line, "careful") {
			testkit.Says(t, line, " \rwarning: careful\n") // The bar was wiped first.
			break
		}
	}
	bar.add(2.5e10)
	testkit.Says(t, bar.text(1e11, 10*time.Second), " 25% |█████               | 10s, about 30")
}
