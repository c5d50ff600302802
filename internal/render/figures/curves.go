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
	r = r.overlaid()
	if !q.byLevel {
		r = r.at(r.Level, 0)
	}
	if len(r.Varying()) == 0 {
		return r.singleCell(q)
	}
	return r.curvesIn(NewLayout(r.Space, r.Plot), q)
}

func (r run) curvesIn(l *Layout, q quantity) Figure {
	r.Space = l.Space
	chart, points := l.Frame(q.axis), newPlotter(q)
	// With the level along x, a reference that depends on the level is a curve, and not a straight line.
	curved := l.x == r.Level && q.marks.Reference != "" && q.target(0.01).Reference != q.target(0.02).Reference
	targetAt := func(p view.Position) plots.Target { return q.target(r.LevelAt(p)) }
	undrawn := r.Labels()
	for i, at := range l.Panels {
		panel := plots.Panel{Title: l.Titles[i], Target: targetAt(at)}
		for i, statistic := range r.Statistics {
			series := plots.Series{Label: r.Label(statistic), Style: styleAt(i)}
			series.Points = l.Points(at, func(p view.Position) plots.Point { return points.at(r.Row(p, statistic)) })
			if slices.ContainsFunc(series.Points, func(p plots.Point) bool { return !math.IsNaN(p.Y) }) {
				undrawn = slices.DeleteFunc(undrawn, func(label string) bool { return label == series.Label })
			}
			panel.Series = append(panel.Series, series)
		}
		if curved {
			reference := plots.Series{Label: q.marks.Reference, Style: plots.Grey, GuideOnly: true}
			reference.Points = l.Points(at, func(p view.Position) plots.Point {
				return plots.Point{Y: math.NaN(), Guide: targetAt(p).Reference}
			})
			panel.Target, panel.Series = plots.Line(math.NaN()), append(panel.Series, reference)
			points.used.Reference, points.used.Band = "", ""
		}
		chart.Panels = append(chart.Panels, panel)
	}
	chart.Marks, chart.LogY = points.used, q.log

	notes := append([]string{q.note, barsNote(chart)}, points.remarks...)
	if len(undrawn) > 0 {
		notes = append(notes, "No value to draw: "+strings.Join(undrawn, "; ")+".")
	}
	notes = append(notes, l.Omitted)
	drawn := plots.Styled{Chart: chart}
	if q.ownScales && r.Axes[r.Level].Len() > 1 && l.x != r.Level {
		drawn.Chart, notes = plots.OwnScales{Curves: chart}, append(notes, "Each level has its own scale.")
	}
	return r.figure(q.file, q.title, l.shows(q.axis), drawn, notes...)
}

func barsNote(chart plots.Curves) string {
	note := "Bars are 95% Monte Carlo intervals, and may be smaller than the marker."
	if len(chart.Categories) == 0 && len(chart.Panels[0].Series) > 1 {
		note += " Markers that would overlap are set side by side."
	}
	return note
}

// shows describes a chart of curves, for a reader who can't see it.
func (l *Layout) shows(yLabel string) string {
	text := yLabel
	if l.Axes[l.x].Len() > 1 {
		text += ", against " + l.lead.Name
	}
	var names []string
	for _, axis := range l.Varying(l.x) {
		names = append(names, view.KeyNames(l.Axes[axis]))
	}
	if len(l.Panels) > 1 {
		text += fmt.Sprintf(", in %d panels by %s", len(l.Panels), table.List(names))
	}
	return text
}
