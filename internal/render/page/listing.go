package page

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// The limits of a [Listing].
const (
	MostRows  = 50_000 // The most rows that a page holds, so that it opens at once.
	FirstRows = 200    // The rows that it shows at first, and to a reader without script.
)

// Listing is a long table that the reader can filter and sort.
type Listing struct {
	table.Grid
	// Values gives, by a column's header, the number that each of its cells shows before it was rounded. A share is
	// 0.3 even where it is shown as 30%. Filters and sorting use these. In a column without them, a cell that starts
	// with a number counts as that number.
	Values map[string][]float64
	Total  int    // How many rows there are, if Grid has only the first of them.
	Order  string // Ends the sentence "Rows are …", as "in order of p" does.
	File   string // Where all rows are.
}

// NewListing lays out as many of the rows as a page holds, so give the most important first.
func NewListing[R any](columns []table.Column[R], rows []R, order, file string) Listing {
	held := rows[:min(len(rows), MostRows)]
	values := map[string][]float64{}
	for _, column := range columns {
		if column.Number == nil {
			continue
		}
		values[column.Name] = make([]float64, len(held))
		for i, row := range held {
			values[column.Name][i] = column.Number(row)
		}
	}
	return Listing{Grid: table.NewGrid(columns, held), Values: values, Total: len(rows), Order: order, File: file}
}

func (l Listing) total() int { return max(l.Total, len(l.Rows)) }

// Data is what the page's script works on. The values are text, since JSON has no NaN or infinity.
func (l Listing) Data() any {
	const digits = 12
	values := make([][]string, len(l.Header))
	for column, name := range l.Header {
		for _, value := range l.Values[name] {
			values[column] = append(values[column], strconv.FormatFloat(value, 'g', digits, 64))
		}
	}
	return map[string]any{"rows": l.Rows, "values": values}
}

// WithoutScript tells a reader whose browser runs no script that rows are hidden, if any are.
func (l Listing) WithoutScript() string {
	if len(l.Rows) <= FirstRows {
		return ""
	}
	return fmt.Sprintf("Without script, only the first %d of %s are shown.", FirstRows, table.Plural(l.total(), "row"))
}

// Note gives the order of the rows, and says how many the page leaves out.
func (l Listing) Note() (note string) {
	if l.Order != "" {
		note = "Rows are " + l.Order + "."
	}
	if held := len(l.Rows); held < l.total() {
		note += fmt.Sprintf(" This page holds the first %s of %s, and leaves out the other %s.",
			table.Grouped(held), table.Plural(l.total(), "row"), table.Grouped(l.total()-held))
		if l.File != "" {
			note += " All are in " + l.File + "."
		}
	}
	return strings.TrimSpace(note)
}
