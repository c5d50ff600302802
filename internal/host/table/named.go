package table

import (
	"cmp"
	"math"
	"strings"
)

// NamedRow reads a row's fields by the names of their columns. It keeps the first fault, so that a caller
// can read them all and check once.
type NamedRow struct {
	*Reader
	Fields []string
	Err    error
}

// NamedRow makes one for the reader's rows. Set its Fields to each in turn.
func (r *Reader) NamedRow() *NamedRow { return &NamedRow{Reader: r} }

// Text is a field without its padding, or "" if there is no such column.
func (n *NamedRow) Text(name string) string {
	if !n.Has(name) {
		return ""
	}
	return strings.TrimSpace(n.Fields[n.Find(name)])
}

// Number is a field's value, or NaN if there is no such column.
func (n *NamedRow) Number(name string) float64 {
	if !n.Has(name) {
		return math.NaN()
	}
	x, err := n.Reader.Number(n.Fields, n.Find(name))
	n.Err = cmp.Or(n.Err, err)
	return x
}

// Whole is a field's whole number. The column must be there.
func (n *NamedRow) Whole(name string) int64 {
	x, err := n.Reader.Whole(n.Fields, n.Find(name))
	n.Err = cmp.Or(n.Err, err)
	return x
}
