package table

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
)

// splitter cuts lines into fields as R and pandas do: padding may stand around a quoted field, and a quote inside an
// unquoted field is text. encoding/csv refuses both or, when told to be lazy, runs `"a" , 1` into the next row.
type splitter struct {
	*lines
	delimiter string
	fields    []string // Reused from row to row.
	last      string   // The last line of the last row.
	start     int      // The line on which the last row started.
}

func isFilled(field string) bool { return strings.TrimSpace(field) != "" }

// row is the next row that is neither blank nor, as Perseus writes under its header, a line that starts with #!.
func (s *splitter) row() ([]string, error) {
	for range maxBlankRows + 1 {
		s.start = s.number + 1
		if err := s.split(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(s.fields, isFilled) && !strings.HasPrefix(s.fields[0], "#!") {
			return s.fields, nil
		}
	}
	return nil, errBlank
}

// split reads the next row into s.fields, blank or not.
func (s *splitter) split() error {
	first, err := s.next()
	s.fields, s.last = s.fields[:0], first
	if len(s.delimiter) == 1 && !strings.Contains(first, `"`) {
		s.splitPlain(first)
		return err
	}
	for rest, more := first, true; more && err == nil; {
		field, after, found := strings.Cut(rest, s.delimiter)
		if padded := strings.TrimLeft(field, " \t"); strings.HasPrefix(padded, `"`) {
			field, after, found, err = s.quoted(rest[len(field)-len(padded)+1:])
		}
		s.fields, rest, more = append(s.fields, field), after, found
	}
	if err == nil && s.number > s.start && s.looksLikeRow(first) && s.looksLikeRow(s.last) {
		return errStrayQuote
	}
	return err
}

// looksLikeRow reports whether one line of a row that has several would do as a row by itself. It needs as many
// fields and, since prose has commas, a number among them or tabs between them. If the first and the last line both
// would do, the quotes between them are strays, such as an inch mark, and would give one row's name another's values.
func (s *splitter) looksLikeRow(line string) bool {
	fields := strings.Split(line, s.delimiter)
	return len(fields) >= len(s.fields) && (s.delimiter == "\t" || slices.ContainsFunc(fields, IsNumber))
}

// splitPlain is the quick way through a line with no quote.
func (s *splitter) splitPlain(line string) {
	fields, delimiter := s.fields, s.delimiter[0]
	for end := strings.IndexByte(line, delimiter); end >= 0; end = strings.IndexByte(line, delimiter) {
		fields, line = append(fields, line[:end]), line[end+1:]
	}
	fields = append(fields, line)
	s.fields = fields
}

// quoted reads a field from after its opening quote, over as many lines as it takes.
func (s *splitter) quoted(text string) (field, rest string, more bool, err error) {
	var earlier strings.Builder
	firstLine := s.number
	for {
		inside, after, closed := strings.Cut(text, `"`)
		switch {
		case earlier.Len() > maxLineBytes:
			return "", "", false, bufio.ErrTooLong
		case !closed && s.number-firstLine == maxLinesInField:
			return "", "", false, errOpenQuote
		case !closed:
			earlier.WriteString(inside + "\n")
			text, err = s.next()
			s.last = text
			if errors.Is(err, io.EOF) {
				err = errOpenQuote
			}
			if err != nil {
				return "", "", false, err
			}
		case strings.HasPrefix(after, `"`):
			earlier.WriteString(inside + `"`)
			text = after[1:]
		default:
			tail, rest, more := strings.Cut(after, s.delimiter)
			if s.number > firstLine && isFilled(tail) { // Two unrelated quotes would swallow the rows between them.
				return "", "", false, errStrayQuote
			}
			return earlier.String() + inside + tail, rest, more, nil
		}
	}
}
