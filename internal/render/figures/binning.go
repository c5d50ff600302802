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
// A row is a bin of each axis, and never a run of neighbours, so that its label is true of all that it covers.
type binning struct {
	space *view.Space
	axes  []int
	bins  []view.Bins
}

// newBinning has a row for each combination.
func (r run) newBinning(axes []int) binning {
	b := binning{space: r.Space, axes: axes}
	for _, axis := range axes {
		b.bins = append(b.bins, r.Bins(axis, r.Axes[axis].Len()))
	}
	return b
}

func (b binning) len() int {
	rows := 1
	for _, bins := range b.bins {
		rows *= bins.Len()
	}
	return rows
}

// coarsen widens the bins of the given axes in turn, until there are at most so many rows.
func (b binning) coarsen(order []int, most int) {
	for _, axis := range order {
		if i := slices.Index(b.axes, axis); i >= 0 && b.len() > most {
			b.bins[i] = b.space.Bins(axis, max(b.bins[i].Len()*most/b.len(), 1))
		}
	}
}

func (b binning) binsOf(p view.Position) []int {
	bins := make([]int, len(b.axes))
	for i, axis := range b.axes {
		bins[i] = b.bins[i].Of[p[axis]]
	}
	return bins
}

// row is the row that covers a position. The last axis runs fastest.
func (b binning) row(p view.Position) (row int) {
	for i, axis := range b.axes {
		row = row*b.bins[i].Len() + b.bins[i].Of[p[axis]]
	}
	return row
}

// rows gives each row's bins.
func (b binning) rows() [][]int {
	rows := make([][]int, b.len())
	for p := range b.space.Positions(b.axes) {
		rows[b.row(p)] = b.binsOf(p)
	}
	return rows
}

// labels words some rows. An axis with a single bin is left to the caption. So are the names of the keys,
// where they would crowd out the data.
func (b binning) labels(rows [][]int) (labels []string, note string) {
	const longest = 48
	var names, whole []string
	for i, axis := range b.axes {
		if b.bins[i].Len() > 1 {
			names = append(names, scenario.Names(b.space.Axes[axis].Keys)...)
		} else {
			whole = append(whole, view.KeyNames(b.space.Axes[axis]))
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

func (b binning) word(rows [][]int, describe func(view.Bins, int) string) (labels []string) {
	for _, row := range rows {
		var parts []string
		for i, bin := range row {
			if b.bins[i].Len() > 1 {
				parts = append(parts, describe(b.bins[i], bin))
			}
		}
		labels = append(labels, strings.Join(parts, ", "))
	}
	return labels
}
