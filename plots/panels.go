package plots

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	panelGap   = vg.Length(10)
	tickLength = vg.Length(3)
)

// grid lays out panels that share their axes. Only the outer panels get tick labels.
type grid struct {
	titles         []string
	columns        int
	panelHeight    vg.Length
	x, y           axis
	xLabel, yLabel string
}

func (g *grid) rows() int { return (len(g.titles) + g.columns - 1) / g.columns }

func (g *grid) left() vg.Length {
	width := min(g.y.widestLabel(), textWidth*0.6) + tickLength + 3
	if g.yLabel != "" {
		width += lineHeight + 4
	}
	return width
}

func (g *grid) panelWidth() vg.Length {
	return (textWidth-g.left()-4+panelGap)/vg.Length(g.columns) - panelGap
}

func (g *grid) titleLines(panel int) []string {
	return wrap(g.titles[panel], labelStyle(), g.panelWidth())
}

func (g *grid) heading() vg.Length {
	lines := 0
	for i := range g.titles {
		lines = max(lines, len(g.titleLines(i)))
	}
	return vg.Length(lines)*lineHeight + 3
}

// slanted reports whether the x labels would collide if they lay flat.
func (g *grid) slanted() bool {
	for i := 1; i < len(g.x.ticks); i++ {
		before, after := g.x.ticks[i-1], g.x.ticks[i]
		room := g.x.place(after.Value, 0, g.panelWidth()) - g.x.place(before.Value, 0, g.panelWidth())
		if (tickStyle().Width(before.Label)+tickStyle().Width(after.Label))/2+3 > room {
			return true
		}
	}
	return false
}

func (g *grid) tickRoom() vg.Length {
	if g.slanted() {
		return g.x.widestLabel()*0.72 + lineHeight
	}
	return lineHeight + tickLength
}

func (g *grid) height() vg.Length {
	rows := vg.Length(g.rows())
	return rows*(g.heading()+g.panelHeight) + (rows-1)*panelGap/2 + g.tickRoom() + lineHeight + 2
}

func (g *grid) point(c draw.Canvas, x, y float64) vg.Point {
	return vg.Point{X: g.x.place(x, c.Min.X, c.Max.X), Y: g.y.place(y, c.Min.Y, c.Max.Y)}
}

// draw draws the frame of each panel, and calls content to fill it.
func (g *grid) draw(c draw.Canvas, content func(panel int, c draw.Canvas)) {
	left, width, heading, slanted := c.Min.X+g.left(), g.panelWidth(), g.heading(), g.slanted()
	for i := range g.titles {
		x := left + vg.Length(i%g.columns)*(width+panelGap)
		top := c.Max.Y - heading - vg.Length(i/g.columns)*(heading+g.panelHeight+panelGap/2)
		panel := within(c, x, top-g.panelHeight, x+width, top)
		lines := g.titleLines(i)
		for j, line := range lines {
			c.FillText(aligned(labelStyle(), text.XCenter), vg.Point{X: x + width/2, Y: top + lineHeight*(vg.Length(len(lines)-j)-0.4)}, line)
		}
		content(i, panel)
		c.SetLineStyle(referenceLine)
		c.Stroke(panel.Path())
		g.drawXTicks(panel, i+g.columns >= len(g.titles), slanted)
		g.drawYTicks(panel, i%g.columns == 0)
	}
	c.FillText(aligned(labelStyle(), text.XCenter), vg.Point{X: (left + c.Max.X) / 2, Y: c.Min.Y + lineHeight/2}, clean(g.xLabel))
	upright := aligned(labelStyle(), text.XCenter)
	upright.Rotation = math.Pi / 2
	c.FillText(upright, vg.Point{X: c.Min.X + lineHeight/2, Y: (c.Min.Y + g.tickRoom() + lineHeight + c.Max.Y - heading) / 2}, clean(g.yLabel))
}

func (g *grid) drawXTicks(c draw.Canvas, labelled, slanted bool) {
	style := aligned(tickStyle(), text.XCenter)
	if slanted {
		style.XAlign, style.Rotation = text.XRight, math.Pi/4
	}
	for _, tick := range g.x.ticks {
		x := g.x.place(tick.Value, c.Min.X, c.Max.X)
		c.StrokeLine2(referenceLine, x, c.Min.Y, x, c.Min.Y-tickLength)
		if labelled {
			c.FillText(style, vg.Point{X: x, Y: c.Min.Y - tickLength - 5}, tick.Label)
		}
	}
}

func (g *grid) drawYTicks(c draw.Canvas, labelled bool) {
	for _, tick := range g.y.ticks {
		y := g.y.place(tick.Value, c.Min.Y, c.Max.Y)
		c.StrokeLine2(referenceLine, c.Min.X, y, c.Min.X-tickLength, y)
		if labelled {
			c.FillText(aligned(tickStyle(), text.XRight), vg.Point{X: c.Min.X - tickLength - 2, Y: y}, tick.Label)
		}
	}
}

// drawRules draws a faint line at each y tick.
func (g *grid) drawRules(c draw.Canvas) {
	for _, tick := range g.y.ticks {
		y := g.y.place(tick.Value, c.Min.Y, c.Max.Y)
		c.StrokeLine2(draw.LineStyle{Color: gridInk, Width: 0.5}, c.Min.X, y, c.Max.X, y)
	}
}

// balancedColumns spreads panels over as few rows as a limit on columns allows.
func balancedColumns(panels, most int) int {
	rows := max((panels+most-1)/most, 1)
	return max((panels+rows-1)/rows, 1)
}
