package audit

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

// completed is what an imputer printed.
type completed struct {
	*round
	reader  *table.Reader
	target  int   // Its column, or −1.
	columns []int // The probes'.
	named   bool  // They were found by their names, and not by their places.

	rows    int
	filled  [][]float64 // Each probe's values.
	classOf []uint8     // By the printed target. It is short if that is absent or holds other labels.
}

// read takes in the completed table, and tests its probes.
func (r *round) read(ctx context.Context, output io.Reader) error {
	// Looking for the header passes over what an imputer prints of its progress.
	reader, err := table.NewReader(ctx, "its output", output, table.Dialect{Wanted: r.probeNames, Repeats: true})
	if err != nil {
		return err
	}
	c := &completed{round: r, reader: reader, filled: make([][]float64, len(r.probes))}
	if err := c.findColumns(); err != nil {
		return err
	}
	if err := reader.Each(c.add); err != nil {
		return err
	}
	if sent := len(r.ClassOf); c.rows < sent {
		return input.Errorf("rows were lost: it was given %s, and printed %s under its header",
			table.Plural(sent, "row"), table.Grouped(c.rows))
	}
	classOf, err := c.classes()
	if err != nil {
		return err
	}
	for i := range r.probes {
		r.probes[i].test(r.values[i], c.filled[i], classOf)
	}
	return nil
}

// findColumns finds the probes by name or, in a table that has lost all names as a NumPy array does, at its end.
func (c *completed) findColumns() error {
	header, indices := c.reader.Header, map[string]int{}
	for i, name := range header {
		indices[name] = i
	}
	c.target = slices.Index(header, c.Target)
	var absent []string
	for _, name := range c.probeNames {
		if index, found := indices[name]; found {
			c.columns = append(c.columns, index)
		} else {
			absent = append(absent, name)
		}
	}
	c.named = absent == nil
	extra := len(header) - len(c.sent) - len(c.probes)
	switch {
	case c.named:
	case c.columns == nil && extra >= 0 && extra <= 2: // The target and an index may come first.
		for i := range c.probes {
			c.columns = append(c.columns, len(header)-len(c.probes)+i)
		}
	default:
		return input.Errorf("columns were lost: its header, %s, has no %s. Print every feature, as CSV; if some "+
			"should be filtered out, do that before the audit",
			input.Quote(strings.Join(header, ",")), input.Quote(absent[0]))
	}
	return nil
}

func (c *completed) add(record []string) error {
	c.rows++
	if c.rows > len(c.ClassOf) {
		return c.reader.Fault("has more rows than the %s that it was given; print one completed table",
			table.Grouped(len(c.ClassOf)))
	}
	for i, field := range record {
		isFeature := i != c.target && c.reader.Header[i] != "" // An index or a last delimiter has no name.
		if isFeature && table.IsGap(strings.TrimSpace(field)) {
			return c.reader.Fault("gaps were left, first in the column %s. Every gap must be filled, even where a "+
				"class has no value; --ignore leaves a feature out", input.Quote(c.reader.Header[i]))
		}
	}
	for i, column := range c.columns {
		x, err := c.reader.Number(record, column)
		if err != nil {
			return err
		}
		if math.IsInf(x, 0) || math.IsNaN(x) {
			return c.reader.Fault("the column %s has %v, which is not finite", input.Quote(c.reader.Header[column]), x)
		}
		c.filled[i] = append(c.filled[i], x)
	}
	if c.target >= 0 {
		if class := c.classNamed(table.Name(record[c.target])); class >= 0 {
			c.classOf = append(c.classOf, uint8(class))
		}
	}
	return nil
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

// classes gives each printed row's class. Rows that have moved would hide every fault, if they were given the classes
// of their old places. So either the observed values vouch for the order, or the printed target says where each went.
func (c *completed) classes() ([]uint8, error) {
	inOrder := true
	for i := range c.probes {
		inOrder = inOrder && keepsOrder(c.values[i], c.filled[i])
	}
	sameLabels := slices.Equal(slices.Sorted(slices.Values(c.classOf)), slices.Sorted(slices.Values(c.ClassOf)))
	switch {
	case sameLabels && (c.named || inOrder):
		c.altered = !inOrder && slices.Equal(c.classOf, c.ClassOf)
		return c.classOf, nil
	case inOrder:
		return c.ClassOf, nil
	}
	return nil, input.Errorf("the observed values did not come back in their rows. If the command sorts the rows, or "+
		"changes those values, it must print the columns' names, and the target %s as it was given",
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
	slack := 1e-6 * math.Abs(printed[rows[len(rows)-1]]-printed[rows[0]]) // For sums in single precision.
	for i := 1; i < len(rows); i++ {
		if printed[rows[i]] < printed[rows[i-1]]-slack {
			return false
		}
	}
	return true
}
