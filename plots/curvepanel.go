package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// mostMarkers is how many of a long series' points get a marker and an interval.
const mostMarkers = 40

// curvePanel draws one panel of [Curves].
type curvePanel struct {
	panel
	shown      Panel
	marks      Marks
	categories int // 0 if x is a number.
}

// along is a step in the direction in which x grows.
func (p curvePanel) along(step vg.Length) vg.Point {
	if p.sideways {
		return vg.Point{Y: -step}
	}
	return vg.Point{X: step}
}

func (p curvePanel) draw() {
	p.drawBackground()
	var plain, bold []int
	for i, series := range p.shown.Series {
		if p.looks.of(series.Style).Bold {
			bold = append(bold, i)
		} else {
			plain = append(plain, i)
		}
	}
	order, drawn := slices.Concat(plain, bold), 0
	for _, i := range order {
		p.drawLines(i)
	}
	for _, i := range order {
		drawn += p.drawPoints(i)
	}
	if drawn == 0 {
		p.note("No defined value", vg.Point{X: p.Center().X, Y: p.Max.Y - smallestText})
	}
}

func (p curvePanel) drawBackground() {
	if p.sideways {
		for row := 1.0; row < float64(p.categories); row += 2 {
			fill(p.Canvas, stripeColor, vg.Rectangle{Min: p.at(row+0.5, math.Inf(-1)), Max: p.at(row-0.5, math.Inf(1))})
		}
	} else {
		p.rule()
	}
	p.drawTarget(p.shown.Target.drawn(p.marks), math.Inf(-1), math.Inf(1))
}

// slot is the room that each series has within a category.
func (p curvePanel) slot() vg.Length {
	length := p.Size().X
	if p.sideways {
		length = p.Size().Y
	}
	return min(30, 0.75*length/vg.Length(len(p.shown.Series)*p.categories))
}

// dodge is how far a point moves aside. Categories give each series its own place. On a
// numeric axis, where a shift would misplace a slope, only markers that would hide each other move.
func (p curvePanel) dodge(series, point int) vg.Point {
	if p.categories > 0 {
		return p.along(p.slot() * (vg.Length(series) - vg.Length(len(p.shown.Series)-1)/2))
	}
	const markerWidth = 3.5
	own := p.shown.Series[series].Points[point]
	place, crowd := 0, 0
	for i, other := range p.shown.Series {
		if point >= len(other.Points) || other.Points[point].X != own.X || !finite(other.Points[point].Y) {
			continue
		}
		gap := p.at(own.X, other.Points[point].Y).Y - p.at(own.X, own.Y).Y
		if max(gap, -gap) >= markerWidth {
			continue
		}
		crowd++
		if i < series {
			place++
		}
	}
	step := min(markerWidth, p.Size().X*0.095/vg.Length(crowd))
	return p.along(step * (vg.Length(place) - vg.Length(crowd-1)/2))
}

// runs splits a series into unbroken stretches of finite values. They may leave the panel.
func (p curvePanel) runs(points []Point, value func(Point) float64) [][]vg.Point {
	stretches := [][]vg.Point{nil}
	for _, point := range points {
		last := len(stretches) - 1
		if finite(point.X) && finite(value(point)) {
			stretches[last] = append(stretches[last], p.unclamped(point.X, value(point)))
		} else if stretches[last] != nil {
			stretches = append(stretches, nil)
		}
	}
	return stretches
}

// drawLines draws a series' guide as a dashed line, or as a short dash at a point that has no neighbour.
// It also joins the points, unless the guide passes all of them and so already leads the eye.
func (p curvePanel) drawLines(index int) {
	series := p.shown.Series[index]
	look := p.looks.of(series.Style)
	style, guide := dashed(Look{Color: look.color()}.line(0.8)), series.guideOf(p.marks)
	for _, run := range p.runs(series.Points, guide) {
		if len(run) > 1 && p.categories == 0 {
			p.StrokeLines(style, p.ClipLinesXY(run)...)
			continue
		}
		for _, at := range run {
			if !p.Contains(at) {
				continue
			}
			half := vg.Length(7.25) // Three dashes.
			if p.categories > 0 {
				at, half = at.Add(p.dodge(index, 0)), min(half, max(p.slot(), 4.5))
			}
			p.StrokeLines(style, []vg.Point{at.Sub(p.along(half)), at.Add(p.along(half))})
		}
	}
	unguided := slices.ContainsFunc(series.Points, func(at Point) bool { return finite(at.Y) && math.IsNaN(guide(at)) })
	if p.categories == 0 && (len(series.Points) > mostMarkers || unguided || look.Bold) {
		runs := p.runs(series.Points, func(point Point) float64 { return point.Y })
		p.StrokeLines(look.line(0.6), p.ClipLinesXY(runs...)...)
	}
}

// drawPoints draws a series' markers and intervals, and returns how many of its points have a value.
func (p curvePanel) drawPoints(index int) (defined int) {
	series := p.shown.Series[index]
	look := p.looks.of(series.Style)
	for i, point := range series.Points {
		if !finite(point.X) || !finite(point.Y) {
			continue
		}
		defined++
		if p.categories == 0 && (i%ceilDiv(len(series.Points), mostMarkers) != 0 || !p.x.holds(point.X)) {
			continue
		}
		shift := p.dodge(index, i)
		if point.Low < point.High {
			bar := []vg.Point{p.at(point.X, point.Low).Add(shift), p.at(point.X, point.High).Add(shift)}
			p.StrokeLines(Look{Color: look.color()}.line(0.9), bar)
		}
		p.mark(look, point.Y, p.at(point.X, point.Y).Add(shift), point.Hollow)
	}
	return defined
}
