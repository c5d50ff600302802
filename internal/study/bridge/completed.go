package bridge

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// ReadCompleted reads an imputer's output: the table t, with or without the class, an index column or the columns'
// names. Every feature that it prints must be all finite numbers. It must print the last len(filled) features, whose
// values are put in filled. altered reports that the imputer left the rows in their classes but changed the rank order
// of those features' observed values.
func (t Table) ReadCompleted(ctx context.Context, output io.Reader, filled [][]float64) (altered bool, err error) {
	reader, err := newReader(ctx, output, t.Features.Names[len(t.Features.Names)-len(filled):])
	if err != nil {
		return false, err
	}
	return t.readCompleted(reader, filled, "")
}

// newReader looks for a header with one of the names, and so passes over what a command prints of its progress.
func newReader(ctx context.Context, output io.Reader, names []string) (*table.Reader, error) {
	return table.NewReader(ctx, "its output", output, table.Dialect{Wanted: names, Repeats: true})
}

// completed is a completed table that is being read.
type completed struct {
	Table
	reader *table.Reader
	filled [][]float64
	first  int // The feature that filled starts with.

	target  int   // Its column, or −1.
	columns []int // Each feature's, or −1.
	named   bool  // The features of filled were found by their names, and not by their places.

	rows int
	// byClass lists the places at which the rows that were printed with each class's label have been put.
	byClass [2][]int
}

// readCompleted is [Table.ReadCompleted] on an open reader. otherwise is appended to the error for a missing column, to
// name another form of output that the caller would accept.
func (t Table) readCompleted(reader *table.Reader, filled [][]float64, otherwise string) (altered bool, err error) {
	c := &completed{Table: t, reader: reader, filled: filled, first: len(t.Features.Names) - len(filled)}
	c.findColumns()
	if lost := slices.Index(c.columns[c.first:], -1); lost >= 0 {
		return false, input.Errorf("columns were lost: its header, %s, has no %s. Print every feature, as CSV%s",
			input.Quote(strings.Join(reader.Header, ",")), input.Quote(t.Features.Names[c.first+lost]), otherwise)
	}
	if err := reader.Each(c.add); err != nil {
		return false, err
	}
	if c.rows < t.Features.Rows() {
		return false, input.Errorf("rows were lost: it was given %s, and printed %s under its header",
			table.Plural(t.Features.Rows(), "row"), table.Grouped(c.rows))
	}
	return c.sortRows()
}

// findColumns finds the features by name. NumPy loses all names, and R respells some. So where the header is as wide
// as it should be, and every name that it kept is in its old place, the others are taken to be in theirs.
func (c *completed) findColumns() {
	header := c.reader.Header
	printed := placesOf(header)
	c.target = printed.take(c.Target)
	before := len(header) - len(c.Features.Names) // The class and an index may come first.
	inPlace := before >= 0 && before <= 2 && c.target < before && header[before] != ""
	for i, name := range c.Features.Names {
		column := printed.take(name)
		inPlace = inPlace && (column < 0 || column == before+i)
		c.columns = append(c.columns, column)
	}
	c.named = !slices.Contains(c.columns[c.first:], -1)
	for i := 0; inPlace && i < len(c.columns); i++ {
		c.columns[i] = before + i
	}
}

func (c *completed) add(record []string) error {
	if c.rows == c.Features.Rows() {
		return c.reader.Fault("has more rows than the %s that it was given; print one completed table",
			table.Grouped(c.rows))
	}
	place := c.place(c.rows)
	c.rows++
	for feature, column := range c.columns {
		if column < 0 {
			continue
		}
		x, err := c.number(record, column)
		if err != nil {
			return err
		}
		if feature >= c.first {
			c.filled[feature-c.first][place] = x
		}
	}
	if c.target >= 0 {
		if class := c.classNamed(table.Name(record[c.target])); class >= 0 {
			c.byClass[class] = append(c.byClass[class], place)
		}
	}
	return nil
}

func (c *completed) number(record []string, column int) (float64, error) {
	x, err := c.reader.Number(record, column)
	switch {
	case math.IsNaN(x):
		err = c.reader.Fault("gaps were left, first in the column %s. Every gap must be filled, even where a class "+
			"has no value", input.Quote(c.reader.Header[column]))
	case math.IsInf(x, 0):
		err = c.reader.Fault("the column %s has %v, which is not finite", input.Quote(c.reader.Header[column]), x)
	}
	return x, err
}

// classNamed is a printed label's class, or −1. R and pandas may respell a label, as TRUE for true or 1.0 for 1.
func (c *completed) classNamed(printed string) int {
	if class := slices.Index(c.Labels[:], printed); class >= 0 {
		return class
	}
	return slices.IndexFunc(c.Labels[:], func(label string) bool {
		x, errX := strconv.ParseFloat(label, 64)
		y, errY := strconv.ParseFloat(printed, 64)
		return strings.EqualFold(label, printed) || errX == nil && errY == nil && x == y
	})
}

// sortRows makes sure that each row of c.filled is in its true class. If a command reordered the rows and they kept the
// classes of their old places, the labels would in effect be shuffled, and any imputer would look sound. So it regroups
// the rows by the printed target if it can. Failing that, the observed values must show that no row moved.
func (c *completed) sortRows() (altered bool, err error) {
	inOrder := slices.EqualFunc(c.Features.Columns[c.first:], c.filled, keepsOrder)
	sameLabels := len(c.byClass[0]) == c.Features.Size1 && len(c.byClass[1]) == c.rows-c.Features.Size1
	switch {
	case sameLabels && (c.named || inOrder):
		order, printed := slices.Concat(c.byClass[:]...), make([]float64, c.rows)
		for _, values := range c.filled {
			copy(printed, values)
			for to, from := range order {
				values[to] = printed[from]
			}
		}
		return !inOrder && slices.IsSorted(order), nil
	case inOrder:
		return false, nil
	}
	return false, input.Errorf("the observed values did not come back in their rows. If the command sorts the rows, "+
		"or changes those values, it must print the columns' names, and the target %s as it was given",
		input.Quote(c.Target))
}

// keepsOrder reports whether the values that were sent came back in their places, if rounded or on another scale.
func keepsOrder(sent, printed []float64) bool {
	var rows []int
	for row, x := range sent {
		if !math.IsNaN(x) {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(sent[a], sent[b]) })
	for i := 1; i < len(rows); i++ {
		slack := 1e-6 * math.Abs(printed[rows[len(rows)-1]]-printed[rows[0]]) // For sums in single precision.
		if printed[rows[i]] < printed[rows[i-1]]-slack {
			return false
		}
	}
	return true
}
