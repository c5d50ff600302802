// Package plots draws series as figures, in PNG, SVG and PDF. It knows no statistics.
//
// A [Figure] is laid out afresh for each width, so its text keeps its size: at a narrow width lines wrap,
// ticks thin out and panels stack. No text is under 7 points, and none covers another.
//
// A value that is NaN or infinite is left out of a figure, so no number makes drawing fail or hang.
// A guide, an interval or a target that is left at its zero value is not drawn.
package plots

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Figure is a chart with its title, legend and caption. An empty title or caption takes no room.
type Figure struct {
	Title, Caption string
	Chart          Chart
}

// Chart is a [Curves], an [OwnScales], a [Lollipop], a [HeatMap], a [Scatter] or a [Tradeoff], or a [Styled] of one.
type Chart interface {
	// layOut gives a grid its panels, its axes and its legend.
	layOut(g *grid)
}

// Format is a kind of file, named by its extension.
type Format string

// The formats. SVG and PDF are vectors, and PDF embeds its font.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Size is how large a figure is drawn. Its height follows from what it shows.
type Size struct {
	Width float64 // In inches, from 3 to 20. 0 means 7.2, which is two columns of a journal.
	DPI   int     // Dots an inch in a PNG, from 50 to 1200. 0 means 200.
}

const (
	defaultWidth, leastWidth, mostWidth = 7.2, 3.0, 20.0
	defaultDPI, leastDPI, mostDPI       = 200, 50, 1200
)

func (s Size) width() vg.Length { return vg.Length(cmp.Or(s.Width, defaultWidth)) * vg.Inch }
func (s Size) dpi() int         { return cmp.Or(s.DPI, defaultDPI) }

// Check reports a size that is past its limits.
func (s Size) Check() error {
	if width := cmp.Or(s.Width, defaultWidth); !(width >= leastWidth && width <= mostWidth) {
		return fmt.Errorf("a width of %v is outside the limits of %v and %v inches", width, leastWidth, mostWidth)
	}
	if s.dpi() < leastDPI || s.dpi() > mostDPI {
		return fmt.Errorf("%d dpi is outside the limits of %d and %d", s.dpi(), leastDPI, mostDPI)
	}
	return nil
}

// Write draws the figure in a format.
func (f Figure) Write(w io.Writer, format Format, size Size) error {
	if err := size.Check(); err != nil {
		return err
	}
	s := f.layOut(size.width())
	switch format {
	case PNG:
		return writePNG(w, s, size.dpi())
	case SVG:
		return writeSVG(w, s)
	case PDF:
		return writePDF(w, s)
	}
	return fmt.Errorf("the format %q is not png, svg or pdf", format)
}

// Height is the figure's height, in inches, at a size.
func (f Figure) Height(size Size) float64 { return float64(f.layOut(size.width()).height / vg.Inch) }

// Locator returns a function that says where the figure draws the point (x, y) of its first panel, at a size.
// The place is given as shares of the figure's width and height, from its top left corner.
func (f Figure) Locator(size Size) func(x, y float64) (across, down float64) {
	s := f.layOut(size.width())
	if len(s.chart.titles) == 0 {
		return func(_, _ float64) (float64, float64) { return math.NaN(), math.NaN() }
	}
	_, heading := s.chart.headings()
	first := s.chart.panel(s.chartArea(draw.Canvas{}), 0, heading)
	return func(x, y float64) (float64, float64) {
		at := first.at(x, y)
		return float64(at.X / s.width), float64(1 - at.Y/s.height)
	}
}

// WritePNG draws the figure 7.2 inches wide, at 200 dots an inch.
func (f Figure) WritePNG(w io.Writer) error { return f.Write(w, PNG, Size{}) }

// WriteSVG draws the figure 7.2 inches wide, as vectors and text.
func (f Figure) WriteSVG(w io.Writer) error { return f.Write(w, SVG, Size{}) }

const margin = vg.Length(6)

// sheet stacks the title, the legend, the chart and the caption, so that none covers another.
type sheet struct {
	title, caption block
	legend         legend
	chart          *grid
	width, height  vg.Length
}

func (f Figure) layOut(width vg.Length) sheet {
	inner := width - 2*margin
	chart := &grid{width: inner}
	f.Chart.layOut(chart)
	s := sheet{
		title:   wrap(f.Title, titleStyle(), inner),
		legend:  newLegend(chart.legend, inner),
		chart:   chart,
		caption: wrap(f.Caption, captionStyle(), inner),
		width:   width,
	}
	s.height = 2*margin + spaced(s.title.height()) + spaced(s.legend.height) + s.chart.height() +
		spaced(s.caption.height())
	return s
}

// spaced is the room that a part takes, with the gap that sets it off from the chart.
func spaced(height vg.Length) vg.Length {
	if height == 0 {
		return 0
	}
	return height + 4
}

func (s sheet) draw(c draw.Canvas) {
	fill(c, white, c.Rectangle)
	s.drawOnWhite(c)
}

// drawOnWhite is for a canvas that starts white. Filling a bitmap again takes a fifth of a PNG's time.
func (s sheet) drawOnWhite(c draw.Canvas) {
	top := s.height - margin
	s.title.draw(c, vg.Point{X: margin, Y: top - s.title.height()/2})
	s.legend.draw(c, vg.Point{X: margin, Y: top - spaced(s.title.height())})
	s.chart.draw(s.chartArea(c))
	s.caption.draw(c, vg.Point{X: margin, Y: margin + s.caption.height()/2})
}

func (s sheet) chartArea(c draw.Canvas) draw.Canvas {
	top := s.height - margin - spaced(s.title.height()) - spaced(s.legend.height)
	return within(c, margin, top-s.chart.height(), s.width-margin, top)
}
