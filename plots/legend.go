package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// legendEntry is a label, and how to draw its sample in a small box.
type legendEntry struct {
	label  string
	sample func(c draw.Canvas)
}

// addOnce adds an entry unless one has its label.
func addOnce(entries []legendEntry, entry legendEntry) []legendEntry {
	if slices.ContainsFunc(entries, func(e legendEntry) bool { return e.label == entry.label }) {
		return entries
	}
	return append(entries, entry)
}

// lineBreak, as an entry's label, starts a new line of the legend.
const lineBreak = "\n"

func swatch(label string, colour color.Color) legendEntry {
	return legendEntry{label, func(c draw.Canvas) { fill(c, colour, c.Rectangle) }}
}

func lineSample(label string, style draw.LineStyle) legendEntry {
	return legendEntry{
		label, func(c draw.Canvas) { c.StrokeLine2(style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y) },
	}
}

// Marks names, for the legend, the marks that are not series. One with no name gets no entry.
type Marks struct{ Reference, Band, Guide, Hollow string }

func (m Marks) legend() []legendEntry {
	black := Look{Color: color.Black} // Its marker is a circle.
	ring := func(c draw.Canvas) { black.mark(c, c.Center(), true) }
	return []legendEntry{
		{m.Hollow, ring},
		lineSample(m.Guide, dashed(black.line(0.8))),
		lineSample(m.Reference, referenceLine),
		swatch(m.Band, bandColor),
	}
}

const (
	sampleWidth  = vg.Length(14)
	sampleHeight = vg.Length(8)
	labelIndent  = sampleWidth + 3
	entryGap     = vg.Length(11)
)

// legend sets its entries in lines, like the words of a paragraph. Those without a label are left out.
type legend struct {
	entries []placedEntry
	height  vg.Length
}

type placedEntry struct {
	sample func(c draw.Canvas)
	label  block
	corner vg.Point // Its top left, from the legend's.
}

func newLegend(entries []legendEntry, width vg.Length) legend {
	var l legend
	var corner vg.Point
	for _, entry := range entries {
		if entry.label == lineBreak {
			corner = vg.Point{Y: -l.height}
		}
		label := wrap(entry.label, tickStyle(), width-labelIndent)
		if len(label.lines) == 0 {
			continue
		}
		if corner.X+labelIndent+label.width() > width {
			corner = vg.Point{Y: -l.height}
		}
		l.entries = append(l.entries, placedEntry{entry.sample, label, corner})
		l.height = max(l.height, -corner.Y+label.height()+2)
		corner.X += labelIndent + label.width() + entryGap
	}
	return l
}

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for _, entry := range l.entries {
		middle := topLeft.Add(entry.corner).Sub(vg.Point{Y: entry.label.height() / 2})
		entry.sample(within(c, middle.X, middle.Y-sampleHeight/2, middle.X+sampleWidth, middle.Y+sampleHeight/2))
		entry.label.draw(c, middle.Add(vg.Point{X: labelIndent}))
	}
}
