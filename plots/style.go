package plots

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	white       = rgb(0xffffff)
	ink         = rgb(0x1a1a1a)
	softInk     = rgb(0x555555)
	gridInk     = rgb(0xededed)
	bandColor   = rgb(0xdcdcdc)
	stripeColor = rgb(0xf6f6f6)
	faultColor  = rgb(0xfceee6)
)

// Style picks a colour and a marker. The same number gives the same look in every figure.
// The first 16 differ in colour: 0 is vermilion, 1 blue, 2 green and 3 black.
type Style uint8

// Grey is for a series that should not draw the eye, such as a reference curve.
const Grey Style = 10

// Okabe and Ito's colours, which most colour-blind readers can tell apart, then some of Tol's.
var colors = []uint32{
	0xd55e00, 0x0072b2, 0x009e73, 0x000000, 0xcc79a7, 0xe69f00, 0x56b4e9,
	0x882255, 0x999933, 0xaa4499, 0x777777, 0x332288, 0x117733, 0xcc6677, 0x44aa99, 0x663333,
}

// marker is a regular polygon, rotated by turn (in whole turns) and scaled by size so that all shapes look as large.
// Every second corner lies at pullIn times the radius, which under 1 makes a star.
type marker struct {
	corners            int
	turn, size, pullIn float64
}

// markers start with a circle, a square, a triangle and a diamond.
var markers = []marker{
	{16, 0, 1, 1}, {4, 0.125, 1.25, 1}, {3, 0.25, 1.4, 1}, {4, 0, 1.3, 1}, {3, 0.75, 1.4, 1}, {10, 0.25, 1.55, 0.5},
	{3, 0, 1.4, 1}, {3, 0.5, 1.4, 1}, {8, 0.125, 1.6, 0.45}, {8, 0, 1.6, 0.45}, {5, 0.25, 1.2, 1},
	{6, 0.25, 1.7, 0.35}, {6, 0, 1.15, 1},
}

// outline adds the marker to a path.
func (m marker) outline(path *vg.Path, at vg.Point, radius float64) {
	for i := range m.corners {
		r := radius * m.size
		if i%2 == 1 {
			r *= m.pullIn
		}
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		corner := at.Add(vg.Point{X: vg.Length(r * cos), Y: vg.Length(r * sin)})
		if i == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	path.Close()
}

func (s Style) color() color.Color { return rgb(colors[int(s)%len(colors)]) }
func (s Style) marker() marker     { return markers[int(s)%len(markers)] }

// Look is the look that a style has, unless a [Styled] chart gives it another.
func (s Style) Look() Look { return Look{Color: s.color(), Marker: s} }

// Look is how a series is drawn. Write it with field names.
type Look struct {
	Color  color.Color // Nil is the colour of the Marker's style.
	Marker Style       // The style whose shape it has.
	Bold   bool        // It stands out, with larger markers and a heavier line, over the other series.

	_ struct{}
}

// looks holds the styles whose look was changed.
type looks map[Style]Look

func (l looks) of(s Style) Look {
	if look, changed := l[s]; changed {
		return look
	}
	return s.Look()
}

func (l Look) color() color.Color { return cmp.Or(l.Color, l.Marker.color()) }

func (l Look) line(width vg.Length) draw.LineStyle {
	if l.Bold {
		width++
	}
	return draw.LineStyle{Color: l.color(), Width: width}
}

func (l Look) radius() float64 {
	if l.Bold {
		return 3.2
	}
	return 2.2
}

func (l Look) mark(c draw.Canvas, at vg.Point, hollow bool) {
	var outline vg.Path
	l.Marker.marker().outline(&outline, at, l.radius())
	c.SetColor(l.color())
	if hollow {
		c.SetColor(white)
	}
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: l.color(), Width: 0.7})
	c.Stroke(outline)
}

func (l Look) sample(label string) legendEntry {
	return legendEntry{label, func(box draw.Canvas) {
		if l.Bold {
			lineSample(label, l.line(0.6)).sample(box)
		}
		l.mark(box, box.Center(), false)
	}}
}

func dashed(style draw.LineStyle) draw.LineStyle {
	style.Dashes = []vg.Length{3.5, 2}
	return style
}

var referenceLine = draw.LineStyle{Color: softInk, Width: 0.6}

func within(c draw.Canvas, left, bottom, right, top vg.Length) draw.Canvas {
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
	return c
}

func fill(c draw.Canvas, colour color.Color, area vg.Rectangle) {
	c.SetColor(colour)
	c.Fill(area.Path())
}

// Target is a reference value and a band that values are judged against. Either may be NaN, and the band may be
// open-ended. The zero Target draws nothing, unless [Marks] names the reference; Line(0) is a line at 0.
type Target struct{ Reference, Low, High float64 }

// Line is a target with no band.
func Line(reference float64) Target { return Target{reference, math.NaN(), math.NaN()} }

// drawn is the target with NaN for each part that is not to be drawn.
func (t Target) drawn(marks Marks) Target {
	if t == (Target{}) && marks.Reference == "" {
		t.Reference = math.NaN()
	}
	t.Low, t.High = interval(t.Low, t.High)
	return t
}

// interval returns low and high, or NaN for both unless low < high. So an interval left at zero takes no room.
func interval(low, high float64) (float64, float64) {
	if low < high {
		return low, high
	}
	return math.NaN(), math.NaN()
}
