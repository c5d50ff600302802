package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
)

// console sends results to standard output, and progress and warnings to standard error.
type console struct {
	ctx        context.Context   // The whole program's. It ends at a signal.
	stdout     *interrupt.Writer // Its failure decides the exit status.
	stderr     io.Writer
	quiet      bool
	onTerminal bool // Standard error is one.

	stopProgress func()     // Takes any bar off the screen. It may be called twice.
	lines        sync.Mutex // Keeps lines on standard error whole.
	statusWidth  int        // Of the status now on the screen.
}

func newConsole(ctx context.Context, stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	return &console{
		ctx:          ctx,
		stdout:       interrupt.NewWriter(ctx, stdout),
		stderr:       interrupt.NewWriter(ctx, stderr),
		onTerminal:   isFile && term.IsTerminal(int(file.Fd())),
		stopProgress: func() {},
	}
}

// emit writes output that is the command's whole purpose, even under --quiet.
func (c *console) emit(text string) {
	c.stopProgress()
	_, _ = io.WriteString(c.stdout, text) // The writer keeps the failure.
}

// show writes a result that is also in a file.
func (c *console) show(text string) {
	if !c.quiet {
		c.emit(text)
	}
}

// status replaces the unfinished last line of the terminal.
func (c *console) status(text string) {
	c.lines.Lock()
	defer c.lines.Unlock()
	c.overwrite(text)
	c.statusWidth = utf8.RuneCountInString(text)
}

// say writes a line to standard error, even under --quiet.
func (c *console) say(line string) {
	c.lines.Lock()
	defer c.lines.Unlock()
	c.overwrite(table.Printable(line) + "\n")
	c.statusWidth = 0
}

// overwrite writes to standard error, in place of any status.
func (c *console) overwrite(text string) {
	if c.statusWidth > 0 {
		text = "\r" + strings.Repeat(" ", c.statusWidth) + "\r" + text
	}
	_, _ = io.WriteString(c.stderr, text) // There is nowhere left to report a failure.
}

// note is say for what --quiet leaves out.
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

// complain reports an error, a line at a time.
func (c *console) complain(err error) {
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(table.Printable(line)); line != "" {
			c.say("imputesim: " + line)
		}
	}
}
