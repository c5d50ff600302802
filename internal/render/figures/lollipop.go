package figures

import (
	"slices"

	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

const (
	mostStemRows = 36 // Over all rows of panels.
	bracketsNote = "Brackets are 95% Monte Carlo intervals."
)

// stems collects a lollipop plot of a quantity, and the sentences that its points need.
type stems struct {
	run
	quantity quantity
	chart    plots.Lollipop
	notes    []string
}

func (r run) newStems(q quantity) *stems {
	chart := plots.Lollipop{XLabel: q.axis, LogX: q.log,
		Marks: plots.Marks{Reference: q.marks.Reference, Band: q.marks.Band}}
	return &stems{r, q, chart, []string{bracketsNote}}
}

func (s *stems) at(p view.Position, statistic string) plots.Stem {
	row := s.Row(p, statistic)
	point, remark := s.quantity.at(row)
	if !slices.Contains(s.notes, remark) {
		s.notes = append(s.notes, remark)
	}
	if point.Hollow {
		s.chart.Marks.Hollow = s.quantity.marks.Hollow
	}
	return plots.Stem{
		Value: point.Y, Low: point.Low, High: point.High, Hollow: point.Hollow,
		Target: s.quantity.target(row.Level), Style: s.style(statistic),
	}
}

// singleCell draws a run that sweeps nothing, with a row for each statistic.
func (r run) singleCell(q quantity) Figure {
	s := r.newStems(q)
	var panel plots.LollipopPanel
	for _, statistic := range r.Statistics {
		s.chart.Rows = append(s.chart.Rows, r.Label(statistic))
		panel.Stems = append(panel.Stems, s.at(make(view.Position, len(r.Axes)), statistic))
	}
	s.chart.Panels = []plots.LollipopPanel{panel}
	shows := q.axis + ", with a row for each statistic"
	return r.figure(q.file, q.title, shows, s.chart, slices.Insert(s.notes, 0, q.note)...)
}

// lollipop draws the worst settings of a grid that is too large for curves.
func (r run) lollipop() Figure {
	q := r.rate()
	if r.Axes[r.Level].Len() > 1 {
		q = relativeRate
	} else {
		q.axis, q.log = falsePositiveRate, true
	}
	x := chooseX(r.Space, r.plot).axis
	// x runs fastest, so that neighbouring rows show a trend.
	axes := slices.DeleteFunc(append(panelOrder(r.Space, r.plot, x), x), func(axis int) bool {
		return r.Axes[axis].Len() == 1
	})
	settings := r.nullPositions(axes)
	panelRows := (len(r.Statistics) + 2) / 3
	shown := r.furthest(settings, mostStemRows/panelRows)

	s := r.newStems(q)
	for _, statistic := range r.Statistics {
		panel := plots.LollipopPanel{Title: r.Label(statistic)}
		for _, p := range shown {
			panel.Stems = append(panel.Stems, s.at(p, statistic))
		}
		s.chart.Panels = append(s.chart.Panels, panel)
	}
	b := r.newBinning(axes)
	rows := make([][]int, len(shown))
	for i, p := range shown {
		rows[i] = b.binsOf(p)
	}
	var labelNote string
	s.chart.Rows, labelNote = b.labels(rows)
	notes := slices.Concat([]string{r.choiceNote(len(shown), len(settings)), labelNote}, s.notes)
	shows := q.axis + ", with a row for each setting"
	return r.figure("lollipop", "The settings furthest from the level", shows, s.chart, notes...)
}
