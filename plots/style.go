package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	white     = rgb(0xffffff)
	ink       = rgb(0x1a1a1a)
	softInk   = rgb(0x555555)
	gridInk   = rgb(0xededed)
	bandColor = rgb(0xdcdcdc)
)

// Style picks a colour and a marker. The same number gives the same look in every figure.
type Style uint8

// Okabe and Ito's colours, which most colour-blind readers can tell apart, then four of Tol's.
var colors = []uint32{0xd55e00, 0x0072b2, 0x009e73, 0x000000, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x882255, 0x999933, 0x332288, 0x777777}

// marker is a regular polygon, or a star if its every other corner is pulled in.
type marker struct {
	corners            int
	turn, size, pullIn float64
}

var markers = []marker{
	{24, 0, 1, 1}, {4, 0.125, 1.25, 1}, {3, 0.25, 1.4, 1}, {4, 0, 1.3, 1}, {3, 0.75, 1.4, 1},
	{10, 0.25, 1.55, 0.5}, {3, 0, 1.4, 1}, {3, 0.5, 1.4, 1}, {8, 0.125, 1.6, 0.45}, {8, 0, 1.6, 0.45}, {5, 0.25, 1.2, 1},
}

func (s Style) color() color.Color { return rgb(colors[int(s)%len(colors)]) }

func (s Style) line(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: s.color(), Width: width}
}

func (s Style) mark(c draw.Canvas, at vg.Point, hollow bool) {
	const radius = 2.2
	m := markers[int(s)%len(markers)]
	var outline vg.Path
	for i := range m.corners {
		r := radius * m.size
		if i%2 == 1 {
			r *= m.pullIn
		}
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		corner := at.Add(vg.Point{X: vg.Length(r * cos), Y: vg.Length(r * sin)})
		if i == 0 {
			outline.Move(corner)
		} else {
			outline.Line(corner)
		}
	}
	outline.Close()
	c.SetColor(s.color())
	if hollow {
		c.SetColor(white)
	}
	c.Fill(outline)
	c.SetLineStyle(s.line(0.7))
	c.Stroke(outline)
}

func dashed(style draw.LineStyle) draw.LineStyle {
	style.Dashes = []vg.Length{3.5, 2}
	return style
}

var referenceLine = draw.LineStyle{Color: softInk, Width: 0.6}

func textStyle(size vg.Length, colour color.Color) text.Style {
	return text.Style{
		Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}
}

func titleStyle() text.Style   { return textStyle(11.5, ink) }
func labelStyle() text.Style   { return textStyle(9, ink) }
func tickStyle() text.Style    { return textStyle(8, ink) }
func captionStyle() text.Style { return textStyle(8, softInk) }

func aligned(style text.Style, align text.XAlignment) text.Style {
	style.XAlign = align
	return style
}

func within(c draw.Canvas, left, bottom, right, top vg.Length) draw.Canvas {
	c.Rectangle = vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
	return c
}

func fill(c draw.Canvas, colour color.Color, area vg.Rectangle) {
	c.SetColor(colour)
	c.Fill(area.Path())
}

func swatch(label string, colour color.Color) legendEntry {
	return legendEntry{label, func(c draw.Canvas) { fill(c, colour, c.Rectangle) }}
}

func lineSample(label string, style draw.LineStyle) legendEntry {
	return legendEntry{label, func(c draw.Canvas) { c.StrokeLine2(style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y) }}
}

// Marks names, for the legend, the marks that are not series. One with no name gets no entry.
type Marks struct{ Reference, Band, Guide, Hollow string }

func (m Marks) legend() (entries []legendEntry) {
	const black Style = 3
	for _, entry := range []legendEntry{
		{m.Hollow, func(c draw.Canvas) {
			c.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: 2.5, Shape: draw.RingGlyph{}}, c.Center())
		}},
		lineSample(m.Guide, dashed(black.line(0.8))), lineSample(m.Reference, referenceLine), swatch(m.Band, bandColor),
	} {
		if entry.label != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Target is a reference value and a band that values are judged against. Either may be NaN, and the band may be open-ended.
type Target struct{ Reference, Low, High float64 }

// Line is a target with no band.
func Line(reference float64) Target { return Target{reference, math.NaN(), math.NaN()} }
