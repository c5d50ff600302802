package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Curves shows series against one variable, in panels on shared axes.
type Curves struct {
	XLabel, YLabel string
	// If Categories are set, X is an index into them, and points are not joined.
	// Names that don't fit side by side go down the left, with the values across.
	Categories []string
	LogY       bool // Use a log scale if the values are positive and span a wide range.
	Columns    int  // The panels in a row, if they fit. 0 chooses.
	Panels     []Panel
	Marks      Marks
}

// OwnScales is [Curves] whose panels share a scale of values only if they have the same reference.
// So a panel of small values is not flattened by one of large values.
type OwnScales struct{ Curves }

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
	// Guide is drawn dashed behind the points. NaN leaves a gap.
	// A series whose guides are all 0 has none, unless it is GuideOnly or [Marks] names the guide.
	Guide  float64
	Hollow bool
}

// guideOf gives the guide at each of the series' points. It gives NaN if the guides were all left at zero.
func (s Series) guideOf(marks Marks) func(Point) float64 {
	if s.GuideOnly || marks.Guide != "" || slices.ContainsFunc(s.Points, func(p Point) bool { return p.Guide != 0 }) {
		return func(p Point) float64 { return p.Guide }
	}
	return func(Point) float64 { return math.NaN() }
}

// extent lists the coordinates that a panel must have room for.
func (p Panel) extent(marks Marks) (xs, ys []float64) {
	target := p.Target.drawn(marks)
	ys = []float64{target.Reference, target.Low, target.High}
	for _, series := range p.Series {
		guide := series.guideOf(marks)
		for _, point := range series.Points {
			low, high := interval(point.Low, point.High)
			xs, ys = append(xs, point.X), append(ys, point.Y, low, high, guide(point))
		}
	}
	return xs, ys
}

func (c Curves) layOut(g *grid)    { c.arrange(g, false) }
func (o OwnScales) layOut(g *grid) { o.arrange(g, true) }

// arrange lays the chart out. All panels share one scale of values or, with ownScales, those with one reference do.
func (c Curves) arrange(g *grid, ownScales bool) {
	var xs []float64
	groups := make([]uint64, len(c.Panels))
	values := map[uint64][]float64{}
	for i, panel := range c.Panels {
		if ownScales { // References are compared by their bits, since NaN equals nothing.
			groups[i] = math.Float64bits(panel.Target.drawn(c.Marks).Reference)
		}
		x, y := panel.extent(c.Marks)
		xs, values[groups[i]] = append(xs, x...), append(values[groups[i]], y...)
	}
	scales := map[uint64]*axis{}
	for group, ys := range values {
		scales[group] = newAxis(ys, logIf(c.LogY))
	}
	for i, panel := range c.Panels {
		g.titles, g.y = append(g.titles, panel.Title), append(g.y, scales[groups[i]])
	}
	g.xLabel, g.yLabel, g.legend = c.XLabel, c.YLabel, c.legend(g.looks)
	g.content = func(index int, p panel) { curvePanel{p, c.Panels[index], c.Marks, len(c.Categories)}.draw() }
	c.standUp(g, xs)
	if len(scales) == 1 && len(c.Categories) > 1 && !fitFlat(c.Categories, g.panelWidth()) {
		c.turnSideways(g)
	}
}

// standUp sizes the panels and sets their axes, with the values going up.
func (c Curves) standUp(g *grid, xs []float64) {
	const leastPanelWidth, logXAbove = 88, 15
	// The ticks' labels decide the columns, which decide the height, which decides the ticks. So start from a guess.
	g.setPanelHeight(135)
	g.fitColumns(c.Columns, leastPanelWidth)
	tallest := []vg.Length{190, 135, 105}[min(g.rows(), 3)-1]
	g.setPanelHeight(min(tallest, max(0.85*g.panelWidth(), 95)))
	if len(c.Categories) > 0 {
		g.x = columnAxis(c.Categories, g.panelWidth())
	} else {
		g.setX(newAxis(xs, logXAbove), c.XLabel)
	}
}

// turnSideways gives each category a row, with the values across, so that any number of names can be read.
func (c Curves) turnSideways(g *grid) {
	const leastPanelWidth, seriesHeight = 70, 4
	values := g.y[0]
	rows, rowHeight := rowAxis(c.Categories, nil, g.width)
	for _, panel := range c.Panels {
		rowHeight = max(rowHeight, min(seriesHeight*vg.Length(len(panel.Series))+3, 32))
	}
	g.share(rows)
	g.sideways, g.yLabel, g.panelHeight = true, "", rowHeight*vg.Length(len(c.Categories))
	g.fitColumns(c.Columns, leastPanelWidth)
	g.setX(values, c.YLabel)
}

func (c Curves) legend(looks looks) (entries []legendEntry) {
	for _, panel := range c.Panels {
		for _, series := range panel.Series {
			look := looks.of(series.Style)
			entry := look.sample(series.Label)
			if series.GuideOnly {
				entry = lineSample(series.Label, dashed(look.line(0.8)))
			}
			entries = addOnce(entries, entry)
		}
	}
	return append(entries, c.Marks.legend()...)
}
