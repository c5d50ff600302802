package figures

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// Options are a reader's choices for the figures of a run. What is left at its zero value is chosen from the run.
type Options struct {
	scenario.Plot
	Together   *scenario.Key          // A key whose values share a panel, as the statistics do.
	Measures   []*measure.Measure     // By default, those that the run calls for.
	Colors     map[string]color.Color // By the name of a statistic or an imputer.
	Width      float64                // In inches. A narrow overview has fewer rows, so that it still fits a page.
	Across, Up plots.Axis             // The horizontal axis and the vertical one.
}

// run is the part of a run that is drawn, and how.
type run struct {
	view.Run
	Options
	undrawn int // How many statistics were past the limit.
}

// at is [view.Run.At].
func (r run) at(axis int, steps ...int) run {
	r.Run = r.At(axis, steps...)
	return r
}

// OfRun makes the figures that a run calls for.
func OfRun(v view.Run, plot scenario.Plot) []Figure { return Chosen(v, Options{Plot: plot}) }

// Chosen makes the figures of a run as options ask. The main figure comes first.
func Chosen(v view.Run, options Options) (figures []Figure) {
	r := run{Run: v, Options: options, undrawn: max(len(v.Statistics)-mostStatistics, 0)}
	r.Statistics = v.Statistics[:len(v.Statistics)-r.undrawn]
	set, measures := v.Summary.Measures, options.Measures
	if len(measures) == 0 {
		uncalled := func(m *measure.Measure) bool { return !r.callsFor(m) }
		measures = slices.DeleteFunc(slices.Clone(set.Measures), uncalled)
	}
	if slices.Contains(measures, set.Judged) && slices.Contains(measures, set.Merit) {
		figures = append(figures, r.tradeoff())
	}
	var overviews []Figure
	for _, m := range measures {
		switch m {
		case set.Judged:
			figures, overviews = append(figures, r.rateFigures()...), r.overviews()
		case measure.RejectionUpper: // The lower tail is the rest of the rate, and has no name to be asked for by.
			figures = append(figures, r.curves(tailRate(summary.UpperTail)), r.curves(tailRate(summary.LowerTail)))
		case measure.AdjustedPower: // It exists only where there is an effect.
			part := r
			part.Run, _ = r.Within(r.Effect)
			figures = append(figures, part.curves(r.quantityOf(m)))
		default:
			figures = append(figures, r.curves(r.quantityOf(m)))
		}
	}
	if len(options.Measures) == 0 {
		figures = append(figures, r.faultyTails()...)
	}
	return append(figures, overviews...)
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

// callsFor reports whether a measure gets a figure without being asked for.
func (r run) callsFor(m *measure.Measure) bool {
	if m == r.Summary.Measures.Judged {
		return true
	}
	if m == measure.Bias {
		return r.Any((*summary.Row).Biased)
	}
	return m.Drawn != nil && r.Has(m) && r.Any(func(row *summary.Row) bool { return m.Drawn(row.Target()) })
}

// rateFigures draws the judged measure. Where some cells have an effect and some have none, their rates are power and
// size. Those differ tenfold, so each gets a figure, with its own axis.
func (r run) rateFigures() (figures []Figure) {
	if r.Summary.Measures.Judged != measure.RejectionRate {
		return []Figure{r.curves(r.quantityOf(r.Summary.Measures.Judged))}
	}
	x := chooseX(r.overlaid().Space, r.Plot)
	// With several levels there is a figure of calibration, with the level along x. It replaces the figure of the size
	// if power has a figure too, or if that of the size would only run along the levels as well.
	calibrates := r.Axes[r.Level].Len() > 1 && len(r.judgedLevels()) > 1
	onlyLevels := x == r.Level || len(r.Varying(r.Level)) == 0
	size, power := r, r
	var hasSize, hasPower bool
	size.Run, hasSize = r.Within(r.Null)
	power.Run, hasPower = r.Within(r.Effect)
	standsIn := calibrates && (onlyLevels || hasPower)
	if hasSize && !standsIn {
		q := sizeQuantity
		if hasPower {
			q.file = "size"
		}
		figures = append(figures, size.curves(q))
	}
	if calibrates {
		figures = append(figures, r.overlaid().calibration())
	}
	if hasPower && power.Axes[x].Len() < r.Axes[x].Len() { // A curve of power against the effect starts from the size.
		power = r
	}
	if hasPower {
		figures = append(figures, power.curves(powerQuantity))
	}
	return figures
}

// overviews show the judged measure over a grid that is too large for curves.
func (r run) overviews() (figures []Figure) {
	partial := NewLayout(r.overlaid().Space, r.Plot).Omitted != ""
	if partial && r.Any(judged) {
		figures = append(figures, r.lollipop())
	}
	// Where the curves show every cell, a heat map adds only the verdicts.
	if partial || len(r.Varying()) > 1 && !r.HasEffect() {
		figures = append(figures, r.heatMap())
	}
	return figures
}

// figure gives a chart the run's looks and axes, and adds what every caption has.
// shows says what the chart is, for a reader who can't see it.
func (r run) figure(name, title, shows string, chart plots.Styled, notes ...string) Figure {
	if r.undrawn > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d of the %d statistics are drawn.",
			mostStatistics, mostStatistics+r.undrawn))
	}
	if name != "grid" && cmp.Or(r.Across.Low, r.Across.High, r.Up.Low, r.Up.High) != nil {
		notes = append(notes, "The axes were cut: a point beyond them is left out, or shown by an arrowhead.")
	}
	chart.Looks, chart.X, chart.Y = r.looks(), r.Across, r.Up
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
