package table

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
)

const (
	// TopLines is how far down a header is looked for.
	TopLines = 100
	// searchedFields ends that search early in a wide table, whose lines must all be kept in memory.
	searchedFields = 5_000_000
	// The header's shape is checked against mostPeeked rows under it, or as few as leastPeeked where they would hold
	// over peekedFields.
	leastPeeked, mostPeeked = 3, 20
	peekedFields            = 200_000
)

// usualDelimiters are tried where none is given.
var usualDelimiters = []string{",", "\t", ";", "|"}

// candidate is one way to read one line as the header.
type candidate struct {
	line      int
	delimiter string
	filled    int // Fields that are not blank.
	wanted    bool
	affixed   int // Fields that have a wanted name inside, as "Area c1" has c1. A line with a number counts none.
	hasNumber bool
}

// outranks reports whether a line is a likelier header than one above it, though neither has a wanted name as a whole
// field. Names inside its fields decide. Failing those it must be much fuller, and the upper one short enough for a
// title, since a row of data can seem much fuller than its header if it has lists such as 12;13;14.
func (c candidate) outranks(above candidate) bool {
	const mostInTitle = 4
	if max(c.affixed, above.affixed) > 1 {
		return c.affixed >= above.affixed
	}
	return c.filled >= max(2*above.filled, 2) && above.filled <= mostInTitle && (above.filled < 2 || !c.hasNumber)
}

// findHeader leaves the splitter before the first of the top lines that holds a wanted name. Where none does, it
// leaves it before the likeliest header, so that a message can suggest a name from it.
func (r *Reader) findHeader() error {
	r.rows.keeping = true
	defer func() { r.rows.keeping = false }()
	wanted, delimiters := LooseSet(r.dialect.Wanted), usualDelimiters
	if r.dialect.Delimiter != 0 {
		delimiters = []string{r.rows.delimiter}
	}
	chosen := candidate{line: r.rows.number + 1, delimiter: delimiters[0]}
	fullest, fields := 0, 0
	for line, last := chosen.line, r.rows.number+TopLines; line <= last && fields < searchedFields; line++ {
		c, err := r.bestReading(line, delimiters, wanted)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return r.explain(err)
		}
		// A row of data may hold the name as a value, as when a label was given for the target. It has a number, and
		// stands under a line that is about as full.
		isData := c.hasNumber && (fullest >= max(c.filled-1, 3) || fullest == c.filled)
		if c.wanted && !isData {
			chosen = c
			break
		}
		if c.outranks(chosen) {
			chosen = c
		}
		fullest, fields = max(fullest, c.filled), fields+c.filled
	}
	r.rows.delimiter = chosen.delimiter
	r.rows.rewind(chosen.line)
	return nil
}

// bestReading reads a line under each delimiter, and prefers one that shows a wanted name, then one with more fields.
func (r *Reader) bestReading(line int, delimiters []string, wanted map[string]bool) (best candidate, err error) {
	for _, delimiter := range delimiters {
		r.rows.rewind(line)
		r.rows.delimiter, r.rows.start = delimiter, line
		err := r.rows.split()
		if errors.Is(err, errOpenQuote) || errors.Is(err, errStrayQuote) {
			continue
		}
		if err != nil {
			return best, err
		}
		c, hits := candidate{line: line, delimiter: delimiter}, 0
		for _, field := range r.rows.fields {
			if name := Name(field); name != "" {
				c.filled++
				if wanted[Loosely(name)] {
					hits++
				}
				c.hasNumber = c.hasNumber || IsNumber(name)
			}
		}
		// Where many names are wanted, as a sheet's samples are, a title may hold one by chance.
		c.wanted = c.filled > 1 && (hits > 1 || hits == 1 && len(wanted) <= 2)
		if !c.wanted && !c.hasNumber && len(wanted) > 2 {
			c.affixed = countAffixed(r.rows.fields, wanted)
		}
		if c.wanted && !best.wanted || c.wanted == best.wanted && c.filled > best.filled {
			best = c
		}
	}
	return best, nil
}

func countAffixed(fields []string, wanted map[string]bool) (count int) {
	longest := 0
	for name := range wanted {
		longest = max(longest, len(name))
	}
	for _, field := range fields {
		field = Loosely(field)
		for start, end := range Phrases(field, longest) {
			if wanted[field[start:end]] {
				count++
				break
			}
		}
	}
	return count
}

// IsNumber reports whether a field is a number, with either decimal mark.
func IsNumber(field string) bool {
	_, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(field), ",", ".", 1), 64)
	return err == nil
}

func (r *Reader) readHeader() error {
	first := r.next()
	header, err := first.fields, first.err
	switch {
	case errors.Is(err, io.EOF):
		return input.At(r.File, 0, "has no header row")
	case err != nil:
		return err
	// A table that was sent to a command may come back with its class and an index, beside all the wanted names.
	case len(header) > max(MaxColumns, len(r.dialect.Wanted)+2):
		return r.Fault("has %s columns, past the limit of %s", Grouped(len(header)), Grouped(MaxColumns))
	}
	r.headerLine = r.Line
	for _, field := range header {
		r.Header = append(r.Header, Name(field))
	}
	r.peek()
	r.completeHeader()
	return r.indexHeader()
}

// peek reads the first rows into Top, and keeps them for [Reader.Each]. A fault among them waits for its turn there.
func (r *Reader) peek() {
	for fields := 0; len(r.Top) < leastPeeked || len(r.Top) < mostPeeked && fields < peekedFields; {
		next := r.read()
		next.fields = slices.Clone(next.fields)
		r.peeked = append(r.peeked, next)
		if next.err != nil {
			return
		}
		r.Top, fields = append(r.Top, next.fields), fields+len(next.fields)
	}
}

// completeHeader gives a blank name to columns that the header lacks: a sheet's last ones, or R's row names.
func (r *Reader) completeHeader() {
	if r.dialect.Ragged {
		for _, row := range r.Top {
			r.Header = padded(r.Header, len(row))
		}
		return
	}
	rowNames, usesLastField := map[string]bool{}, false
	for _, row := range r.Top {
		if len(row) != len(r.Header)+1 {
			return
		}
		rowNames[row[0]] = true
		usesLastField = usesLastField || isFilled(row[len(row)-1])
	}
	if usesLastField && len(rowNames) == len(r.Top) {
		r.Header = slices.Insert(r.Header, 0, "")
	}
}

func padded(row []string, width int) []string {
	return append(row, make([]string, max(width-len(row), 0))...)
}
