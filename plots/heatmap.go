package plots

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// HeatMap shows a grid of tiles in each panel, shaded on a diverging scale.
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

// Tile is one shaded box. Its text is drawn where there is room for that of all tiles, and else its sign.
type Tile struct {
	Shade      Shade
	Text, Sign string
}

// Shade is a step of the diverging scale.
type Shade uint8

// The shades. The zero Shade is off the scale.
const (
	Blank Shade = iota
	FarBelow
	Below
	Middle
	Above
	FarAbove
)

var shadeColors = [...]color.Color{rgb(0xc8c8c8), rgb(0x67a9cf), rgb(0xd1e5f0), rgb(0xfafafa), rgb(0xfddbc7), rgb(0xef8a62)}

const (
	tileHeight       = vg.Length(12)
	mostLabelledRows = 48 // Over all rows of panels. Past it, tiles get thinner.
)

func (h HeatMap) grid() *grid {
	g := &grid{xLabel: h.XLabel}
	for _, panel := range h.Panels {
		g.titles = append(g.titles, panel.Title)
	}
	g.columns = balancedColumns(len(h.Panels), min(max(14/max(len(h.Columns), 1), 1), 3))
	labelled := max(mostLabelledRows/max(g.rows(), 1), 15)
	g.y, g.panelHeight = rowAxis(h.Rows, labelled), tileHeight*vg.Length(min(max(len(h.Rows), 2), labelled))
	g.x = categoryAxis(h.Columns, 15/g.columns)
	return g
}

func (h HeatMap) height() vg.Length { return h.grid().height() }

func (h HeatMap) legend() (entries []legendEntry) {
	for _, shade := range []Shade{FarBelow, Below, Middle, Above, FarAbove, Blank} {
		if label := h.Shades[shade]; label != "" {
			entries = append(entries, legendEntry{label, func(c draw.Canvas) {
				fill(c, shadeColors[shade], c.Rectangle)
				c.SetLineStyle(referenceLine)
				c.Stroke(c.Path())
			}})
		}
	}
	return entries
}

func (h HeatMap) draw(canvas draw.Canvas) {
	if len(h.Columns) == 0 || len(h.Rows) == 0 {
		return
	}
	g, style := h.grid(), aligned(textStyle(7, ink), text.XCenter)
	roomy := true
	for _, panel := range h.Panels {
		for _, tile := range panel.Tiles {
			roomy = roomy && style.Width(tile.Text)+1 < g.panelWidth()/vg.Length(len(h.Columns)) && g.panelHeight/vg.Length(len(h.Rows)) >= 8
		}
	}
	style.Font.Size = min(style.Font.Size, 1.2*g.panelHeight/vg.Length(len(h.Rows)))
	g.draw(canvas, func(index int, area draw.Canvas) {
		for i, tile := range h.Panels[index].Tiles {
			column, row := float64(i%len(h.Columns)), float64(i/len(h.Columns))
			fill(area, shadeColors[min(tile.Shade, FarAbove)], vg.Rectangle{Min: g.point(area, column-0.5, row+0.5), Max: g.point(area, column+0.5, row-0.5)})
			label := tile.Sign
			if roomy {
				label = tile.Text
			}
			area.FillText(style, g.point(area, column, row), clean(label))
		}
	})
}
