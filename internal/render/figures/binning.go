package figures

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/view"
)

// binning gathers the combinations of some axes into the rows of a chart.
// A row takes one bin of each axis, such as "n = 20 to 50, pooled", so its label is true of every cell in it.
type binning []view.Bins

// newBinning has a row for each combination.
func (r run) newBinning(axes []int) (b binning) {
	for _, axis := range axes {
		b = append(b, r.Bins(axis, r.Axes[axis].Len()))
	}
	return b
}

func (b binning) len() int {
	rows := 1
	for _, bins := range b {
		rows *= bins.Len()
	}
	return rows
}

// coarsen widens the bins, on the axes that tell least first, until there are no more than most rows.
func (r run) coarsen(b binning, most int) {
	for _, axis := range r.leastTelling() {
		if i := slices.IndexFunc(b, func(bins view.Bins) bool { return bins.Axis == axis }); i >= 0 && b.len() > most {
			b[i] = r.Bins(axis, max(b[i].Len()*most/b.len(), 1))
		}
	}
}

// row is the row that covers a position. The last axis runs fastest.
func (b binning) row(p view.Position) (row int) {
	for _, bins := range b {
		row = row*bins.Len() + bins.Of(p)
	}
	return row
}

// labels words the rows that cover some positions, with a part for each key, and gives those parts' headings.
// An axis with a single bin is named only in the note, for the caption.
func (b binning) labels(rows []view.Position) (labels, headings []string, note string) {
	var whole []string
	parts := make([][]string, len(rows))
	for _, bins := range b {
		if bins.Len() == 1 {
			whole = append(whole, bins.Name)
			continue
		}
		for _, key := range bins.Keys {
			headings = append(headings, key.Symbol)
		}
		for i, p := range rows {
			parts[i] = append(parts[i], bins.Parts(bins.Of(p))...)
		}
	}
	for _, row := range parts {
		labels = append(labels, strings.Join(row, "\t"))
	}
	if len(whole) > 0 {
		note = "Each row covers every value of " + table.List(whole) + "."
	}
	return labels, headings, note
}
