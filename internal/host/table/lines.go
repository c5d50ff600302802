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
)

// Faults of the text, which [Reader.explain] puts into words, as it does bufio.ErrTooLong.
var (
	errEncoding   = errors.New("wrong encoding")
	errOpenQuote  = errors.New("a quote is not closed")
	errStrayQuote = errors.New("two unrelated quotes enclose rows")
	errBlank      = errors.New("too many blank rows")
)

// lines gives a file's lines as UTF-8. While keeping is set it remembers them, so that the top of a file can be tried
// in several ways before it is read.
type lines struct {
	scanner   *bufio.Scanner
	cancelled func() error
	decoded   bool // From a legacy encoding, whose decoder marks a byte that it can't read with U+FFFD.
	number    int  // Of the last line given.
	searched  int  // The bytes at the start of the scanner's buffer that hold no line end.

	keeping bool
	kept    []string
	before  int // The number of the line before the first that is kept.
}

func newLines(source io.Reader, named encoding.Encoding, cancelled func() error) *lines {
	l := &lines{decoded: named != nil && named != unicode.UTF8, cancelled: cancelled}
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
	if err := cmp.Or(l.cancelled(), l.scanner.Err()); err != nil || !more {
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
