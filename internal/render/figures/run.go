package figures

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// mostStatistics is as many as have a look of their own. Only a file of estimates can have more.
const mostStatistics = 16

// run is what is drawn, and how it is laid out.
type run struct {
	view.Run
	whole   view.Run // Before any selection.
	plot    scenario.Plot
	effect  bool // Some cell has μ₁ ≠ μ₂.
	undrawn int  // Statistics past the limit.
}

func newRun(v view.Run, plot scenario.Plot) run {
	r := run{Run: v, whole: view.Whole(v.Summary), plot: plot, undrawn: max(len(v.Statistics)-mostStatistics, 0)}
	r.Statistics = v.Statistics[:len(v.Statistics)-r.undrawn]
	return r.over(v.Space)
}

// over is the run over a narrower space.
func (r run) over(sp *view.Space) run {
	r.Space = sp
	r.effect = r.HasEffect()
	return r
}

// OfRun makes the figures that a run calls for.
func OfRun(v view.Run, plot scenario.Plot) []Figure {
	r := newRun(v, plot)
	figures, overviews := r.rateFigures()
	for _, m := range measure.All {
		if m != measure.RejectionRate && r.callsFor(m) {
			figures = append(figures, r.curves(quantityOf(m)))
		}
	}
	return slices.Concat(figures, r.faultyTails(), overviews)
}

// faultyTails draws each tail that has a one-sided fault, at the first level that shows it.
// Where the cause is bias, the figure of the bias says it already.
func (r run) faultyTails() (figures []Figure) {
	for _, tail := range []summary.Tail{summary.UpperTail, summary.LowerTail} {
		for level := range r.Axes[r.Level].Len() {
			at := r.over(r.Narrow(r.Level, level))
			if at.Any(func(row *summary.Row) bool { return row.FaultyTail() == tail && !row.Biased() }) {
				figures = append(figures, at.curves(tailRate(tail)))
				break
			}
		}
	}
	return figures
}

// OfMeasures makes the figures of some measures, whether or not the run calls for them.
func OfMeasures(v view.Run, plot scenario.Plot, measures []*measure.Measure) (figures []Figure) {
	r := newRun(v, plot)
	for _, m := range measures {
		switch m {
		case measure.RejectionRate:
			curves, overviews := r.rateFigures()
			figures = slices.Concat(figures, curves, overviews)
		case measure.RejectionUpper: // The lower tail is the rest of the rate, and has no name to be asked for by.
			figures = append(figures, r.curves(quantityOf(m)), r.curves(tailRate(summary.LowerTail)))
		default:
			figures = append(figures, r.curves(quantityOf(m)))
		}
	}
	return figures
}

func (r run) callsFor(m *measure.Measure) bool {
	if m == measure.Bias {
		return r.Any((*summary.Row).Biased)
	}
	return m.Drawn != nil && r.Has(m) && r.Any(func(row *summary.Row) bool {
		return m.Drawn(measure.Target{Level: row.Level, Effect: row.Cell.Population.Effect()})
	})
}

// rateFigures shows the rejection rate: as curves, and as overviews of what those can't take in.
func (r run) rateFigures() (curves, overviews []Figure) {
	l := NewLayout(r.Space, r.plot)
	calibrates := r.Axes[r.Level].Len() > 1 && len(r.judgedLevels()) > 1
	onlyLevels := l.x.axis == r.Level || len(r.Varying(r.Level)) == 0
	if !calibrates || !onlyLevels || r.effect {
		curves = append(curves, r.curves(r.rate()))
	}
	if calibrates {
		curves = append(curves, r.calibration())
	}
	if l.Omitted != "" && r.Any(judged) {
		overviews = append(overviews, r.lollipop())
	}
	// Where the curves show every cell, a heat map adds only the verdicts.
	if l.Omitted != "" || len(r.Varying()) > 1 && !r.effect {
		overviews = append(overviews, r.heatMap())
	}
	return curves, overviews
}

// style is fixed for a statistic of the registry. Others take the looks that the whole run leaves free.
func (r run) style(statistic string) plots.Style {
	fixed := func(series scenario.Series) bool {
		return series.Method.Style >= 0 && series.Method.Style < mostStatistics
	}
	if series := r.Series(statistic); fixed(series) && series.Statistic == statistic {
		return plots.Style(series.Method.Style)
	}
	all := r.whole
	if len(all.Statistics) > mostStatistics || !slices.Contains(all.Statistics, statistic) {
		all = r.Run
	}
	free := view.Steps(mostStatistics)
	var own []string
	for _, name := range all.Statistics {
		if series := all.Series(name); fixed(series) && series.Statistic == name {
			free = slices.DeleteFunc(free, func(style int) bool { return style == series.Method.Style })
		} else {
			own = append(own, name)
		}
	}
	return plots.Style(free[slices.Index(own, statistic)])
}

// figure adds what every caption has. shows says what the chart is, for a reader who can't see it.
func (r run) figure(name, title, shows string, chart plots.Chart, notes ...string) Figure {
	if r.undrawn > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d of the %d statistics are drawn.",
			mostStatistics, mostStatistics+r.undrawn))
	}
	var labels []string
	for _, statistic := range r.Statistics {
		labels = append(labels, r.Label(statistic))
	}
	return Figure{
		Name: name,
		Alt:  shows + ". Statistics: " + strings.Join(labels, "; ") + ".",
		Figure: plots.Figure{
			Title:   title + ": " + input.Shorten(r.Summary.Name, 50),
			Caption: view.Sentences(append(notes, r.Setting())...),
			Chart:   chart,
		},
	}
}
