package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
)

// console sends results to standard output, and progress and warnings to standard error.
type console struct {
	stdout, stderr io.Writer
	quiet          bool
	failedWrite    error
}

// emit writes output that is the command's whole purpose, even under --quiet.
func (c *console) emit(text string) {
	_, err := io.WriteString(c.stdout, text)
	c.failedWrite = cmp.Or(c.failedWrite, err)
}

// show writes a result that is also in a file.
func (c *console) show(text string) {
	if !c.quiet {
		c.emit(text)
	}
}

func (c *console) say(line string) {
	_, _ = fmt.Fprintln(c.stderr, table.Printable(line)) // There is nowhere left to report a failure.
}

func (c *console) note(format string, args ...any) {
	if !c.quiet {
		c.say(fmt.Sprintf(format, args...))
	}
}

func (c *console) warn(warnings ...string) {
	for _, warning := range warnings {
		c.say("warning: " + warning)
	}
}

// barDelay keeps the bar away from work that is over at once.
const barDelay = 300 * time.Millisecond

// withProgress gives work a pool that, on a terminal, shows a bar with the time left.
func (c *console) withProgress(workers int, cost float64, work func(engine.Pool) error) error {
	pool := engine.Pool{Workers: workers}
	file, isFile := c.stderr.(*os.File)
	if c.quiet || !isFile || !term.IsTerminal(int(file.Fd())) {
		return work(pool)
	}
	const steps = 1_000_000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription("simulating"),
		progressbar.OptionSetPredictTime(true), progressbar.OptionSetWidth(30))
	done, next := 0.0, time.Now().Add(barDelay)
	pool.Progress = func(more float64) {
		if done += more; time.Now().After(next) {
			next = time.Now().Add(100 * time.Millisecond)
			_ = bar.Set(min(int(steps*done/cost)+1, steps-1)) // A bar that can't be drawn must not stop the work.
		}
	}
	defer func() { _ = bar.Clear() }()
	return work(pool)
}
