package child

import (
	"strings"
	"unicode"

	"example.com/imputesim/internal/host/input"
)

// Error says how a command failed, and what it last wrote to standard error.
type Error struct {
	Command Command
	Cause   error // It wraps the reader's error, where that is the reason.
	Stderr  string
}

func (e *Error) Error() string {
	text := "the command " + input.Quote(strings.Join(e.Command, " ")) + " " + e.Cause.Error()
	if e.Stderr == "" {
		return text
	}
	return text + "\nIts standard error ended with:\n  " + strings.ReplaceAll(e.Stderr, "\n", "\n  ")
}

func (e *Error) Unwrap() error { return e.Cause }

// What is kept of standard error: enough for a Python traceback.
const (
	tailBytes = 4 << 10
	tailLines = 20
)

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(len(t.kept)-tailBytes, 0):]
	return len(data), nil
}

// String is the last lines, as valid text that can't drive a terminal.
func (t *tail) String() string {
	printable := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\r' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(t.kept))
	lines := strings.FieldsFunc(strings.TrimSpace(printable), func(r rune) bool { return r == '\r' || r == '\n' })
	return strings.Join(lines[max(len(lines)-tailLines, 0):], "\n")
}
