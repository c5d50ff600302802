package table

import (
	"cmp"
	"math"
	"strings"

	"example.com/imputesim/internal/host/input"
)

// NamedRow reads a row's fields by the names of their columns. It keeps the first fault, so that a caller
// can read them all and check once.
type NamedRow struct {
	*Reader
	Fields []string
	Err    error

	columns map[string]int // What Find has given, since it is too slow for every field.
}

// NamedRow makes one for the reader's rows. Set its Fields to each in turn.
func (r *Reader) NamedRow() *NamedRow { return &NamedRow{Reader: r, columns: map[string]int{}} }

func (n *NamedRow) column(name string) int {
	if _, known := n.columns[name]; !known {
		n.columns[name] = n.Find(name)
	}
	return n.columns[name]
}

// Has reports whether there is such a column.
func (n *NamedRow) Has(name string) bool { return n.column(name) >= 0 }

// Text is a field without its padding, or "" if there is no such column.
func (n *NamedRow) Text(name string) string {
	if !n.Has(name) {
		return ""
	}
	return strings.TrimSpace(n.Fields[n.column(name)])
}

// Number is a field's value, or NaN if there is no such column.
func (n *NamedRow) Number(name string) float64 {
	if !n.Has(name) {
		return math.NaN()
	}
	x, err := n.Reader.Number(n.Fields, n.column(name))
	n.Err = cmp.Or(n.Err, err)
	return x
}

// Whole is a field's count, which R may write as 1e+05 and pandas as 3.0. The column must be there.
func (n *NamedRow) Whole(name string) int64 {
	x := n.Number(name)
	if n.Err == nil && !(x >= 0 && x <= 1<<53 && x == math.Trunc(x)) {
		n.Err = n.Fault("%s: %s is not a whole number", name, input.Quote(n.Text(name)))
	}
	return int64(x)
}
