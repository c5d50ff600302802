// Package input reports faults in what a user gave, so that they can be told from failures of the machine.
package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Error is a fault in a user's input. The place is as exact as is known.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Cause
	case e.Line == 0:
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Errorf is a fault that belongs to no file.
func Errorf(format string, args ...any) error { return At("", 0, format, args...) }

// At is a fault in a file. Line 0 means the file as a whole.
func At(file string, line int, format string, args ...any) error {
	return &Error{file, line, fmt.Sprintf(format, args...)}
}

// Open opens a file that the user named.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, At(path, 0, "%v", pathErr.Err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(At(path, 0, "is a folder, not a file"), file.Close())
	}
	return file, nil
}

const longestQuoted = 60

// Quote shows a user's text in a message, cut short and with control characters escaped.
func Quote(text string) string { return fmt.Sprintf("%q", Shorten(text, longestQuoted)) }

// Shorten cuts text to at most the given number of characters, the last of which is then an ellipsis.
func Shorten(text string, characters int) string {
	if runes := []rune(text); len(runes) > characters {
		return string(runes[:characters-1]) + "…"
	}
	return text
}
