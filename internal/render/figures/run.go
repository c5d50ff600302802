package figures

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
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
	plot    scenario.Plot
	effect  bool // Some cell has μ₁ ≠ μ₂.
	undrawn int  // Statistics past the limit.
}

func newRun(v view.Run, plot scenario.Plot) run {
	r := run{Run: v, plot: plot, undrawn: max(len(v.Statistics)-mostStatistics, 0)}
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
	curves, overviews := r.rateFigures()
	figures := append(curves, r.curves(varianceRatio))
	if r.Any((*summary.Row).Biased) {
		figures = append(figures, r.curves(bias))
	}
	return append(figures, overviews...)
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
	if l.Omitted != "" || len(r.Varying()) > 1 {
		overviews = append(overviews, r.heatMap())
	}
	return curves, overviews
}

// style is fixed for a built-in statistic. Others take the looks that the run leaves free, whichever are selected.
func (r run) style(statistic string) plots.Style {
	if index := method.Index(statistic); index >= 0 {
		return plots.Style(index)
	}
	all := r.Summary.Statistics
	if len(all) > mostStatistics || !slices.Contains(all, statistic) {
		all = r.Statistics
	}
	free := view.Steps(mostStatistics)
	var own []string
	for _, name := range all {
		if index := method.Index(name); index >= 0 {
			free = slices.DeleteFunc(free, func(style int) bool { return style == index })
		} else {
			own = append(own, name)
		}
	}
	return plots.Style(free[slices.Index(own, statistic)])
}

// figure adds what every caption has. shows says what the chart is, for a reader who can't see it.
func (r run) figure(name, title, shows string, chart plots.Chart, notes ...string) Figure {
	if r.undrawn > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d of the %d statistics are drawn.", mostStatistics, mostStatistics+r.undrawn))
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
