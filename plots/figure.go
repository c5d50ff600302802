// Package plots draws series as figures, in PNG and SVG. It knows no statistics.
//
// A value that is NaN or infinite is left out of a figure, so no number makes drawing fail or hang.
// Use NaN, not 0, for an interval, a guide or a target that is absent.
package plots

import (
	"io"
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A figure is as wide as two columns of a journal.
const (
	figureWidth = 7.2 * vg.Inch
	margin      = vg.Length(8)
	lineHeight  = vg.Length(11.5)
	pngDPI      = 200
)

// Figure is a chart with its title, legend and caption.
type Figure struct {
	Title, Caption string
	Chart          Chart
}

// Chart is a [Curves], a [Lollipop] or a [HeatMap].
type Chart interface {
	height() vg.Length
	legend() []legendEntry
	draw(draw.Canvas)
}

// legendEntry is a label, and how to draw its sample in a small box.
type legendEntry struct {
	label  string
	sample func(c draw.Canvas)
}

// WritePNG draws the figure at 200 dots an inch.
func (f Figure) WritePNG(w io.Writer) error {
	page := f.layOut()
	canvas := vgimg.NewWith(vgimg.UseWH(figureWidth, page.height), vgimg.UseDPI(pngDPI))
	page.draw(draw.New(canvas))
	return encodeSmallPNG(w, canvas.Image())
}

// page stacks the title, the legend, the chart and the caption, so that none covers another.
type page struct {
	chart          Chart
	title, caption []string
	legend         [][]legendEntry
	height         vg.Length
}

const (
	textWidth   = figureWidth - 2*margin
	sampleWidth = vg.Length(18)
	titleHeight = vg.Length(14)
)

func (e legendEntry) width() vg.Length { return sampleWidth + labelStyle().Width(e.label) + 15 }

func (f Figure) layOut() page {
	p := page{chart: f.Chart, title: wrap(f.Title, titleStyle(), textWidth), caption: wrap(f.Caption, captionStyle(), textWidth)}
	used := vg.Length(math.Inf(1))
	for _, entry := range f.Chart.legend() {
		if entry.label = clean(entry.label); used+entry.width() > textWidth {
			p.legend, used = append(p.legend, nil), 0
		}
		p.legend[len(p.legend)-1], used = append(p.legend[len(p.legend)-1], entry), used+entry.width()
	}
	p.height = 4*margin + titleHeight*vg.Length(len(p.title)+len(p.legend)) + lineHeight*vg.Length(len(p.caption)) + f.Chart.height()
	return p
}

func (p page) draw(c draw.Canvas) {
	fill(c, white, c.Rectangle)
	y := c.Max.Y - margin
	for _, line := range p.title {
		c.FillText(titleStyle(), vg.Point{X: margin, Y: y - titleHeight/2}, line)
		y -= titleHeight
	}
	y -= margin / 2
	for _, row := range p.legend {
		x := margin
		for _, entry := range row {
			entry.sample(within(c, x, y-titleHeight+3, x+sampleWidth, y-3))
			c.FillText(labelStyle(), vg.Point{X: x + sampleWidth + 4, Y: y - titleHeight/2}, entry.label)
			x += entry.width()
		}
		y -= titleHeight
	}
	y -= margin / 2
	p.chart.draw(within(c, margin, y-p.chart.height(), figureWidth-margin, y))
	y -= p.chart.height() + margin
	for _, line := range p.caption {
		c.FillText(captionStyle(), vg.Point{X: margin, Y: y - lineHeight/2}, line)
		y -= lineHeight
	}
}

// clean drops what XML can't hold.
func clean(label string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, label)
}

// wrap breaks text into lines no wider than width, unless one word is.
func wrap(paragraph string, style text.Style, width vg.Length) (lines []string) {
	// A setting such as "n = 100" stays on one line.
	for word := range strings.SplitSeq(strings.ReplaceAll(clean(paragraph), " = ", "\u00a0=\u00a0"), " ") {
		word = strings.ReplaceAll(word, "\u00a0", " ")
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else if word != "" {
			lines = append(lines, word)
		}
	}
	return lines
}
