package figures

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// measure says how one measure is drawn.
type quantity struct {
	label  string
	marks  plots.Marks
	target func(level float64) plots.Target
	point  func(*summary.Row) plots.Point
}

// curves draws a measure for each statistic, and notes those with nothing to draw.
func (r *run) curves(l *layout, m quantity) (chart plots.Curves, notes string) {
	chart = l.frame(m.label)
	chart.Marks = m.marks
	empty := slices.Clone(r.statistics)
	for i, at := range l.panels {
		panel := plots.Panel{Title: l.titles[i], Target: m.target(r.Levels[at.along(r.level)])}
		if l.x.axis == r.level && r.level >= 0 && r.power && panel.Target.Low < panel.Target.High {
			panel.Target, chart.Marks.Reference, chart.Marks.Band = plots.Line(math.NaN()), "", "" // No one line is the level.
		}
		for _, statistic := range r.statistics {
			points := l.points(at, func(p position) plots.Point {
				point := m.point(r.row(p, statistic))
				point.Hollow = m.marks.Hollow != "" && r.unearned(p, statistic)
				if !math.IsNaN(point.Guide) {
					chart.Marks.Guide = "Theory, large n"
				}
				if !math.IsNaN(point.Y) {
					empty = slices.DeleteFunc(empty, func(name string) bool { return name == statistic })
				}
				return point
			})
			panel.Series = append(panel.Series, plots.Series{Label: r.label(statistic), Style: r.style(statistic), Points: points})
		}
		chart.Panels = append(chart.Panels, panel)
	}
	notes = "Bars are 95% intervals, often smaller than the marker; markers that would overlap are set side by side." + l.omitted
	if len(empty) > 0 {
		for i, statistic := range empty {
			empty[i] = r.label(statistic)
		}
		notes += " No value to draw, as these cells have too few observed rows or defined replicates: " + strings.Join(empty, "; ") + "."
	}
	return chart, notes
}

func estimatePoint(e measure.Estimate, guide float64) plots.Point {
	low, high := e.Interval(measure.Z95)
	return plots.Point{Y: e.Value, Low: low, High: high, Guide: guide}
}

func (r *run) rateCurves(l *layout) Figure {
	marks, hollowNote := r.rateMarks()
	chart, notes := r.curves(l, quantity{r.rateAxis(), marks, r.levelTarget, r.ratePoint})
	chart.LogY = !r.power
	return r.figure("rejection-rate", r.rateName(), notes+hollowNote, chart)
}

func (r *run) ratioCurves(l *layout) Figure {
	omitted := ""
	one := func(float64) plots.Target { return plots.Line(1) }
	chart, notes := r.curves(l, quantity{"Estimated ÷ true variance of Δ", plots.Marks{Reference: "Ratio of 1"}, one, func(row *summary.Row) plots.Point {
		if row.Unreliable {
			omitted = " Unreliable ratios, where a slope may be fitted on very few rows, are left out."
			return estimatePoint(measure.NoEstimate(), row.Theory.VarianceRatio)
		}
		return estimatePoint(row.VarianceRatio, row.Theory.VarianceRatio)
	}})
	chart.LogY = true
	return r.figure("variance-ratio", "Variance ratio", "Under 1, the variance is underestimated. "+notes+omitted, chart)
}

func (r *run) biasCurves(l *layout) Figure {
	zero := func(float64) plots.Target { return plots.Line(0) }
	chart, notes := r.curves(l, quantity{"Mean of Δ less μ₁ − μ₂", plots.Marks{Reference: "No bias"}, zero, func(row *summary.Row) plots.Point {
		return estimatePoint(row.Bias, math.NaN())
	}})
	return r.figure("bias", "Bias", "A variance ratio can't show a bias, and no α cures one. "+notes, chart)
}
