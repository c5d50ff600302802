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
	Columns    int  // Of panels, where there is room for so many. 0 chooses.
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

// asked is the chart with NaN for each guide, interval and target that was left at its zero value.
func (c Curves) asked() Curves {
	c.Panels = slices.Clone(c.Panels)
	for i := range c.Panels {
		panel := &c.Panels[i]
		panel.Target = panel.Target.asked(c.Marks)
		panel.Series = slices.Clone(panel.Series)
		for j := range panel.Series {
			panel.Series[j].Points = panel.Series[j].asked(c.Marks)
		}
	}
	return c
}

func (s Series) asked(marks Marks) []Point {
	hasGuide := func(p Point) bool { return p.Guide != 0 }
	guided := s.GuideOnly || marks.Guide != "" || slices.ContainsFunc(s.Points, hasGuide)
	points := slices.Clone(s.Points)
	for i := range points {
		p := &points[i]
		p.Low, p.High = interval(p.Low, p.High)
		if !guided {
			p.Guide = math.NaN()
		}
	}
	return points
}

// extent is all the values that some panels must have room for.
func extent(panels []Panel) (xs, ys []float64) {
	for _, panel := range panels {
		ys = append(ys, panel.Target.Reference, panel.Target.Low, panel.Target.High)
		for _, series := range panel.Series {
			for _, p := range series.Points {
				xs, ys = append(xs, p.X), append(ys, p.Y, p.Low, p.High, p.Guide)
			}
		}
	}
	return xs, ys
}

func (c Curves) layOut(width vg.Length) *grid {
	c = c.asked()
	_, ys := extent(c.Panels)
	shared := newAxis(ys, logIf(c.LogY))
	g := c.standing(width, slices.Repeat([]*axis{shared}, len(c.Panels)))
	if len(c.Categories) > 1 && !fitFlat(c.Categories, g.panelWidth()) {
		return c.sideways(width, newAxis(ys, logIf(c.LogY)))
	}
	return g
}

func (o OwnScales) layOut(width vg.Length) *grid {
	c := o.asked()
	scales := make([]*axis, len(c.Panels))
	byReference := map[uint64]*axis{} // By its bits, since NaN equals nothing.
	reference := func(p Panel) uint64 { return math.Float64bits(p.Target.Reference) }
	for i, panel := range c.Panels {
		if byReference[reference(panel)] == nil {
			_, ys := extent(slices.DeleteFunc(slices.Clone(c.Panels), func(p Panel) bool {
				return reference(p) != reference(panel)
			}))
			byReference[reference(panel)] = newAxis(ys, logIf(c.LogY))
		}
		scales[i] = byReference[reference(panel)]
	}
	if len(byReference) <= 1 {
		return c.layOut(width)
	}
	return c.standing(width, scales)
}

func (c Curves) titles() (titles []string) {
	for _, panel := range c.Panels {
		titles = append(titles, panel.Title)
	}
	return titles
}

// standing lays the chart out with its values going up, on a scale for each panel.
func (c Curves) standing(width vg.Length, scales []*axis) *grid {
	const leastPanelWidth = 88
	g := &grid{width: width, titles: c.titles(), y: scales, xLabel: c.XLabel, yLabel: c.YLabel}
	logs := 0
	for _, scale := range scales {
		if scale.log {
			logs++
		}
	}
	if logs > 0 && logs == len(scales) {
		g.yLabel = scales[0].titled(c.YLabel)
	} else if logs > 0 {
		g.yLabel += " (some on a log scale)"
	}
	// The ticks and the columns depend on each other, so the first round is a guess.
	g.panelHeight = 135
	for round := range 2 {
		for _, scale := range scales {
			scale.tickUp(g.panelHeight)
		}
		if round == 0 {
			g.fitColumns(c.Columns, leastPanelWidth)
			tallest := []vg.Length{190, 135, 105}[min(g.rows(), 3)-1]
			g.panelHeight = min(tallest, max(0.85*g.panelWidth(), 95))
		}
	}
	if len(c.Categories) > 0 {
		g.x = columnAxis(c.Categories, g.panelWidth())
	} else {
		const logAbove = 15
		xs, _ := extent(c.Panels)
		g.x = newAxis(xs, logAbove).tickAcross(g.panelWidth())
		g.xLabel = g.x.titled(c.XLabel)
	}
	g.content = func(index int, p panel) { curvePanel{p, c.Panels[index], len(c.Categories), false}.draw() }
	return g
}

// sideways lays the chart out with a row for each category, so that any number of names can be read.
func (c Curves) sideways(width vg.Length, scale *axis) *grid {
	const leastPanelWidth, seriesHeight = 70, 4
	g := &grid{width: width, titles: c.titles(), xLabel: scale.titled(c.YLabel)}
	rows, rowHeight := rowAxis(c.Categories, rowLabelShare*width)
	for _, panel := range c.Panels {
		rowHeight = max(rowHeight, min(seriesHeight*vg.Length(len(panel.Series))+3, 32))
	}
	g.share(rows)
	g.panelHeight = rowHeight * vg.Length(len(c.Categories))
	g.fitColumns(c.Columns, leastPanelWidth)
	g.x = scale.tickAcross(g.panelWidth())
	g.content = func(index int, p panel) { curvePanel{p, c.Panels[index], len(c.Categories), true}.draw() }
	return g
}

func (c Curves) legend() (entries []legendEntry) {
	for _, panel := range c.Panels {
		for _, series := range panel.Series {
			switch {
			case slices.ContainsFunc(entries, func(e legendEntry) bool { return e.label == series.Label }):
			case series.GuideOnly:
				entries = append(entries, lineSample(series.Label, dashed(series.Style.line(0.8))))
			default:
				entries = append(entries, series.Style.sample(series.Label))
			}
		}
	}
	return append(entries, c.Marks.legend()...)
}
