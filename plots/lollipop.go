package plots

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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

// rowAxis lists names from the top down.
func rowAxis(names []string, most int) axis {
	a := categoryAxis(names, most)
	a.low, a.high = a.high, a.low
	return a
}

func (l Lollipop) grid() *grid {
	g := &grid{xLabel: l.XLabel, y: rowAxis(l.Rows, max(len(l.Rows), 1))}
	var values []float64
	for _, panel := range l.Panels {
		g.titles = append(g.titles, panel.Title)
		for _, s := range panel.Stems {
			values = append(values, s.Value, s.Low, s.High, s.Target.Reference, s.Target.Low, s.Target.High)
		}
	}
	g.columns = balancedColumns(len(l.Panels), 3)
	rowHeight := vg.Length(11)
	if len(l.Rows) <= 12 && g.rows() == 1 {
		rowHeight = 17
	}
	g.panelHeight = rowHeight * vg.Length(max(len(l.Rows), 1))
	logAbove := 0.0
	if l.LogX {
		logAbove = 8
	}
	if g.x = newAxis(values, max(7/g.columns, 3), logAbove); g.x.log {
		g.xLabel += " (log scale)"
	}
	return g
}

func (l Lollipop) height() vg.Length { return l.grid().height() }

func (l Lollipop) legend() []legendEntry { return l.Marks.legend() }

func (l Lollipop) draw(canvas draw.Canvas) {
	g := l.grid()
	g.draw(canvas, func(index int, area draw.Canvas) {
		stems := l.Panels[index].Stems
		span := func(fromX, fromRow, toX, toRow float64) []vg.Point {
			return []vg.Point{g.point(area, fromX, fromRow), g.point(area, toX, toRow)}
		}
		// Rows with one target share one rectangle, so that no seam shows.
		for first := 0; first < len(stems); {
			target := stems[first].Target
			count := slices.IndexFunc(stems[first+1:], func(s Stem) bool { return s.Target != target }) + 1
			if count == 0 {
				count = len(stems) - first
			}
			top, bottom := float64(first)-0.5, float64(first+count)-0.5
			if target.Low < target.High {
				corners := span(target.Low, bottom, target.High, top)
				fill(area, bandColor, vg.Rectangle{Min: corners[0], Max: corners[1]})
			}
			if finite(target.Reference) {
				area.StrokeLines(referenceLine, span(target.Reference, top, target.Reference, bottom))
			}
			first += count
		}
		for i, s := range stems {
			row := float64(i)
			if !finite(s.Value) {
				area.FillText(aligned(captionStyle(), text.XRight), vg.Point{X: area.Max.X - 3, Y: g.point(area, 0, row).Y}, "undefined")
				continue
			}
			if finite(s.Target.Reference) {
				area.StrokeLines(s.Style.line(0.5), span(s.Target.Reference, row, s.Value, row))
			}
			if s.Low < s.High {
				area.StrokeLines(s.Style.line(0.8), span(s.Low, row, s.High, row), span(s.Low, row-0.3, s.Low, row+0.3), span(s.High, row-0.3, s.High, row+0.3))
			}
			s.Style.mark(area, g.point(area, s.Value, row), s.Hollow)
		}
	})
}
