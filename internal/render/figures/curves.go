package figures

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// curves draws a quantity for each statistic, against one key and in panels of the others.
func (r run) curves(q quantity) Figure {
	if !q.byLevel {
		r = r.over(r.Narrow(r.Level, 0))
	}
	if len(r.Varying()) == 0 {
		return r.singleCell(q)
	}
	l := NewLayout(r.Space, r.plot)
	return r.over(l.Space).curvesIn(l, q)
}

func (r run) curvesIn(l *Layout, q quantity) Figure {
	chart := l.Frame(q.axis)
	chart.Marks, chart.LogY = plots.Marks{Reference: q.marks.Reference, Band: q.marks.Band}, q.log
	// Along the levels, a reference that depends on the level is a curve.
	curved := l.x.axis == r.Level && q.target(0.01).Reference != q.target(0.02).Reference && q.marks.Reference != ""
	if curved {
		chart.Marks = plots.Marks{}
	}
	var remarks []string
	undrawn := slices.Clone(r.Statistics)
	for i, at := range l.Panels {
		panel := plots.Panel{Title: l.Titles[i], Target: q.target(r.Value(r.Level, at).Number)}
		for _, statistic := range r.Statistics {
			points := l.Points(at, func(p view.Position) plots.Point {
				point, remark := q.at(r.Row(p, statistic))
				if remark != "" && !slices.Contains(remarks, remark) {
					remarks = append(remarks, remark)
				}
				return point
			})
			if q.name(&chart.Marks, points) {
				undrawn = slices.DeleteFunc(undrawn, func(name string) bool { return name == statistic })
			}
			panel.Series = append(panel.Series, plots.Series{Label: r.Label(statistic), Style: r.style(statistic),
				Points: points})
		}
		if curved {
			panel.Target, panel.Series = plots.Line(math.NaN()), append(panel.Series, r.referenceCurve(l, q, at))
		}
		chart.Panels = append(chart.Panels, panel)
	}

	notes := slices.Concat([]string{q.note, barsNote(chart)}, remarks, []string{r.undrawnNote(undrawn), l.Omitted})
	var drawn plots.Chart = chart
	if q.ownScales && r.Axes[r.Level].Len() > 1 && l.x.axis != r.Level {
		drawn, notes = plots.OwnScales{Curves: chart}, append(notes, "Each level has its own scale.")
	}
	return r.figure(q.file, q.title, l.shows(q.axis), drawn, notes...)
}

// name adds to the legend the marks that some points use, and reports whether any has a value.
func (q quantity) name(marks *plots.Marks, points []plots.Point) (drawn bool) {
	for _, point := range points {
		if !math.IsNaN(point.Guide) {
			marks.Guide = "Theory, large n"
		}
		if point.Hollow && !math.IsNaN(point.Y) {
			marks.Hollow = q.marks.Hollow
		}
		drawn = drawn || !math.IsNaN(point.Y)
	}
	return drawn
}

func (r run) referenceCurve(l *Layout, q quantity, panel view.Position) plots.Series {
	points := l.Points(panel, func(p view.Position) plots.Point {
		return plots.Point{Y: math.NaN(), Guide: q.target(r.Value(r.Level, p).Number).Reference}
	})
	return plots.Series{Label: q.marks.Reference, Style: plots.Grey, GuideOnly: true, Points: points}
}

func barsNote(chart plots.Curves) string {
	note := "Bars are 95% Monte Carlo intervals, and may be smaller than the marker."
	if len(chart.Categories) == 0 && len(chart.Panels[0].Series) > 1 {
		note += " Markers that would overlap are set side by side."
	}
	return note
}

func (r run) undrawnNote(statistics []string) string {
	if len(statistics) == 0 {
		return ""
	}
	var labels []string
	for _, statistic := range statistics {
		labels = append(labels, r.Label(statistic))
	}
	return "No value to draw: " + strings.Join(labels, "; ") + "."
}

// shows describes a chart of curves.
func (l *Layout) shows(yLabel string) string {
	text := yLabel
	if l.Axes[l.x.axis].Len() > 1 {
		text += ", against " + l.Axes[l.x.axis].Keys[l.x.lead].Name
	}
	var names []string
	for _, axis := range l.Varying(l.x.axis) {
		names = append(names, view.KeyNames(l.Axes[axis]))
	}
	if len(l.Panels) > 1 {
		text += fmt.Sprintf(", in %d panels by %s", len(l.Panels), table.List(names))
	}
	return text
}
