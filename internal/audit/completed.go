package audit

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// complete has the imputer fill the gaps of some probes, and puts what it prints of them in filled.
// altered says that their observed values did not come back in their order.
func (a *Audit) complete(
	ctx context.Context, impute Imputer, seed uint64, probes, filled *estimator.FeatureTable,
) (altered bool, err error) {
	c := &completed{Audit: a, probes: probes, filled: filled}
	write := func(w io.Writer) error { return a.write(w, probes) }
	err = impute(ctx, seed, write, func(output io.Reader) error { return c.read(ctx, output) })
	return c.altered, err
}

// write gives the table as plain CSV, in the file's order of rows: the target, the features and the probes.
func (a *Audit) write(w io.Writer, probes *estimator.FeatureTable) error {
	header := slices.Concat([]string{a.Target}, a.values.Names, probes.Names)
	if _, err := io.WriteString(w, csvLine(header...)+"\n"); err != nil {
		return err
	}
	labels := [2]string{csvLine(a.Labels[0]), csvLine(a.Labels[1])}
	columns := slices.Concat(a.values.Columns, probes.Columns)
	var line []byte
	for _, place := range a.places {
		line = append(line[:0], labels[a.classAt(place)]...)
		for _, values := range columns {
			line = table.AppendFull(append(line, ','), values[place])
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (a *Audit) classAt(place int) int { return min(place/a.Sizes[0], 1) }

func csvLine(fields ...string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // A strings.Builder can't fail.
	return strings.TrimSuffix(line.String(), "\n")
}

// completed is what an imputer printed.
type completed struct {
	*Audit
	probes, filled *estimator.FeatureTable

	reader  *table.Reader
	target  int   // Its column, or −1.
	columns []int // The probes'.
	named   bool  // They were found by their names, and not by their places.

	rows int
	// byClass lists the places at which the rows that were printed with each class's label have been put.
	byClass [2][]int
	altered bool
}

// read takes in the completed table.
func (c *completed) read(ctx context.Context, output io.Reader) (err error) {
	// Looking for the header passes over what an imputer prints of its progress.
	c.reader, err = table.NewReader(ctx, "its output", output, table.Dialect{Wanted: c.probeNames, Repeats: true})
	if err != nil {
		return err
	}
	if err := c.findColumns(); err != nil {
		return err
	}
	if err := c.reader.Each(c.add); err != nil {
		return err
	}
	if c.rows < len(c.places) {
		return input.Errorf("rows were lost: it was given %s, and printed %s under its header",
			table.Plural(len(c.places), "row"), table.Grouped(c.rows))
	}
	return c.sortRows()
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
	extra := len(header) - len(c.sent) - len(c.probeNames)
	switch {
	case c.named:
	case c.columns == nil && extra >= 0 && extra <= 2: // The target and an index may come first.
		for i := range c.probeNames {
			c.columns = append(c.columns, len(header)-len(c.probeNames)+i)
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
	if c.rows > len(c.places) {
		return c.reader.Fault("has more rows than the %s that it was given; print one completed table",
			table.Grouped(len(c.places)))
	}
	for i, field := range record {
		isFeature := i != c.target && c.reader.Header[i] != "" // An index or a last delimiter has no name.
		if isFeature && table.IsGap(strings.TrimSpace(field)) {
			return c.reader.Fault("gaps were left, first in the column %s. Every gap must be filled, even where a "+
				"class has no value; --ignore leaves a feature out", input.Quote(c.reader.Header[i]))
		}
	}
	place := c.places[c.rows-1]
	for i, column := range c.columns {
		x, err := c.reader.Number(record, column)
		if err != nil {
			return err
		}
		if math.IsInf(x, 0) || math.IsNaN(x) {
			return c.reader.Fault("the column %s has %v, which is not finite", input.Quote(c.reader.Header[column]), x)
		}
		c.filled.Columns[i][place] = x
	}
	if c.target >= 0 {
		if class := c.classNamed(table.Name(record[c.target])); class >= 0 {
			c.byClass[class] = append(c.byClass[class], place)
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

// sortRows sees that each printed row is in its class. Rows that have moved would hide every fault, if they were given
// the classes of their old places. So either the observed values vouch for the order, or the printed target does.
func (c *completed) sortRows() error {
	inOrder := slices.EqualFunc(c.probes.Columns, c.filled.Columns, keepsOrder)
	sameLabels := len(c.byClass[0]) == c.Sizes[0] && len(c.byClass[1]) == c.Sizes[1]
	switch {
	case sameLabels && (c.named || inOrder):
		order := slices.Concat(c.byClass[:]...)
		c.altered = !inOrder && slices.IsSorted(order)
		for _, values := range c.filled.Columns {
			printed := slices.Clone(values)
			for to, from := range order {
				values[to] = printed[from]
			}
		}
	case !inOrder:
		return input.Errorf("the observed values did not come back in their rows. If the command sorts the rows, or "+
			"changes those values, it must print the columns' names, and the target %s as it was given",
			input.Quote(c.Target))
	}
	return nil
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
