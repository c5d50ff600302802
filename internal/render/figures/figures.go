// Package figures decides which series of a run go into which figure.
package figures

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// Figure is a figure with the stem of its file names.
type Figure struct {
	Name string
	plots.Figure
}

// mostPainters bounds memory, since each PNG in the making holds a large bitmap.
const mostPainters = 4

// Stage draws each figure as PNG and SVG.
func Stage(ctx context.Context, dir *outdir.Dir, workers int, figures []Figure) error {
	return engine.Pool{Workers: min(workers, mostPainters)}.Run(ctx, func(yield func(engine.Task) bool) {
		for _, figure := range figures {
			task := func(ctx context.Context) (func() error, error) {
				err := dir.Stage(ctx, figure.Name+".png", figure.WritePNG)
				if err == nil {
					err = dir.Stage(ctx, figure.Name+".svg", figure.WriteSVG)
				}
				return func() error { return nil }, err
			}
			if !yield(task) {
				return
			}
		}
	})
}

// mostStatistics is as many as have a look of their own. Only a file of estimates can have more.
var mostStatistics = len(method.Entries)

// run is a summary seen as statistics over a space.
type run struct {
	*summary.Summary
	*space
	statistics []string
	series     map[scenario.Series]int // Only series with an α, since NaN equals nothing.
	alphas     []scenario.Value
	power      bool // Some cell is not under H0.
}

// OfRun makes a run's figures.
func OfRun(s *summary.Summary) []Figure {
	r := &run{Summary: s, statistics: s.Statistics[:min(len(s.Statistics), mostStatistics)], series: map[scenario.Series]int{}}
	seen := map[scenario.Value]bool{}
	for i, series := range s.Series {
		if math.IsNaN(series.Alpha.Number) {
			continue
		}
		if r.series[series] = i; !seen[series.Alpha] {
			r.alphas, seen[series.Alpha] = append(r.alphas, series.Alpha), true
		}
	}
	r.space = newSpace(s.Scenario, r.alphas)
	biased := false
	for row := range s.Rows() {
		biased, r.power = biased || row.Biased(), r.power || row.Cell.Population.Effect() != 0
	}

	l := r.layOut(s.Plot)
	figures := []Figure{r.rateCurves(&l), r.ratioCurves(&l)}
	if biased {
		figures = append(figures, r.biasCurves(&l))
	}
	figures = append(figures, r.lollipop())
	if len(r.axes) > 0 {
		figures = append(figures, r.heatMap())
	}
	return figures
}

// row finds a statistic's row at a position. One that takes no α is the same all along that axis.
func (r *run) row(p position, statistic string) *summary.Row {
	series := slices.IndexFunc(r.Series, func(s scenario.Series) bool { return s.Statistic == statistic })
	if len(r.alphas) > 0 {
		if index, ok := r.series[scenario.Series{Statistic: statistic, Alpha: r.alphas[p.along(r.alpha)]}]; ok {
			series = index
		}
	}
	return r.Row(r.cell(p), series, p.along(r.level))
}

func (r *run) label(statistic string) string {
	label := input.Shorten(statistic, 30)
	if index := method.Index(statistic); index >= 0 {
		label = method.Entries[index].Label
	}
	if len(r.alphas) == 1 {
		if _, ok := r.series[scenario.Series{Statistic: statistic, Alpha: r.alphas[0]}]; ok {
			label += ", " + scenario.AlphaKey.Describe(r.alphas[0])
		}
	}
	return label
}

// style is fixed for a built-in statistic. Others take the looks that this run leaves free, from the last.
func (r *run) style(statistic string) plots.Style {
	if index := method.Index(statistic); index >= 0 {
		return plots.Style(index)
	}
	style := len(method.Entries)
	for _, other := range r.statistics {
		if method.Index(other) >= 0 {
			continue
		}
		for style--; slices.Contains(r.statistics, method.Entries[style].Name); {
			style--
		}
		if other == statistic {
			break
		}
	}
	return plots.Style(style)
}

func (r *run) figure(name, title, notes string, chart plots.Chart) Figure {
	if len(r.statistics) < len(r.Statistics) {
		notes += fmt.Sprintf(" Only the first %d statistics are drawn.", len(r.statistics))
	}
	return Figure{name, plots.Figure{
		Title:   title + ": " + input.Shorten(r.Name, 50),
		Caption: r.Setting() + " From " + r.Design() + " " + strings.TrimSpace(notes),
		Chart:   chart,
	}}
}

func (r *run) rateName() string {
	if r.power {
		return "Rejection rate"
	}
	return "False-positive rate"
}

// relative reports whether rates are drawn over their level, so that several levels can share an axis.
func (r *run) relative() bool { return len(r.Levels) > 1 && !r.power }

func (r *run) rateAxis() string {
	if r.relative() {
		return r.rateName() + " ÷ level"
	}
	return r.rateName()
}

func (r *run) ratePoint(row *summary.Row) plots.Point {
	unit, guide := 1.0, row.Theory.RejectionRate
	if r.relative() {
		unit = row.Level
	} else if r.power { // Theory covers only the one H0 point of a power curve.
		guide = math.NaN()
	}
	return plots.Point{Y: row.Rejection.Value / unit, Low: row.Rejection.Low / unit, High: row.Rejection.High / unit, Guide: guide / unit}
}

func (r *run) levelTarget(level float64) plots.Target {
	if r.relative() {
		level = 1
	}
	low, high := measure.BradleyBand(level)
	return plots.Target{Reference: level, Low: low, High: high}
}

// rateMarks names the marks of a figure of rates, and says what hollow ones mean.
func (r *run) rateMarks() (marks plots.Marks, note string) {
	marks = plots.Marks{Reference: "Level", Band: "Bradley's band"}
	if r.power {
		marks.Hollow = "Level not shown to hold"
		note = " A hollow marker is not power: the test exceeds Bradley's band in the matching cell with μ₁ = μ₂, or may, or the grid has no such cell."
	}
	return marks, note
}

// unearned reports whether a rate under H1 belongs to a test that is not shown to hold its level.
// It looks at the H0 cell that differs only along the axes that move the class means.
func (r *run) unearned(p position, statistic string) bool {
	if !r.power {
		return false
	}
	holds := func(at position) bool {
		row := r.row(at, statistic)
		_, most := measure.BradleyBand(row.Level)
		return row.Rejection.High <= most
	}
	isNull := func(at position) bool { return r.Cells[r.cell(at)].Population.Effect() == 0 }
	if isNull(p) {
		return !holds(p)
	}
	for _, name := range []string{"mu_2", "mu_1"} {
		if axis := r.axisOf(scenario.Lookup(name)); axis >= 0 {
			at := slices.Clone(p)
			for at[axis] = 0; at[axis] < r.axes[axis].Len(); at[axis]++ {
				if isNull(at) {
					return !holds(at)
				}
			}
		}
	}
	return true
}
