package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Tradeoff sets what each of some options costs, going up, against what it gains, going across. So the best corner is
// at the bottom right. Costs are never negative, and have a square-root scale. Write it with field names.
type Tradeoff struct {
	XLabel, YLabel string
	Panels         []TradeoffPanel
	// The legend's names for the limit, the zone above it, hollow markers and rings. An empty one gets no entry.
	Limit, Zone, Hollow, Ring string

	_ struct{}
}

// TradeoffPanel is one set of axes of a [Tradeoff]. Write it with field names.
type TradeoffPanel struct {
	Title   string
	Limit   float64 // The greatest cost that is allowed. The zone above it is shaded.
	Options []Option

	_ struct{}
}

// Option is a point of a [Tradeoff], with an interval in each direction. Write it with field names.
type Option struct {
	Name                    string // Written near the point, if there is room.
	Gain, GainLow, GainHigh float64
	Cost, CostLow, CostHigh float64
	Look                    Look
	ColorLabel, ShapeLabel  string // What its colour and its marker stand for. The legend has each label once.
	Hollow, Ringed          bool

	_ struct{}
}

const ringRadius = 6

func ring(c draw.Canvas, at vg.Point, radius float64) {
	var outline vg.Path
	marker{32, 0, 1, 1}.outline(&outline, at, radius)
	c.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.9})
	c.Stroke(outline)
}

func (t Tradeoff) legend() []legendEntry {
	var swatches, shapes []legendEntry
	for _, panel := range t.Panels {
		for _, o := range panel.Options {
			swatches = addOnce(swatches, swatch(o.ColorLabel, o.Look.color()))
			shapes = addOnce(shapes, Look{Color: softInk, Marker: o.Look.Marker}.sample(o.ShapeLabel))
		}
	}
	newLine := []legendEntry{{label: lineBreak}}
	entries := slices.Concat(swatches, newLine, shapes, newLine)
	entries = append(entries, Marks{Reference: t.Limit, Hollow: t.Hollow}.legend()...)
	ringed := legendEntry{t.Ring, func(c draw.Canvas) { ring(c, c.Center(), 4) }}
	return append(entries, swatch(t.Zone, faultColor), ringed)
}

func (t Tradeoff) layOut(g *grid) {
	const leastPanelWidth = 140
	g.yLabel, g.legend = t.YLabel, t.legend()
	var gains, costs []float64
	for _, panel := range t.Panels {
		g.titles, costs = append(g.titles, panel.Title), append(costs, 2*panel.Limit)
		for _, o := range panel.Options {
			low, high := interval(o.GainLow, o.GainHigh)
			gains, costs = append(gains, o.Gain, low, high), append(costs, o.Cost, o.CostHigh)
		}
	}
	costs = slices.DeleteFunc(costs, func(cost float64) bool { return !finite(cost) || cost <= 0 })
	if len(costs) == 0 {
		costs = []float64{1}
	}
	g.share((&axis{scale: squareRoot}).cover(0, slices.Max(costs), 0.05))
	g.setPanelHeight(150)
	wanted := 0
	if len(t.Panels) == 4 {
		wanted = 2
	}
	g.fitColumns(wanted, leastPanelWidth)
	g.setPanelHeight(min(max(0.7*g.panelWidth(), 135), 250))
	g.setX(newAxis(gains, 0), t.XLabel)
	g.content = func(index int, p panel) { t.Panels[index].draw(p) }
}

func (t TradeoffPanel) draw(p panel) {
	names := newNamer(p)
	if finite(t.Limit) {
		left := vg.Point{X: p.Min.X, Y: p.point(0, t.Limit).Y}
		fill(p.Canvas, faultColor, vg.Rectangle{Min: left, Max: p.Max})
		if p.y.holds(t.Limit) { // Otherwise it would be drawn at the axis's end, which is another value.
			names.stroke(draw.LineStyle{Color: softInk, Width: 0.9}, []vg.Point{left, {X: p.Max.X, Y: left.Y}})
		}
	}
	var standingOut, others []Option
	for _, o := range t.Options {
		switch {
		case !p.shows(Dot{X: o.Gain, Y: o.Cost}):
		case o.Ringed || o.Look.Bold:
			standingOut = append(standingOut, o)
		default:
			others = append(others, o)
		}
	}
	shown := slices.Concat(standingOut, others) // The first ends on top, and gets the best place for its name.
	for _, o := range shown {
		names.avoid(p.point(o.Gain, o.Cost))
		bar := Look{Color: o.Look.color()}.line(0.6)
		if o.GainLow < o.GainHigh {
			names.stroke(bar, p.span(o.GainLow, o.Cost, o.GainHigh, o.Cost))
		}
		if o.CostLow < o.CostHigh {
			names.stroke(bar, p.span(o.Gain, o.CostLow, o.Gain, o.CostHigh))
		}
	}
	for _, o := range slices.Backward(shown) {
		o.Look.mark(p.Canvas, p.point(o.Gain, o.Cost), o.Hollow)
		if o.Ringed {
			ring(p.Canvas, p.point(o.Gain, o.Cost), ringRadius)
		}
	}
	names.writeInCorner("best corner")
	for _, o := range shown {
		radius := vg.Length(o.Look.radius()) + 1
		if o.Ringed {
			radius = ringRadius
		}
		names.write(o.Name, p.point(o.Gain, o.Cost), radius)
	}
}
