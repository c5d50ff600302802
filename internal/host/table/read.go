package table

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"example.com/imputesim/internal/host/input"
)

// Limits on a table.
const (
	MaxColumns   = 100_000
	MaxLineBytes = 8 << 20
)

// Dialect is how a file is written. The zero Dialect is UTF-8 with commas.
type Dialect struct {
	Delimiter rune
	Encoding  encoding.Encoding // A byte-order mark overrides it.
	Skip      int               // Lines above the header.
	// HasFlags says that the command has flags for these, so that messages can point to them.
	HasFlags bool
}

// Reader streams the rows of a CSV file.
type Reader struct {
	File   string
	Header []string
	Line   int // Where the last row started.

	dialect    Dialect
	headerLine int
	csv        *csv.Reader
	guard      *guard
}

var errLongLine = errors.New("long line")

// guard stops a read that is cancelled, or whose row has grown past the limit.
type guard struct {
	io.Reader
	cancelled func() error
	sinceRow  int
}

func (g *guard) Read(buffer []byte) (int, error) {
	if g.sinceRow > MaxLineBytes {
		return 0, errLongLine
	}
	n, err := g.Reader.Read(buffer)
	g.sinceRow += n
	return n, cmp.Or(g.cancelled(), err)
}

// NewReader reads as far as the header.
func NewReader(ctx context.Context, file string, source io.Reader, dialect Dialect) (*Reader, error) {
	decoder := encoding.UTF8Validator
	if dialect.Encoding != nil {
		decoder = dialect.Encoding.NewDecoder()
	}
	r := &Reader{File: file, dialect: dialect}
	r.guard = &guard{Reader: transform.NewReader(source, unicode.BOMOverride(decoder)), cancelled: ctx.Err}
	text := bufio.NewReader(r.guard)
	for range dialect.Skip {
		if _, err := text.ReadString('\n'); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, r.explain(err)
		}
	}
	r.csv = csv.NewReader(text)
	r.csv.Comma = cmp.Or(dialect.Delimiter, ',')
	r.csv.TrimLeadingSpace = r.csv.Comma != '\t' && r.csv.Comma != ' '
	r.csv.FieldsPerRecord, r.csv.ReuseRecord = -1, true

	header, err := r.next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, input.At(file, 0, "has no header row")
	case err != nil:
		return nil, err
	case len(header) > MaxColumns:
		return nil, r.Fault("has %s columns, past the limit of %s", Grouped(len(header)), Grouped(MaxColumns))
	}
	r.headerLine = r.Line
	seen := map[string]bool{"": true}
	for _, name := range header {
		if name = Name(name); strings.Contains(strings.ReplaceAll(name, "\r\n", ""), "\r") {
			return nil, r.Fault("lines end in a bare carriage return; save the file with LF or CRLF line ends")
		} else if seen[name] && name != "" {
			return nil, r.Fault("two columns are named %s", input.Quote(name))
		}
		seen[name], r.Header = true, append(r.Header, name)
	}
	return r, nil
}

// Fault is an error in the last row read.
func (r *Reader) Fault(format string, args ...any) error {
	return input.At(r.File, r.Line, format, args...)
}

// cure advises a flag where the command has one, and saving the file again where it doesn't.
func (r *Reader) cure(flag string) string {
	if r.dialect.HasFlags {
		return flag
	}
	return "save it as UTF-8 CSV, with commas between fields, decimal points, and the header first"
}

func (r *Reader) explain(err error) error {
	parseErr, malformed := errors.AsType[*csv.ParseError](err)
	switch {
	case errors.Is(err, errLongLine):
		return input.At(r.File, r.Line+1, "the row is longer than 8 MiB, the limit; is a quote left open?")
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return input.At(r.File, r.Line+1, "the text is not UTF-8; if it is plain text, and not compressed or a workbook, %s", r.cure("name its encoding, as in --encoding windows-1252"))
	case malformed && r.Header == nil:
		return input.At(r.File, r.dialect.Skip+parseErr.StartLine, "%v; if semicolons or tabs part the fields, or a title comes first, %s",
			parseErr.Err, r.cure("use --delimiter ';', --delimiter tab or --skip LINES"))
	case malformed:
		return input.At(r.File, r.dialect.Skip+parseErr.StartLine, "%v; a field that holds a quote must be quoted, with that quote doubled", parseErr.Err)
	}
	return err
}

func (r *Reader) next() ([]string, error) {
	for {
		r.guard.sinceRow = 0
		record, err := r.csv.Read()
		if err != nil {
			return nil, r.explain(err)
		}
		r.Line, _ = r.csv.FieldPos(0)
		r.Line += r.dialect.Skip
		if slices.ContainsFunc(record, func(field string) bool { return strings.TrimSpace(field) != "" }) {
			return record, nil
		}
	}
}

// Each visits every row that is not blank. The slice is reused, and its fields may be padded.
func (r *Reader) Each(visit func(record []string) error) error {
	for {
		record, err := r.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(record) < len(r.Header):
			return r.Fault("the row has %s, but the header has %d", Plural(len(record), "field"), len(r.Header))
		case len(record) > len(r.Header):
			return r.Fault("the row has %d fields, but the header has %d; is a delimiter inside a value unquoted, or does the header lack a name, as for R's row names?", len(record), len(r.Header))
		}
		if err := visit(record); err != nil {
			return err
		}
	}
}

// Name is a field as a name: without padding, and with accents written one way.
func Name(field string) string { return norm.NFC.String(strings.TrimSpace(field)) }

// Find is the index of a column, or −1. Letter case counts only where it tells two columns apart.
func (r *Reader) Find(name string) int {
	name = Name(name)
	if index := slices.Index(r.Header, name); index >= 0 {
		return index
	}
	return slices.IndexFunc(r.Header, func(column string) bool { return strings.EqualFold(column, name) })
}

// Require is the index of a column that must be there. Its error names the likely cause.
func (r *Reader) Require(name string) (int, error) {
	if index := r.Find(name); index >= 0 {
		return index, nil
	}
	all := strings.Join(r.Header, "")
	cause := input.Nearest(name, r.Header)
	named := len(slices.DeleteFunc(slices.Clone(r.Header), func(column string) bool { return column == "" }))
	switch {
	case strings.Contains(all, "\x00"):
		cause = "the text looks like UTF-16; " + r.cure("use --encoding utf-16le")
	case strings.HasPrefix(all, "sep=") || named == 1 && !strings.ContainsAny(all, ";\t|,"):
		cause = "this line looks like a title, not a header; " + r.cure("pass over it with --skip "+strconv.Itoa(r.headerLine))
	case strings.Count(all, ";") >= named:
		cause = "its fields are parted by semicolons; " + r.cure("use --delimiter ';', with --decimal ',' if numbers have commas")
	case strings.Count(all, "\t") >= named:
		cause = "its fields are parted by tabs; " + r.cure("use --delimiter tab")
	case named == 1:
		cause = "the header is one field; " + r.cure("use --delimiter to say what parts the fields, or --skip LINES to pass over a title")
	case r.dialect.HasFlags:
		cause += " (if a title stands above the header, use --skip LINES)"
	}
	return 0, input.At(r.File, r.headerLine, "no column is named %s; %s", input.Quote(name), cause)
}

// IsGap reports whether a trimmed field is one of the usual ways to write no value.
func IsGap(field string) bool {
	if field == NA {
		return true
	} else if len(field) > len("null") {
		return false
	}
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
		return 0, r.Fault("%s: %s is not a number; write it with a decimal point, and no separator or percent sign", r.Header[column], input.Quote(field))
	}
	return x, nil
}

// Whole reads a column of the current row that holds a count, which R may write as 1e+05 and pandas as 3.0.
func (r *Reader) Whole(record []string, column int) (int64, error) {
	x, err := r.Number(record, column)
	if err == nil && !(x >= 0 && x <= 1<<53 && x == math.Trunc(x)) {
		err = r.Fault("%s: %s is not a whole number", r.Header[column], input.Quote(record[column]))
	}
	return int64(x), err
}
