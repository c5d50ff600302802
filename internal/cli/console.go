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

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
)

// console sends results to standard output, and progress and warnings to standard error.
type console struct {
	stdout     *interrupt.Writer // Its failure decides the exit status.
	stderr     io.Writer
	quiet      bool
	onTerminal bool             // Standard error is one.
	methods    *method.Registry // What a scenario may name.
	program    string           // The first word of a command that the user is to run.
	inputs     input.Files      // What the command line names for reading.

	lines       sync.Mutex // Keeps lines on standard error whole.
	statusWidth int        // Of the status now on the screen.
}

func newConsole(ctx context.Context, stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	return &console{
		stdout:     interrupt.NewWriter(ctx, stdout),
		stderr:     interrupt.NewWriter(ctx, stderr),
		onTerminal: isFile && term.IsTerminal(int(file.Fd())),
	}
}

// emit writes output that is the command's whole purpose, even under --quiet.
func (c *console) emit(text string) {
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
