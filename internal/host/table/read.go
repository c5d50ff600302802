package table

import (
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
	// The first column of each name, and of each name as [Loosely] gives it. A sample sheet may ask for every one.
	exact, loose map[string]int
	shared       map[string]bool
}

// NewReader reads as far as the header.
func NewReader(ctx context.Context, file string, source io.Reader, dialect Dialect) (*Reader, error) {
	r := &Reader{File: file, dialect: dialect}
	r.rows = splitter{lines: newLines(file, source, dialect.Encoding, ctx.Err)}
	r.rows.delimiter = string(cmp.Or(dialect.Delimiter, ','))
	for range dialect.Skip {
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

// Each visits every row that is not blank. The slice is reused, and its fields may be padded.
func (r *Reader) Each(visit func(record []string) error) error {
	for {
		if err := r.rows.row(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r.Line = r.rows.start
		record := r.rows.fields
		if r.dialect.Ragged {
			record = padded(record, len(r.Header))
		}
		if len(record) != len(r.Header) && !r.endsInDelimiter(record) {
			return r.wrongWidth(record)
		}
		if err := visit(record[:len(r.Header)]); err != nil {
			return err
		}
	}
}

// wrongWidth is the error for the last row, which has more or fewer fields than the header.
func (r *Reader) wrongWidth(record []string) error {
	fields, width := Plural(len(record), "field"), len(r.Header)
	if r.rows.number > r.Line {
		return r.Fault("a quote carries the row from line %d to line %d, and it has %s, but the header has %d. "+
			"If that quote is a stray, "+quoteCure, r.Line, r.rows.number, fields, width)
	}
	return r.Fault("the row has %s, but the header, on line %d, has %d; is a field or a name left out, or a "+
		"delimiter inside one unquoted?", fields, r.headerLine, width)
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
