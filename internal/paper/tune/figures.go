package tune

import (
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// Figures draws the tuned α against the formula's, and against the swept key. A figure with no point is left out.
func (t *Tuning) Figures() (drawn []figures.Figure) {
	if slices.ContainsFunc(t.Rows, (*Row).hasBothAlphas) {
		drawn = append(drawn, t.againstFormula())
	}
	if slices.ContainsFunc(t.Rows, (*Row).isTuned) {
		drawn = append(drawn, t.againstKey())
	}
	return drawn
}

func (r *Row) hasBothAlphas() bool { return r.isTuned() && !math.IsNaN(r.AlphaAuto()) }

// formulaStyles give each of the formula's verdicts a look. The faults come last, so that nothing hides them.
var formulaStyles = []struct {
	verdict measure.Verdict
	style   plots.Style
}{{measure.Inconclusive, plots.Grey}, {measure.Calibrated, 2}, {measure.Conservative, 1}, {measure.Liberal, 0}}

func (t *Tuning) againstFormula() figures.Figure {
	chart := plots.Scatter{
		XLabel: "α by formula ÷ N", YLabel: "Tuned α ÷ N",
		Rules: []plots.Rule{{Label: "Tuned = formula", Slope: 1}},
	}
	shown := list.Where(t.Rows, (*Row).hasBothAlphas)
	for _, look := range formulaStyles {
		cloud := plots.Cloud{Label: "Formula " + string(look.verdict), Style: look.style}
		for _, row := range Auto.having(look.verdict, shown) {
			cloud.Dots = append(cloud.Dots, plots.Dot{X: row.AlphaAuto() / row.Total(), Y: row.OverTotal()})
		}
		if len(cloud.Dots) > 0 {
			chart.Clouds = append(chart.Clouds, cloud)
		}
	}
	var omitted string
	if left := len(t.Rows) - len(shown); left > 0 {
		omitted = fmt.Sprintf("The figure leaves out %s where either α doesn't exist.", t.count(left))
	}
	return figures.Figure{
		Name: "tuned-against-formula",
		Alt:  "The tuned α against the formula's, both over N, for " + t.count(len(shown)) + ".",
		Figure: plots.Figure{
			Title: "Tuned α against the formula: " + input.Shorten(t.Name, longestName),
			Caption: view.Sentences("Above the line, the formula corrects too little. "+
				"A marker gives the verdict on the formula's own rate. N counts the rows of both classes.", t.setting(),
				omitted),
			Chart: chart,
		},
	}
}

const longestName = 50

// highestDrawn bounds α/N, so that a cell with next to no observed rows doesn't flatten every panel.
func (t *Tuning) highestDrawn() float64 {
	const timesUsual = 8
	ratios := sortedRatios(t.Rows)
	upperQuartile := ratios[len(ratios)*3/4]
	return math.Round(timesUsual * max(upperQuartile, 1))
}

func (t *Tuning) againstKey() figures.Figure {
	l := figures.NewLayout(view.NewSpace(t.Scenario), t.Plot)
	chart := l.Frame("α of eq. 27 ÷ N")
	eq27 := plots.Style(method.Standard.Statistic("eq27").Style)
	highest, strays := t.highestDrawn(), 0
	guide := func(y float64) plots.Point { return plots.Point{Y: math.NaN(), Guide: y} }
	kinds := []struct {
		plots.Series
		point func(*Row) plots.Point
	}{
		{plots.Series{Label: "Tuned α", Style: eq27}, func(r *Row) plots.Point {
			if r.OverTotal() > highest {
				strays++
				return plots.Point{Y: math.NaN()}
			}
			return plots.Point{Y: r.OverTotal(), Low: r.Low / r.Total(), High: r.High / r.Total()}
		}},
		{plots.Series{Label: "Formula", Style: 0, GuideOnly: true}, func(r *Row) plots.Point {
			return guide(r.AlphaAuto() / r.Total())
		}},
		{plots.Series{Label: "α = −nₒ, no correction", Style: plots.Grey, GuideOnly: true}, func(r *Row) plots.Point {
			return guide(-r.Observed() / r.Total())
		}},
	}
	for i, at := range l.Panels {
		panel := plots.Panel{Title: l.Titles[i]}
		for _, kind := range kinds {
			kind.Points = l.Points(at, func(p view.Position) plots.Point {
				return kind.point(t.Row(l.Cell(p), l.LevelIndex(p)))
			})
			panel.Series = append(panel.Series, kind.Series)
		}
		chart.Panels = append(chart.Panels, panel)
	}
	var offScale string
	if strays > 0 {
		offScale = fmt.Sprintf("The figure leaves out %s with α over %s N.", t.count(strays), table.Brief(highest))
	}
	shown := Tuning{Scenario: l.Scenario()}
	return figures.Figure{
		Name: "tuned-alpha", Alt: "The tuned α over N in each cell, with the formula's α and the α of no correction.",
		Figure: plots.Figure{
			Title: "The α that calibrates eq. 27: " + input.Shorten(t.Name, longestName),
			Caption: view.Sentences("Bars are 95% intervals. A cell has no point if α can't be tuned in it.",
				offScale, shown.setting(), l.Omitted),
			Chart: chart,
		},
	}
}
