package figures

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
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

// labels words the rows that cover some positions. An axis with a single bin is named only in the note, for the
// caption. So are the keys' names, if they would make a label too long.
func (b binning) labels(rows []view.Position) (labels []string, note string) {
	const longest = 48
	var names, whole []string
	for _, bins := range b {
		if bins.Len() > 1 {
			names = append(names, scenario.Names(bins.Keys())...)
		} else {
			whole = append(whole, bins.Name())
		}
	}
	if len(whole) > 0 {
		note = "Each row covers every value of " + table.List(whole) + "."
	}
	labels = b.word(rows, view.Bins.Describe)
	if slices.ContainsFunc(labels, func(label string) bool { return utf8.RuneCountInString(label) > longest }) {
		return b.word(rows, view.Bins.Values), note + " A row's label gives " + table.List(names) + "."
	}
	return labels, note
}

func (b binning) word(rows []view.Position, describe func(view.Bins, int) string) (labels []string) {
	for _, p := range rows {
		var parts []string
		for _, bins := range b {
			if bins.Len() > 1 {
				parts = append(parts, describe(bins, bins.Of(p)))
			}
		}
		labels = append(labels, strings.Join(parts, ", "))
	}
	return labels
}
