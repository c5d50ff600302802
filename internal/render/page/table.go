package page

import (
	"math"
	"regexp"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// tableView is a table, with the widths that its columns need. Where the screen or the paper is narrower than all of
// them together, the page shows each row as a card. So no column is ever cut off, and no text has to shrink.
type tableView struct {
	table.Grid
	Links  []string
	Widths []float64 // Of each column, in ems.
	Width  int       // Of the table, with the gaps between its columns.
}

// newTableView shows the first rows of a grid, and has room for any of them.
func newTableView(grid table.Grid, links []string, rows int) tableView {
	const columnGap, bold = 0.8, 1.15 // The gap is in ems, as in page.css.
	view := tableView{Grid: table.Grid{Header: grid.Header, Rows: grid.Rows[:min(len(grid.Rows), rows)]}, Links: links}
	total := 0.0
	for column, name := range grid.Header {
		width := bold * leastWidth(name)
		for _, row := range grid.Rows {
			width = max(width, leastWidth(row[column]))
		}
		view.Widths, total = append(view.Widths, math.Ceil(10*width)/10), total+width+columnGap
	}
	view.Width = int(math.Ceil(total))
	return view
}

// leastWidth estimates, in ems, the least room in which a cell reads well. A number stays on one line. Other text wraps
// between its words, and within a word that is very long.
func leastWidth(cell string) float64 {
	const widestWord, mostLines = 10, 4
	if measured.MatchString(cell) {
		return ems(cell)
	}
	width := ems(cell) / mostLines
	for word := range strings.FieldsSeq(cell) {
		width = max(width, ems(word))
	}
	return min(width, widestWord)
}

// ems is about the width of a text in DejaVu Sans, the widest font that a reader is likely to get.
func ems(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,-()fijlrt", r):
			width += 0.36
		case strings.ContainsRune("±+−=%mw", r):
			width += 0.9
		default:
			width += 0.64
		}
	}
	return width
}

// tones gives the CSS class that colours a verdict, in a cell such as "liberal" or "liberal: 0.12".
var tones = map[string]string{
	"calibrated": "good", "controlled": "good", "holds": "good", "safe": "good",
	"liberal": "bad", "fails": "bad", "unsafe": "bad",
	"conservative": "low",
}

// measured matches a number, alone or with its MCSE or its percentage.
var measured = regexp.MustCompile(`^[-−+]?\d[\d.,e+%-]*( ± \S+| \(\S+%\))?$`)

// class is a cell's CSS class.
func class(cell string) string {
	if measured.MatchString(cell) {
		return "number"
	}
	word, _, _ := strings.Cut(cell, ": ")
	return tones[word]
}
