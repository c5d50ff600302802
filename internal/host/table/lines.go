package table

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Faults of the text, which [Reader.explain] puts into words.
var (
	errLongRow    = errors.New("long row")
	errEncoding   = errors.New("wrong encoding")
	errOpenQuote  = errors.New("open quote")
	errStrayQuote = errors.New("stray quote")
)

// lines gives a file's lines as UTF-8. While keeping is set it remembers them, so that the top of a file can be tried
// in several ways before it is read.
type lines struct {
	scanner *bufio.Scanner
	decoded bool // From a legacy encoding, whose decoder marks a byte that it can't read with U+FFFD.
	number  int  // Of the last line given.
	// searched is how much of the line now being read is known to hold no line ending.
	searched int

	keeping bool
	kept    []string
	before  int // The number of the line before the first that is kept.
}

// cancellable fails a read once its context has ended.
type cancellable struct {
	io.Reader
	cancelled func() error
}

func (c cancellable) Read(buffer []byte) (int, error) {
	n, err := c.Reader.Read(buffer)
	return n, cmp.Or(c.cancelled(), err)
}

func newLines(ctx context.Context, source io.Reader, named encoding.Encoding) *lines {
	l := &lines{decoded: named != nil && named != unicode.UTF8}
	var decoder transform.Transformer = transform.Nop
	if l.decoded {
		decoder = named.NewDecoder()
	}
	l.scanner = bufio.NewScanner(cancellable{transform.NewReader(source, unicode.BOMOverride(decoder)), ctx.Err})
	l.scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	l.scanner.Split(l.split)
	return l
}

// split is splitLine that doesn't search a long line from its start after every read.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	fresh := data[l.searched:]
	if !atEOF && bytes.IndexByte(fresh, '\n') < 0 && bytes.IndexByte(fresh, '\r') < 0 {
		l.searched = len(data)
		return 0, nil, nil
	}
	l.searched = 0
	return splitLine(data, atEOF)
}

// splitLine ends a line at LF, CRLF or CR.
func splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, hasLF := bytes.Cut(data, []byte{'\n'})
	switch cr := bytes.IndexByte(line, '\r'); {
	case cr >= 0 && cr < len(line)-1:
		return cr + 1, line[:cr], nil
	case hasLF:
		return len(line) + 1, bytes.TrimSuffix(line, []byte{'\r'}), nil
	case atEOF && len(data) > 0:
		return len(data), bytes.TrimSuffix(line, []byte{'\r'}), nil
	}
	return 0, nil, nil
}

// rewind makes the kept line with this number the next one.
func (l *lines) rewind(number int) { l.number = number - 1 }

func (l *lines) next() (string, error) {
	line, err := l.nextUnchecked()
	if err == nil && (!utf8.ValidString(line) || l.decoded && strings.ContainsRune(line, utf8.RuneError)) {
		return "", errEncoding
	}
	return line, err
}

func (l *lines) nextUnchecked() (string, error) {
	if place := l.number - l.before; place < len(l.kept) {
		l.number++
		return l.kept[place], nil
	}
	more := l.scanner.Scan()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", errLongRow
	case err != nil:
		return "", err
	case !more:
		return "", io.EOF
	}
	line := l.scanner.Text()
	if l.keeping {
		l.kept = append(l.kept, line)
	} else {
		l.kept, l.before = nil, l.number+1
	}
	l.number++
	return line, nil
}
