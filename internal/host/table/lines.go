package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/imputesim/internal/host/input"
)

// lines gives a file's lines as UTF-8. While keeping is set it remembers them, so that the header can be looked for,
// and the top rows looked at, before they are read.
type lines struct {
	file      string // For messages.
	scanner   *bufio.Scanner
	cancelled func() error
	decoded   bool // From a legacy encoding, whose decoder marks a byte that it can't read with U+FFFD.
	number    int  // Of the last line given.
	searched  int  // The bytes at the start of the scanner's buffer that hold no line end.

	keeping bool
	kept    []string
	before  int // The number of the line before the first that is kept.
}

func newLines(file string, source io.Reader, named encoding.Encoding, cancelled func() error) *lines {
	l := &lines{file: file, decoded: named != nil && named != unicode.UTF8, cancelled: cancelled}
	if !l.decoded {
		named = encoding.Nop // UTF-8's own decoder would hide bad bytes.
	}
	l.scanner = bufio.NewScanner(transform.NewReader(source, unicode.BOMOverride(named.NewDecoder())))
	l.scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	l.scanner.Split(l.split)
	return l
}

// split is bufio.ScanLines, but that a lone CR ends a line too, as in Excel for Mac's files, and that a long line is
// not searched from its start after every read.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	fresh, _, hasLF := bytes.Cut(data[l.searched:], []byte{'\n'})
	if cr := bytes.IndexByte(fresh, '\r'); cr >= 0 && cr < len(fresh)-1 {
		line, l.searched = data[:l.searched+cr], 0
		return len(line) + 1, line, nil
	}
	if !hasLF && !atEOF {
		l.searched = max(len(data)-1, 0) // The last byte may be the CR of a CRLF.
		return 0, nil, nil
	}
	l.searched = 0
	return bufio.ScanLines(data, atEOF)
}

// rewind makes the kept line with this number the next one.
func (l *lines) rewind(number int) { l.number = number - 1 }

func (l *lines) next() (string, error) {
	line, err := l.nextUnchecked()
	if err == nil && (!utf8.ValidString(line) || l.decoded && strings.ContainsRune(line, utf8.RuneError)) {
		return "", input.At(l.file, l.number, "the text is not UTF-8, nor in an encoding that was named; save it as "+
			"UTF-8 or, for a table of features, name its encoding, as in --encoding windows-1252")
	}
	return line, err
}

func (l *lines) nextUnchecked() (string, error) {
	if place := l.number - l.before; place < len(l.kept) {
		l.number++
		return l.kept[place], nil
	}
	more := l.scanner.Scan()
	if err := cmp.Or(l.cancelled(), l.scanner.Err()); errors.Is(err, bufio.ErrTooLong) {
		return "", input.At(l.file, l.number+1, rowTooLong)
	} else if err != nil || !more {
		return "", cmp.Or(err, io.EOF)
	}
	line := l.scanner.Text()
	l.number++
	if l.keeping {
		l.kept = append(l.kept, line)
	} else {
		l.kept, l.before = nil, l.number
	}
	return line, nil
}
