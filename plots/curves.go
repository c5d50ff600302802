package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Curves shows series against one variable, in panels on shared axes.
type Curves struct {
	XLabel, YLabel string
	Categories     []string // If set, X is an index into them, and points are not joined.
	LogY           bool     // Use a log scale if the values are positive and span a wide range.
	Columns        int      // Of panels. 0 chooses.
	Panels         []Panel
	Marks          Marks
}

// Panel is one set of axes of [Curves].
type Panel struct {
	Title  string
	Target Target
	Series []Series
}

// Series is points in order of X.
type Series struct {
	Label  string
	Style  Style
	Points []Point
	// GuideOnly marks a series of guides with no values, which the legend shows as a dashed line.
	GuideOnly bool
}

// Point is a value with its interval.
type Point struct {
	X, Y, Low, High float64
	Guide           float64 // Drawn dashed behind the points.
	Hollow          bool
}

// mostMarkers is how many of a long series' points get a marker and an interval.
const mostMarkers = 40

func (c Curves) grid() *grid {
	g := &grid{columns: c.Columns, xLabel: c.XLabel, yLabel: c.YLabel}
	var xs, ys []float64
	for _, panel := range c.Panels {
		g.titles = append(g.titles, panel.Title)
		ys = append(ys, panel.Target.Reference, panel.Target.Low, panel.Target.High)
		for _, series := range panel.Series {
			for _, p := range series.Points {
				xs, ys = append(xs, p.X), append(ys, p.Y, p.Low, p.High, p.Guide)
			}
		}
	}
	if g.columns <= 0 {
		g.columns = balancedColumns(len(c.Panels), 3)
	}
	g.panelHeight = []vg.Length{190, 135, 105}[min(max(g.rows(), 1), 3)-1]
	logAbove := 0.0
	if c.LogY {
		logAbove = 8
	}
	g.y = newAxis(ys, 6, logAbove)
	if g.x = newAxis(xs, max(10/g.columns, 4), 15); len(c.Categories) > 0 {
		g.x = categoryAxis(c.Categories, max(30/g.columns, 1))
	}
	if g.x.log {
		g.xLabel += " (log scale)"
	}
	if g.y.log {
		g.yLabel += " (log scale)"
	}
	return g
}

func (c Curves) height() vg.Length { return c.grid().height() }

func (c Curves) legend() (entries []legendEntry) {
	for _, panel := range c.Panels {
		for _, series := range panel.Series {
			switch {
			case slices.ContainsFunc(entries, func(e legendEntry) bool { return e.label == series.Label }):
			case series.GuideOnly:
				entries = append(entries, lineSample(series.Label, dashed(series.Style.line(0.8))))
			default:
				entries = append(entries, legendEntry{series.Label, func(box draw.Canvas) { series.Style.mark(box, box.Center(), false) }})
			}
		}
	}
	return append(entries, c.Marks.legend()...)
}

func (c Curves) draw(canvas draw.Canvas) {
	g := c.grid()
	g.draw(canvas, func(index int, area draw.Canvas) {
		panel := c.Panels[index]
		g.drawRules(area)
		across := func(y float64) vg.Length { return g.y.place(y, area.Min.Y, area.Max.Y) }
		if target := panel.Target; target.Low < target.High {
			fill(area, bandColor, within(area, area.Min.X, across(target.Low), area.Max.X, across(target.High)).Rectangle)
		}
		if y := panel.Target.Reference; finite(y) {
			area.StrokeLine2(referenceLine, area.Min.X, across(y), area.Max.X, across(y))
		}
		for i := range panel.Series {
			c.drawLines(g, area, panel, i)
		}
		drawn := 0
		for i := range panel.Series {
			drawn += c.drawPoints(g, area, panel, i)
		}
		if drawn == 0 {
			area.FillText(aligned(captionStyle(), text.XCenter), vg.Point{X: area.Center().X, Y: area.Max.Y - lineHeight}, "No defined value")
		}
	})
}

// dodge is how far a point moves sideways. Categories give each series its own place. On a
// numeric axis, where a shift would misplace a slope, only markers that would hide each other move.
func (c Curves) dodge(g *grid, area draw.Canvas, panel Panel, series, point int) vg.Point {
	place, of, step := series, len(panel.Series), min(30, area.Size().X*0.7/vg.Length(len(panel.Series)*max(len(c.Categories), 1)))
	if len(c.Categories) == 0 {
		const markerWidth = 3.5
		own := panel.Series[series].Points[point]
		place, of = 0, 0
		for i, other := range panel.Series {
			if point >= len(other.Points) || other.Points[point].X != own.X || !finite(other.Points[point].Y) {
				continue
			}
			if gap := g.point(area, own.X, other.Points[point].Y).Y - g.point(area, own.X, own.Y).Y; max(gap, -gap) < markerWidth {
				if of++; i < series {
					place++
				}
			}
		}
		step = min(markerWidth, area.Size().X*0.095/vg.Length(of))
	}
	return vg.Point{X: step * (vg.Length(place) - vg.Length(of-1)/2)}
}

// runs splits a series into unbroken stretches of finite values.
func runs(g *grid, area draw.Canvas, points []Point, value func(Point) float64) [][]vg.Point {
	stretches := [][]vg.Point{nil}
	for _, p := range points {
		if last := len(stretches) - 1; finite(p.X) && finite(value(p)) {
			stretches[last] = append(stretches[last], g.point(area, p.X, value(p)))
		} else if stretches[last] != nil {
			stretches = append(stretches, nil)
		}
	}
	return stretches
}

// drawLines draws a series' guide, and joins its points unless the guide already leads the eye.
func (c Curves) drawLines(g *grid, area draw.Canvas, panel Panel, index int) {
	series := panel.Series[index]
	style := dashed(series.Style.line(0.8))
	for _, run := range runs(g, area, series.Points, func(p Point) float64 { return p.Guide }) {
		if len(run) > 1 && len(c.Categories) == 0 {
			area.StrokeLines(style, run)
			continue
		}
		for _, at := range run {
			if len(c.Categories) > 0 {
				at = at.Add(c.dodge(g, area, panel, index, 0))
			}
			area.StrokeLine2(style, at.X-7.25, at.Y, at.X+7.25, at.Y)
		}
	}
	guided := !slices.ContainsFunc(series.Points, func(p Point) bool { return finite(p.Y) && math.IsNaN(p.Guide) })
	if len(c.Categories) == 0 && (len(series.Points) > mostMarkers || !guided) {
		area.StrokeLines(series.Style.line(0.6), runs(g, area, series.Points, func(p Point) float64 { return p.Y })...)
	}
}

// drawPoints returns how many points have a value.
func (c Curves) drawPoints(g *grid, area draw.Canvas, panel Panel, index int) (defined int) {
	series := panel.Series[index]
	for i, p := range series.Points {
		if !finite(p.X) || !finite(p.Y) {
			continue
		}
		if defined++; len(c.Categories) == 0 && i%((len(series.Points)-1)/mostMarkers+1) != 0 {
			continue
		}
		shift := c.dodge(g, area, panel, index, i)
		if p.Low < p.High {
			area.StrokeLines(series.Style.line(0.9), []vg.Point{g.point(area, p.X, p.Low).Add(shift), g.point(area, p.X, p.High).Add(shift)})
		}
		series.Style.mark(area, g.point(area, p.X, p.Y).Add(shift), p.Hollow)
	}
	return defined
}
