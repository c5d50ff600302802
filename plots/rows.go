package plots

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// rowAxis lists every name from the top down, and also gives the least height of a row. Under headings, the names'
// parts are set as a table if that leaves the panels room. Otherwise each name is wrapped to half of chartWidth.
func rowAxis(names, headings []string, chartWidth vg.Length) (a *axis, rowHeight vg.Length) {
	const mostForTable = 0.62 // Of the chart's width.
	a = &axis{low: float64(max(len(names), 1)) - 0.5, high: -0.5}
	if table := newRowTable(names, headings); len(headings) > 0 && table.width <= mostForTable*chartWidth {
		a.table = table
	}
	rowHeight = lineHeight(tickStyle())
	for i, name := range names {
		label := wrap(underHeadings(name, headings), aligned(tickStyle(), text.XRight), chartWidth/2)
		a.ticks = append(a.ticks, tick{float64(i), label})
		if len(label.lines) > 1 && a.table == nil {
			rowHeight = max(rowHeight, label.height()+3)
		}
	}
	return a, rowHeight
}

// underHeadings writes out a name that has a part for each heading, as in "n = 20, r = 0.8".
func underHeadings(name string, headings []string) string {
	parts := strings.Split(name, "\t")
	for i := range min(len(parts), len(headings)) {
		if headings[i] != "" {
			parts[i] = headings[i] + " = " + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

// rowTable sets the names of rows in columns, so that each row takes one short line.
type rowTable struct {
	headings []string
	cells    [][]string  // By row.
	lefts    []vg.Length // Of each column, from the table's left.
	width    vg.Length
}

func newRowTable(names, headings []string) *rowTable {
	const columnGap = 6
	t := &rowTable{headings: headings, width: -columnGap}
	for _, name := range names {
		t.cells = append(t.cells, append(strings.Split(name, "\t"), make([]string, len(headings))...)[:len(headings)])
	}
	for column, heading := range headings {
		widest := tickStyle().Width(clean(heading))
		for _, row := range t.cells {
			widest = max(widest, tickStyle().Width(clean(row[column])))
		}
		t.lefts, t.width = append(t.lefts, t.width+columnGap), t.width+columnGap+widest
	}
	return t
}

// draw writes the table to the left of a panel. It leaves out the leading cells that a row shares with the one above.
func (t *rowTable) draw(p panel) {
	left := p.Min.X - tickRoom - t.width
	for column, heading := range t.headings {
		at := vg.Point{X: left + t.lefts[column], Y: p.Max.Y + lineHeight(tickStyle())/2}
		p.FillText(captionStyle(), at, clean(heading))
	}
	var above []string
	for _, tick := range p.y.ticks {
		row := t.cells[int(tick.value)]
		for column, cell := range row {
			if above == nil || column == len(row)-1 || !slices.Equal(row[:column+1], above[:column+1]) {
				p.FillText(tickStyle(), vg.Point{X: left + t.lefts[column], Y: p.point(0, tick.value).Y}, clean(cell))
			}
		}
		above = row
	}
}
