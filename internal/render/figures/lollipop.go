package figures

import (
	"math"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// mostStemRows keeps a lollipop plot to a page. It counts the stems down all rows of panels.
const mostStemRows = 36

func (p *plotter) stem(row *summary.Row, style plots.Style) plots.Stem {
	if row == nil {
		return plots.Stem{Value: math.NaN(), Target: plots.Line(math.NaN())}
	}
	point := p.at(row)
	return plots.Stem{
		Value: point.Y, Low: point.Low, High: point.High, Hollow: point.Hollow,
		Target: p.target(row.Level), Style: style,
	}
}

// lollipop makes a chart of the stems that were plotted, with the sentences that they need.
func (p *plotter) lollipop(rows []string, panels ...plots.LollipopPanel) (plots.Styled, string) {
	p.used.Guide = "" // A stem has none.
	chart := plots.Lollipop{XLabel: p.axis, LogX: p.log, Rows: rows, Panels: panels, Marks: p.used}
	return plots.Styled{Chart: chart}, "Brackets are 95% Monte Carlo intervals. " + view.Sentences(p.remarks...)
}

// singleCell draws a run that sweeps nothing, with a row for each statistic.
func (r run) singleCell(q quantity) Figure {
	points := newPlotter(q)
	var panel plots.LollipopPanel
	for i, statistic := range r.Statistics {
		row := r.Row(make(view.Position, len(r.Axes)), statistic)
		panel.Stems = append(panel.Stems, points.stem(row, styleAt(i)))
	}
	chart, remarks := points.lollipop(r.Labels(), panel)
	return r.figure(q.file, q.title, q.axis+", with a row for each statistic", chart, q.note, remarks)
}

// lollipop draws the worst settings of a grid that is too large for curves.
func (r run) lollipop() Figure {
	q := sizeQuantity
	if m := r.Summary.Measures.Judged; m != measure.RejectionRate {
		q = r.quantityOf(m)
	} else if r.Axes[r.Level].Len() > 1 {
		q = relativeRate
	}
	x := chooseX(r.Space, r.Plot)
	axes := panelOrder(r.Space, r.Plot, x)
	if r.Axes[x].Len() > 1 { // x runs fastest, so that neighbouring rows show a trend.
		axes = append(axes, x)
	}
	settings := r.Passing(axes, r.Null)
	room := mostStemRows / ((len(r.Statistics) + 2) / 3) // Three panels stand side by side.
	if r.narrow() {
		room = r.stackedRows()
	}
	shown := r.furthest(settings, room)

	points := newPlotter(q)
	var panels []plots.LollipopPanel
	for i, statistic := range r.Statistics {
		panel := plots.LollipopPanel{Title: r.Label(statistic)}
		for _, p := range shown {
			panel.Stems = append(panel.Stems, points.stem(r.Row(p, statistic), styleAt(i)))
		}
		panels = append(panels, panel)
	}
	labels, headings, labelNote := r.newBinning(axes).labels(shown)
	chart, remarks := points.lollipop(labels, panels...)
	chart.RowHeadings = headings
	return r.figure("lollipop", "The settings furthest from the level", q.axis+", with a row for each setting",
		chart, r.choiceNote(len(shown), len(settings)), labelNote, remarks)
}
