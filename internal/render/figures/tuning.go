package figures

import (
	"math"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// OfTuning draws the tuned α against the swept key, between the two values that theory gives it.
func OfTuning(t *tune.Tuning) Figure {
	l := NewLayout(view.NewSpace(t.Scenario), t.Plot)
	chart := l.Frame("α of eq. 27")
	guide := func(y float64) plots.Point { return plots.Point{Y: math.NaN(), Guide: y} }
	kinds := []struct {
		label string
		style plots.Style
		point func(*tune.Row) plots.Point
	}{
		{"Calibrating α", plots.Style(method.Standard.Statistic("eq27").Style), func(r *tune.Row) plots.Point {
			return plots.Point{Y: r.Alpha, Low: r.Low, High: r.High, Guide: math.NaN()}
		}},
		{"α = N", 3, func(r *tune.Row) plots.Point { return guide(float64(r.Cell.Population.Size())) }},
		{"α = −nₒ, no correction", 4, func(r *tune.Row) plots.Point { return guide(-r.Observed()) }},
	}
	for i, at := range l.Panels {
		panel := plots.Panel{Title: l.Titles[i], Target: plots.Line(0)}
		for k, kind := range kinds {
			points := l.Points(at, func(p view.Position) plots.Point { return kind.point(t.Row(l.Cell(p), l.LevelIndex(p))) })
			panel.Series = append(panel.Series, plots.Series{Label: kind.label, Style: kind.style, Points: points, GuideOnly: k > 0})
		}
		chart.Panels = append(chart.Panels, panel)
	}
	return Figure{Name: "tuned-alpha", Figure: plots.Figure{
		Title:   "The α that calibrates eq. 27: " + input.Shorten(t.Name, 50),
		Caption: t.Setting() + " Bars are 95% intervals. A cell is left out if α has no effect in it, or its replicates are too few. " + l.Omitted,
		Chart:   chart,
	}}
}
