// Package bridge gives a whole table to a user's command, and reads what it prints.
//
// The command reads CSV: the class first, a row for each sample, and gaps as NA. It prints either the table completed,
// which makes it an imputer, or the columns feature and p, which makes it a whole pipeline. [Table] writes and reads
// those forms. [Command] runs the program, and turns its reply into pipelines that are scored as any others are.
package bridge

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/table"
)

// Classes say how a table's classes are written.
type Classes struct {
	Target string // The name of the first column.
	Labels [2]string
}

// Numbered are the classes of a simulated table.
var Numbered = Classes{"class", [2]string{"1", "2"}}

// Table is a table as a command sees it.
type Table struct {
	Classes
	Features *estimator.FeatureTable
	// Places gives, for each row that is written, its place in the columns. Nil writes them as they are held.
	Places []int
}

func (t Table) place(row int) int {
	if t.Places == nil {
		return row
	}
	return t.Places[row]
}

// Write writes the table, with every digit of its numbers.
func (t Table) Write(w io.Writer) error {
	if _, err := io.WriteString(w, Line(slices.Concat([]string{t.Target}, t.Features.Names)...)+"\n"); err != nil {
		return err
	}
	labels := [2]string{Line(t.Labels[0]), Line(t.Labels[1])}
	var line []byte
	for row := range t.Features.Rows() {
		place := t.place(row)
		line = append(line[:0], labels[min(place/t.Features.Size1, 1)]...)
		for _, values := range t.Features.Columns {
			line = table.AppendFull(append(line, ','), values[place])
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// Line joins fields as a line of CSV, with no line break.
func Line(fields ...string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // A strings.Builder can't fail.
	return strings.TrimSuffix(line.String(), "\n")
}

// places finds names in a list. Where a name is there twice, each asking gets the next.
type places map[string][]int

func placesOf(names []string) places {
	p := make(places, len(names))
	for i, name := range names {
		p[name] = append(p[name], i)
	}
	return p
}

// take gives the next place of a name, or −1.
func (p places) take(name string) int {
	left := p[name]
	if len(left) == 0 {
		return -1
	}
	p[name] = left[1:]
	return left[0]
}
