package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// HeatMap shows a grid of tiles in each panel.
type HeatMap struct {
	XLabel        string
	Columns, Rows []string
	Panels        []HeatPanel
	Shades        map[Shade]string // What each shade means, for the legend.
}

// HeatPanel holds its tiles row by row.
type HeatPanel struct {
	Title string
	Tiles []Tile
}

// Tile is one shaded box. Its text is drawn where there is room for that of all tiles, and else its sign,
// if there is room for that.
type Tile struct {
	Shade      Shade
	Text, Sign string
}

// Shade is a step of a scale.
type Shade uint8

// The steps of a diverging scale. The zero Shade is off the scale.
const (
	Blank Shade = iota
	FarBelow
	Below
	Middle
	Above
	FarAbove
)

// The steps of a second scale, from light to dark, for values that have no middle.
const (
	Lowest Shade = FarAbove + 1 + iota
	Low
	Medium
	High
	Highest
)

var shadeColors = [...]color.Color{
	rgb(0xc8c8c8), rgb(0x67a9cf), rgb(0xd1e5f0), rgb(0xfafafa), rgb(0xfddbc7), rgb(0xef8a62),
	rgb(0xf3e8f5), rgb(0xe3cbe9), rgb(0xd1addb), rgb(0xbd8fcc), rgb(0xa973bd),
}

// mostLabelledRows keeps a map of very many rows to about a page. Past it, only some rows are named.
const mostLabelledRows = 64

func (h HeatMap) layOut(g *grid) {
	g.xLabel, g.legend = h.XLabel, h.legend()
	for _, panel := range h.Panels {
		g.titles = append(g.titles, panel.Title)
	}
	rows, rowHeight := rowAxis(h.Rows, g.rowHeadings, g.width)
	stride := max(ceilDiv(len(h.Rows), mostLabelledRows), 1)
	rows.ticks = slices.DeleteFunc(rows.ticks, func(t tick) bool { return int(t.value)%stride != stride/2 })
	g.share(rows)
	g.panelHeight = max(rowHeight, 11) * vg.Length(max(len(h.Rows), 2)) / vg.Length(stride)

	// Panels stack so that their tiles have room for text, unless that makes the figure longer than a page.
	const pageHeight, leastTileWidth, leastPanelWidth = 9 * vg.Inch, 10, 60
	columns := vg.Length(max(len(h.Columns), 1))
	forText := h.widest(func(t Tile) string { return t.Text })
	forSigns := h.widest(func(t Tile) string { return t.Sign })
	g.fitColumns(0, max(columns*forText, leastPanelWidth))
	if vg.Length(g.rows())*g.panelHeight > pageHeight || g.panelWidth() < columns*forText {
		g.fitColumns(0, max(columns*leastTileWidth, leastPanelWidth))
	}
	g.x = columnAxis(h.Columns, g.panelWidth())

	label := func(Tile) string { return "" }
	switch tileWidth := g.panelWidth() / columns; {
	case stride > 1: // The rows are too thin for any text.
	case tileWidth >= forText:
		label = func(t Tile) string { return t.Text }
	case tileWidth >= forSigns:
		label = func(t Tile) string { return t.Sign }
	}
	g.content = func(index int, p panel) { h.drawTiles(p, h.Panels[index].Tiles, label) }
}

// widest is the width that a tile needs for the widest of some labels.
func (h HeatMap) widest(label func(Tile) string) (width vg.Length) {
	for _, panel := range h.Panels {
		for _, tile := range panel.Tiles {
			width = max(width, textStyle(smallestText, ink).Width(clean(label(tile))))
		}
	}
	return width + 2
}

func (h HeatMap) drawTiles(p panel, tiles []Tile, label func(Tile) string) {
	tiles = tiles[:min(len(tiles), len(h.Columns)*len(h.Rows))]
	place := func(i int) (column, row float64) { return float64(i % len(h.Columns)), float64(i / len(h.Columns)) }
	// One path for each shade leaves no seams between its tiles.
	var areas [len(shadeColors)]vg.Path
	for i, tile := range tiles {
		column, row := place(i)
		box := vg.Rectangle{Min: p.point(column-0.5, row+0.5), Max: p.point(column+0.5, row-0.5)}
		shade := min(tile.Shade, Highest)
		areas[shade] = append(areas[shade], box.Path()...)
	}
	for shade, area := range areas {
		if len(area) > 0 {
			p.SetColor(shadeColors[shade])
			p.Fill(area)
		}
	}
	for i, tile := range tiles {
		p.FillText(centred(textStyle(smallestText, ink)), p.point(place(i)), clean(label(tile)))
	}
}

func (h HeatMap) legend() (entries []legendEntry) {
	for _, shade := range []Shade{FarBelow, Below, Middle, Above, FarAbove, Lowest, Low, Medium, High, Highest, Blank} {
		entries = append(entries, legendEntry{h.Shades[shade], func(c draw.Canvas) {
			fill(c, shadeColors[shade], c.Rectangle)
			c.SetLineStyle(referenceLine)
			c.Stroke(c.Path())
		}})
	}
	return entries
}
