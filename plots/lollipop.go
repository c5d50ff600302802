package plots

import "gonum.org/v1/plot/vg"

// Lollipop shows a value with its interval for each named row, on a stem from that row's reference.
type Lollipop struct {
	XLabel string
	LogX   bool // Use a log scale if the values are positive and span a wide range.
	Rows   []string
	Panels []LollipopPanel
	Marks  Marks
}

// LollipopPanel has a stem for each row.
type LollipopPanel struct {
	Title string
	Stems []Stem
}

// Stem is a value with its interval.
type Stem struct {
	Value, Low, High float64
	Target           Target
	Style            Style
	Hollow           bool
}

func (l Lollipop) layOut(g *grid) {
	const leastPanelWidth = 70
	g.sideways, g.legend = true, l.Marks.legend()
	var values []float64
	stems := make([][]Stem, len(l.Panels))
	for i, panel := range l.Panels {
		g.titles = append(g.titles, panel.Title)
		for _, s := range panel.Stems {
			s.Target = s.Target.drawn(l.Marks)
			s.Low, s.High = interval(s.Low, s.High)
			stems[i] = append(stems[i], s)
			values = append(values, s.Value, s.Low, s.High, s.Target.Reference, s.Target.Low, s.Target.High)
		}
	}
	rows, rowHeight := rowAxis(l.Rows, g.rowHeadings, g.width)
	g.share(rows)
	g.fitColumns(0, leastPanelWidth)
	rowHeight = max(rowHeight, 11)
	if len(l.Rows) <= 12 && g.rows() == 1 {
		rowHeight = max(rowHeight, 17)
	}
	g.panelHeight = rowHeight * vg.Length(max(len(l.Rows), 1))
	g.setX(newAxis(values, logIf(l.LogX)), l.XLabel)
	g.content = func(index int, p panel) {
		p.drawTargets(stems[index])
		for row, s := range stems[index] {
			p.drawStem(s, float64(row))
		}
	}
}

func (p panel) span(fromX, fromY, toX, toY float64) []vg.Point {
	return []vg.Point{p.point(fromX, fromY), p.point(toX, toY)}
}

// drawTargets gives neighbouring rows with one target one rectangle, so that no seam shows.
func (p panel) drawTargets(stems []Stem) {
	first := 0
	for row, s := range stems {
		if row == len(stems)-1 || stems[row+1].Target != s.Target {
			p.drawTarget(s.Target, float64(first)-0.5, float64(row)+0.5)
			first = row + 1
		}
	}
}

func (p panel) drawStem(s Stem, row float64) {
	if !finite(s.Value) {
		p.note("undefined", vg.Point{X: p.Center().X, Y: p.point(0, row).Y})
		return
	}
	look := p.looks.of(s.Style)
	if finite(s.Target.Reference) {
		p.StrokeLines(look.line(0.5), p.span(s.Target.Reference, row, s.Value, row))
	}
	if s.Low < s.High && p.x.holds(s.Value) {
		bar, up := p.span(s.Low, row, s.High, row), vg.Point{Y: 3.5}
		bracket := func(end vg.Point) []vg.Point { return []vg.Point{end.Sub(up), end.Add(up)} }
		p.StrokeLines(look.line(0.8), bar, bracket(bar[0]), bracket(bar[1]))
	}
	p.mark(look, s.Value, p.point(s.Value, row), s.Hollow)
}
