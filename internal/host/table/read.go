package table

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"example.com/imputesim/internal/host/input"
)

// Limits on a table.
const (
	MaxColumns   = 100_000
	maxLineBytes = 8 << 20
	// maxBlankRows in a run is more than a spreadsheet has, and may write as commas after the last real row.
	maxBlankRows    = 2_000_000
	maxLinesInField = 100_000
)

// Dialect is how a file is written. The zero Dialect is UTF-8 with commas, and the header first.
type Dialect struct {
	Delimiter rune
	Encoding  encoding.Encoding // A byte-order mark overrides it.
	Skip      int               // Lines above the header.
	// Wanted are names of columns. The header is then the first of the top lines that holds one of them, under
	// Delimiter or, if that is 0, under any usual one. Failing that, it is the line with most of them
	// inside its fields.
	Wanted  []string
	Repeats bool // Columns may share a name.
	Ragged  bool // A row ends at its last value, as in a workbook.
}

// Reader streams the rows of a CSV file.
type Reader struct {
	File   string
	Header []string
	Top    [][]string // The first few rows, which Each visits too. Their lengths are not checked yet.
	Line   int        // Where the last row started.

	dialect    Dialect
	headerLine int
	rows       splitter
	peeked     []row // What [Reader.Each] takes before it reads on.
	// The first column of each name, and of each name as [Loosely] gives it. A sample sheet may ask for every one.
	exact, loose map[string]int
	shared       map[string]bool
}

// NewReader reads as far as the header.
func NewReader(ctx context.Context, file string, source io.Reader, dialect Dialect) (*Reader, error) {
	r := &Reader{File: file, dialect: dialect}
	r.rows = splitter{lines: newLines(source, dialect.Encoding, ctx.Err)}
	r.rows.delimiter = string(cmp.Or(dialect.Delimiter, ','))
	for r.rows.start = 1; r.rows.start <= dialect.Skip; r.rows.start++ {
		if _, err := r.rows.nextUnchecked(); err != nil {
			break // The next read meets the same end, or the same fault.
		}
	}
	if dialect.Wanted != nil {
		if err := r.findHeader(); err != nil {
			return nil, err
		}
	}
	return r, r.readHeader()
}

// Delimiter is what parts the fields.
func (r *Reader) Delimiter() string { return r.rows.delimiter }

// TopOf gives the columns' fields in [Reader.Top], as far as each row has them.
func (r *Reader) TopOf(columns ...int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, row := range r.Top {
			for _, column := range columns {
				if column < len(row) && !yield(row[column]) {
					return
				}
			}
		}
	}
}

// Fault is an error in the last row read.
func (r *Reader) Fault(format string, args ...any) error {
	return input.At(r.File, r.Line, format, args...)
}

func (r *Reader) explain(err error) error {
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return input.At(r.File, r.rows.start, "the row is longer than 8 MiB, the limit; is a quote left open?")
	case errors.Is(err, errEncoding):
		return input.At(r.File, r.rows.number, "the text is not UTF-8, nor in an encoding that was named; save it as "+
			"UTF-8 or, for a table of features, name its encoding, as in --encoding windows-1252")
	case errors.Is(err, errOpenQuote):
		return input.At(r.File, r.rows.start, "a field opens with a quote that is not closed; "+quoteCure)
	case errors.Is(err, errStrayQuote):
		return input.At(r.File, r.rows.start, "a field opens with a quote on line %d, and would take in the rows as "+
			"far as another quote on line %d; "+quoteCure, r.rows.start, r.rows.number)
	case errors.Is(err, errBlank):
		return input.At(r.File, r.rows.start, "over %s lines on end are blank, the limit", Grouped(maxBlankRows))
	}
	return err
}

const quoteCure = "remove it, or put the whole field in quotes, with that quote doubled"

// row is a row with its first and last lines, or what kept it from being read.
type row struct {
	fields      []string
	first, last int
	err         error
}

func (r *Reader) read() row {
	fields, err := r.rows.row()
	if err != nil {
		err = r.explain(err)
	}
	return row{fields, r.rows.start, r.rows.number, err}
}

func (r *Reader) next() (next row) {
	if len(r.peeked) > 0 {
		next, r.peeked = r.peeked[0], r.peeked[1:]
	} else {
		next = r.read()
	}
	r.Line = next.first
	return next
}

// Each visits every row that is not blank. The slice is reused, and its fields may be padded.
func (r *Reader) Each(visit func(record []string) error) error {
	width := len(r.Header)
	for {
		row := r.next()
		record, err := row.fields, row.err
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(record) < width && r.dialect.Ragged:
			record = padded(record, width)
		case len(record) != width && row.last > row.first && !r.endsInDelimiter(record):
			return r.Fault("a quote carries the row from line %d to line %d, and it has %s, but the header has %d. "+
				"If that quote is a stray, "+quoteCure, row.first, row.last, Plural(len(record), "field"), width)
		case len(record) < width:
			return r.Fault("the row has %s, but the header, on line %d, has %d",
				Plural(len(record), "field"), r.headerLine, width)
		case len(record) > width && !r.endsInDelimiter(record):
			return r.Fault("the row has %d fields, but the header, on line %d, has %d; is a delimiter inside a value "+
				"unquoted, or does the header lack a name?", len(record), r.headerLine, width)
		}
		if err := visit(record[:width]); err != nil {
			return err
		}
	}
}

// endsInDelimiter reports whether a row is too long only by a last delimiter, in a file whose first rows all are.
// In a lone row, that is as likely to be an unquoted delimiter that has pushed a gap over the edge.
func (r *Reader) endsInDelimiter(record []string) bool {
	width := len(r.Header)
	differs := func(row []string) bool { return len(row) != width+1 || isFilled(row[width]) }
	return !differs(record) && !slices.ContainsFunc(r.Top, differs)
}

// IsGap reports whether a trimmed field is one of the usual ways to write no value.
func IsGap(field string) bool {
	for _, gap := range [...]string{"", "NA", "NaN", "N/A", "#N/A", "null", "."} {
		if len(gap) == len(field) && strings.EqualFold(gap, field) {
			return true
		}
	}
	return false
}

// Number reads a column of the current row. A gap is NaN.
func (r *Reader) Number(record []string, column int) (float64, error) {
	field := strings.TrimSpace(record[column])
	if IsGap(field) {
		return math.NaN(), nil
	}
	x, err := strconv.ParseFloat(field, 64)
	if err != nil {
		return 0, r.Fault("%s: %s is not a number; write it with a decimal point, and no separator or percent sign",
			r.Header[column], input.Quote(field))
	}
	return x, nil
}
