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

// mostStatistics is how many statistics can have a look of their own. Only a file of estimates has more.
const mostStatistics = 16

// run is the part of a run that is drawn, and how it is laid out.
type run struct {
	view.Run
	plot    scenario.Plot
	styles  map[string]plots.Style // By the statistic's name.
	undrawn int                    // How many statistics were past the limit.
}

func newRun(v view.Run, plot scenario.Plot) run {
	r := run{Run: v, plot: plot, undrawn: max(len(v.Statistics)-mostStatistics, 0)}
	r.Statistics = v.Statistics[:len(v.Statistics)-r.undrawn]
	// A statistic keeps the look that it has in the whole run, if all of those have one.
	whole := view.Whole(v.Summary).Statistics
	if len(whole) > mostStatistics || len(whole) > len(v.Summary.Statistics) {
		whole = r.Statistics
	}
	r.styles = stylesOf(whole)
	return r
}

// stylesOf gives a built-in statistic its fixed look, and the others the looks that are left.
func stylesOf(statistics []view.Statistic) map[string]plots.Style {
	styles, free := map[string]plots.Style{}, view.Steps(mostStatistics)
	for _, s := range statistics {
		if i := slices.Index(free, s.Method.Style); i >= 0 {
			styles[s.Name], free = plots.Style(s.Method.Style), slices.Delete(free, i, i+1)
		}
	}
	for _, s := range statistics {
		if _, fixed := styles[s.Name]; !fixed {
			styles[s.Name], free = plots.Style(free[0]), free[1:]
		}
	}
	return styles
}

// at is [view.Run.At].
func (r run) at(axis int, steps ...int) run {
	r.Run = r.At(axis, steps...)
	return r
}

// OfRun makes the figures that a run calls for.
func OfRun(v view.Run, plot scenario.Plot) []Figure {
	r := newRun(v, plot)
	figures, overviews := r.rateFigures()
	for _, m := range v.Summary.Measures.Measures {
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
			at := r.at(r.Level, level)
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

// callsFor reports whether a measure gets a figure without being asked for.
func (r run) callsFor(m *measure.Measure) bool {
	if m == measure.Bias {
		return r.Any((*summary.Row).Biased)
	}
	return m.Drawn != nil && r.Has(m) && r.Any(func(row *summary.Row) bool { return m.Drawn(row.Target()) })
}

// rateFigures shows the rejection rate as curves. Where the grid is too large for those, overviews cover the rest.
func (r run) rateFigures() (curves, overviews []Figure) {
	l := NewLayout(r.Space, r.plot)
	// The figure of calibration has the level along x. If nothing else varies, it stands in for that of the rate.
	calibrates := r.Axes[r.Level].Len() > 1 && len(r.judgedLevels()) > 1
	onlyLevels := l.x.axis == r.Level || len(r.Varying(r.Level)) == 0
	if !calibrates || !onlyLevels || r.HasEffect() {
		curves = append(curves, r.curves(r.rate()))
	}
	if calibrates {
		curves = append(curves, r.calibration())
	}
	if l.Omitted != "" && r.Any(judged) {
		overviews = append(overviews, r.lollipop())
	}
	// Where the curves show every cell, a heat map adds only the verdicts.
	if l.Omitted != "" || len(r.Varying()) > 1 && !r.HasEffect() {
		overviews = append(overviews, r.heatMap())
	}
	return curves, overviews
}

// figure adds what every caption has. shows says what the chart is, for a reader who can't see it.
func (r run) figure(name, title, shows string, chart plots.Chart, notes ...string) Figure {
	if r.undrawn > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d of the %d statistics are drawn.",
			mostStatistics, mostStatistics+r.undrawn))
	}
	return Figure{
		Name: name,
		Alt:  shows + ". Statistics: " + strings.Join(r.Labels(), "; ") + ".",
		Figure: plots.Figure{
			Title:   title + ": " + input.Shorten(r.Summary.Name, 50),
			Caption: view.Sentences(append(notes, r.Setting())...),
			Chart:   chart,
		},
	}
}
