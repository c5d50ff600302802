package table

import (
	"fmt"
	"regexp"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Width is the terminal width that printed tables and text keep to.
const Width = 80

// Grid is a table for a reader, in a terminal or on a page.
type Grid struct {
	Header []string
	Rows   [][]string
}

// NewGrid lays rows out under columns.
func NewGrid[R any](columns []Column[R], rows []R) Grid {
	grid := Grid{Rows: make([][]string, len(rows))}
	for _, column := range columns {
		grid.Header = append(grid.Header, column.Name)
		for i, row := range rows {
			grid.Rows[i] = append(grid.Rows[i], column.Value(row))
		}
	}
	return grid
}

// String aligns the columns.
func (g Grid) String() string {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{g.Header}, g.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Printable(cell)
		}
		_, _ = fmt.Fprintln(out, strings.Join(cells, "\t")) // A strings.Builder can't fail.
	}
	_ = out.Flush()
	return trailingSpace.ReplaceAllString(text.String(), "")
}

var trailingSpace = regexp.MustCompile(`(?m) +$`)

// Fits reports whether the grid prints within [Width].
func (g Grid) Fits() bool {
	for line := range strings.Lines(g.String()) {
		if utf8.RuneCountInString(line)-1 > Width {
			return false
		}
	}
	return true
}

// Printable turns control characters into spaces, so that a user's text can't steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Wrap breaks a paragraph into lines of at most [Width], and indents all but the first.
func Wrap(paragraph, indent string) string {
	var text strings.Builder
	column := 0
	for i, word := range strings.Fields(Printable(paragraph)) {
		length := utf8.RuneCountInString(word)
		if i > 0 && column+1+length > Width {
			text.WriteString("\n" + indent)
			column = len(indent)
		} else if i > 0 {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += length
	}
	return text.String() + "\n"
}

// Grouped gives a whole number with commas between its thousands.
func Grouped[T int | int64](n T) string { return message.NewPrinter(language.English).Sprint(n) }

// Plural gives a count with its noun, as in "1 cell" or "1,200 cells".
func Plural[T int | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Grouped(n) + " " + noun + "s"
}
