package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	panelGap   = vg.Length(10)
	tickLength = vg.Length(3)
	tickRoom   = tickLength + 2 // From a panel's edge to its tick labels.
	rightRoom  = vg.Length(3)   // For the half of a last tick label that passes the panel.
)

// grid lays out panels in rows. They share the x axis, and only the lowest ones label it.
// A chart sets the vertical parts first, since they decide how much width is left for the panels.
type grid struct {
	// These are set before a chart lays itself out.
	width       vg.Length
	looks       looks
	rowHeadings []string

	titles         []string
	columns        int
	panelHeight    vg.Length
	x              *axis
	y              []*axis // One for each panel. Those that are the same are labelled once in a row.
	xLabel, yLabel string
	sideways       bool // The values run across, and what they belong to goes down.
	legend         []legendEntry
	content        func(index int, p panel)
}

// panel is a place to draw, with its axes.
type panel struct {
	draw.Canvas
	x, y     *axis
	sideways bool
	looks    looks
}

func (p panel) point(x, y float64) vg.Point {
	return vg.Point{X: p.x.place(x, p.Min.X, p.Max.X), Y: p.y.place(y, p.Min.Y, p.Max.Y)}
}

// at is the place of a value at a position, such as a category, whichever way the panel is turned.
func (p panel) at(position, value float64) vg.Point {
	if p.sideways {
		return p.point(value, position)
	}
	return p.point(position, value)
}

// unclamped is [panel.at] for a line that will be clipped, whose points may lie outside the panel.
func (p panel) unclamped(position, value float64) vg.Point {
	if p.sideways {
		position, value = value, position
	}
	return p.Min.Add(vg.Point{X: p.Size().X * p.x.share(position), Y: p.Size().Y * p.y.share(value)})
}

// mark draws the marker of a value. If the value is beyond the limits of its axis, an arrowhead points to it.
func (p panel) mark(look Look, value float64, at vg.Point, hollow bool) {
	values, outward := p.y, vg.Point{Y: 1}
	if p.sideways {
		values, outward = p.x, vg.Point{X: 1}
	}
	if values.holds(value) {
		look.mark(p.Canvas, at, hollow)
		return
	}
	if values.share(value) < 0 {
		outward = outward.Scale(-1)
	}
	base, aside := at.Sub(outward.Scale(5)), vg.Point{X: outward.Y, Y: outward.X}.Scale(3)
	p.StrokeLines(look.line(1), []vg.Point{base.Add(aside), at, base.Sub(aside)})
}

// drawTarget draws a target's band and its reference line, between two positions.
func (p panel) drawTarget(t Target, from, to float64) {
	if t.Low < t.High {
		fill(p.Canvas, bandColor, vg.Rectangle{Min: p.at(from, t.Low), Max: p.at(to, t.High)})
	}
	if finite(t.Reference) {
		p.StrokeLines(referenceLine, []vg.Point{p.at(from, t.Reference), p.at(to, t.Reference)})
	}
}

// rule draws a faint line at each tick of the y axis.
func (p panel) rule() {
	for _, tick := range p.y.ticks {
		y := p.point(0, tick.value).Y
		p.StrokeLine2(draw.LineStyle{Color: gridInk, Width: 0.5}, p.Min.X, y, p.Max.X, y)
	}
}

// share gives every panel the same y axis.
func (g *grid) share(y *axis) { g.y = slices.Repeat([]*axis{y}, len(g.titles)) }

// setPanelHeight also chooses the ticks of the y axes, which depend on it.
func (g *grid) setPanelHeight(height vg.Length) {
	g.panelHeight = height
	for _, y := range g.y {
		y.tickUp(height)
	}
}

// setX gives the grid a numeric x axis. Its ticks depend on the panels' width, so the columns must be settled.
func (g *grid) setX(x *axis, label string) { g.x, g.xLabel = x.tickAcross(g.panelWidth()), label }

// fitColumns sets how many panels stand in a row, such that each is at least least wide. It takes wanted if that
// fits, or else a divisor of it. Otherwise it spreads the panels evenly over rows of three at most.
func (g *grid) fitColumns(wanted int, least vg.Length) {
	fit := max(int((g.width-g.left()-rightRoom+g.gap())/(least+g.gap())), 1)
	switch {
	case wanted > 0 && wanted <= fit:
		g.columns = wanted
	case wanted > 0 && wanted%fit == 0:
		g.columns = fit
	default:
		rows := max(ceilDiv(len(g.titles), min(fit, 3)), 1)
		g.columns = max(ceilDiv(len(g.titles), rows), 1)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (g *grid) rows() int { return max(ceilDiv(len(g.titles), max(g.columns, 1)), 1) }

// scales lists the y axes, without the repeats that come from neighbours sharing one.
func (g *grid) scales() []*axis { return slices.Compact(slices.Clone(g.y)) }

// gutter is the room for the labels of the y axis.
func (g *grid) gutter() (width vg.Length) {
	for _, y := range g.scales() {
		width = max(width, y.widestLabel())
	}
	return width + tickRoom
}

// gap is the space between two panels of a row.
func (g *grid) gap() vg.Length {
	if len(g.scales()) <= 1 {
		return panelGap
	}
	return panelGap/2 + g.gutter()
}

// yTitle is wrapped to the least height that the panels can have, which doesn't depend on their titles.
func (g *grid) yTitle() block {
	return wrap(g.yLabel+scaleNote(g.y...), upright(centred(labelStyle())), vg.Length(g.rows())*g.panelHeight)
}

func (g *grid) xTitle() block {
	return wrap(g.xLabel+scaleNote(g.x), centred(labelStyle()), g.width-g.yTitle().height())
}

func (g *grid) left() vg.Length { return spaced(g.yTitle().height()) + g.gutter() }

func (g *grid) panelWidth() vg.Length {
	return (g.width-g.left()-rightRoom+g.gap())/vg.Length(g.columns) - g.gap()
}

// headings are the panels' titles, and the height that each row gives them.
func (g *grid) headings() (titles []block, height vg.Length) {
	width := g.panelWidth()
	if len(g.y) > 0 && g.y[0].table != nil { // The headings of a table of row names stand level with the titles.
		height = lineHeight(tickStyle())
	}
	for _, title := range g.titles {
		titles = append(titles, wrap(title, centred(labelStyle()), width))
		height = max(height, titles[len(titles)-1].height())
	}
	return titles, height + 4
}

// rowGap is the space between two rows. It needs no room for x labels: an upper panel has them only where the last
// row is short, and no panel stands under it.
const rowGap = vg.Length(6)

func (g *grid) height() vg.Length {
	_, heading := g.headings()
	rows := vg.Length(g.rows())
	return rows*(heading+g.panelHeight) + (rows-1)*rowGap + tickRoom + g.x.depth() + g.xTitle().height() + 1
}

// panel places one panel in the grid's canvas. heading is the height that each row gives its titles.
func (g *grid) panel(c draw.Canvas, index int, heading vg.Length) panel {
	left := c.Min.X + g.left() + vg.Length(index%g.columns)*(g.panelWidth()+g.gap())
	top := c.Max.Y - heading - vg.Length(index/g.columns)*(heading+g.panelHeight+rowGap)
	return panel{within(c, left, top-g.panelHeight, left+g.panelWidth(), top), g.x, g.y[index], g.sideways, g.looks}
}

// draw draws the frame of each panel, and calls content to fill it.
func (g *grid) draw(c draw.Canvas) {
	titles, heading := g.headings()
	for i, title := range titles {
		p := g.panel(c, i, heading)
		title.draw(c, vg.Point{X: p.Center().X, Y: p.Max.Y + 2 + title.height()/2})
		g.content(i, p)
		c.SetLineStyle(referenceLine)
		c.Stroke(p.Path())
		p.drawXTicks(i+g.columns >= len(titles))
		p.drawYTicks(i%g.columns == 0 || g.y[i] != g.y[i-1])
	}
	xTitle, yTitle := g.xTitle(), g.yTitle()
	middle := min((c.Min.X+g.left()+c.Max.X)/2, c.Max.X-xTitle.width()/2)
	xTitle.draw(c, vg.Point{X: middle, Y: c.Min.Y + xTitle.height()/2})
	bottom := c.Min.Y + xTitle.height() + g.x.depth() + tickRoom
	yTitle.draw(c, vg.Point{X: c.Min.X + yTitle.height()/2, Y: (bottom + c.Max.Y - heading) / 2})
}

func (p panel) drawXTicks(labelled bool) {
	for _, tick := range p.x.ticks {
		x := p.point(tick.value, 0).X
		p.StrokeLine2(referenceLine, x, p.Min.Y, x, p.Min.Y-tickLength)
		at := vg.Point{X: x, Y: p.Min.Y - tickRoom}
		if tick.label.style.Rotation == 0 {
			at.Y -= tickStyle().Font.Size / 2
		}
		if labelled {
			tick.label.draw(p.Canvas, at)
		}
	}
}

func (p panel) drawYTicks(labelled bool) {
	if labelled && p.y.table != nil {
		p.y.table.draw(p)
		labelled = false
	}
	for _, tick := range p.y.ticks {
		y := p.point(0, tick.value).Y
		p.StrokeLine2(referenceLine, p.Min.X, y, p.Min.X-tickLength, y)
		if labelled {
			tick.label.draw(p.Canvas, vg.Point{X: p.Min.X - tickRoom, Y: y})
		}
	}
}

// note says in a panel why something is not drawn there, if the words fit.
func (p panel) note(words string, at vg.Point) {
	style := centred(textStyle(smallestText, softInk))
	if style.Width(words) < p.Size().X {
		p.FillText(style, at, words)
	}
}
