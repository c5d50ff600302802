package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// namer writes names near the markers of a panel. A name never covers another, and covers as few markers as it can.
type namer struct {
	panel
	written []vg.Rectangle
	leaders [][2]vg.Point
	// marked has the squares of side markSize that hold a marker. Its size is bounded, however many markers there are.
	marked map[[2]int]bool
}

const markSize = vg.Length(2)

func newNamer(p panel) *namer { return &namer{panel: p, marked: map[[2]int]bool{}} }

func squareOf(at vg.Point) [2]int { return [2]int{int(at.X / markSize), int(at.Y / markSize)} }

// avoid notes where a marker is.
func (n *namer) avoid(at vg.Point) { n.marked[squareOf(at)] = true }

// stroke draws a line between two ends, such as an interval, and notes where it is.
func (n *namer) stroke(style draw.LineStyle, ends []vg.Point) {
	const spacing = 4 // So a name that lies along a line costs more than one that crosses it.
	n.StrokeLines(style, ends)
	step := ends[1].Sub(ends[0])
	for done := vg.Length(0); done < length(step); done += spacing {
		n.avoid(ends[0].Add(step.Scale(done / length(step))))
	}
}

// write tries places in rings around a marker of some radius, and takes the cheapest. A place costs its distance, and
// more for each marker that it covers. A name that is not beside its marker gets a line that leads to it.
// One with no free place is left out.
func (n *namer) write(name string, at vg.Point, radius vg.Length) {
	const directions, rings, ringGap, coverCost = 24, 8, 9, 25
	label := wrap(name, textStyle(smallestText, ink), n.Size().X/2)
	if len(label.lines) == 0 {
		return
	}
	size := vg.Point{X: label.width(), Y: label.height()}
	var best vg.Rectangle
	var bestEnd vg.Point
	least := math.Inf(1)
	for ring := range rings {
		for direction := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(direction) / directions)
			end := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius + 1.5 + ringGap*vg.Length(ring)))
			// The box touches end with the side or corner that faces the marker.
			corner := end.Add(vg.Point{X: size.X * facing(cos), Y: size.Y * facing(sin)})
			box := vg.Rectangle{Min: corner, Max: corner.Add(size)}
			cost := ringGap*float64(ring) + math.Abs(sin)
			if cost >= least || !n.free(box, at, end) {
				continue
			}
			if cost += coverCost * float64(n.markersIn(box, 2)); cost < least {
				best, bestEnd, least = box, end, cost
			}
		}
	}
	if math.IsInf(least, 1) {
		return
	}
	if step := bestEnd.Sub(at); length(step) > radius+2 {
		start := at.Add(step.Scale(radius / length(step)))
		n.StrokeLines(draw.LineStyle{Color: softInk, Width: 0.4}, []vg.Point{start, bestEnd})
		n.leaders = append(n.leaders, [2]vg.Point{at, bestEnd})
	}
	label.draw(n.Canvas, vg.Point{X: best.Min.X, Y: best.Min.Y + size.Y/2})
	n.written = append(n.written, best)
}

// writeInCorner writes a note at the bottom right of the panel, unless a marker is there.
func (n *namer) writeInCorner(note string) {
	style := textStyle(smallestText, softInk)
	corner := vg.Point{X: n.Max.X - 3 - style.Width(note), Y: n.Min.Y + 2}
	box := vg.Rectangle{Min: corner, Max: vg.Point{X: n.Max.X, Y: corner.Y + lineHeight(style)}}
	if n.markersIn(box, 3) == 0 {
		n.FillText(style, corner.Add(vg.Point{Y: lineHeight(style) / 2}), note)
		n.written = append(n.written, box)
	}
}

// facing is the offset of a box, as a share of its size, that puts it on one side of a point or else centres it.
func facing(direction float64) vg.Length {
	return vg.Length(math.Round(min(max(2*direction, -1), 1))-1) / 2
}

func length(p vg.Point) vg.Length { return vg.Length(math.Hypot(float64(p.X), float64(p.Y))) }

// free reports whether a name's box lies in the panel, and neither it nor its line from a marker crosses another name.
func (n *namer) free(box vg.Rectangle, from, to vg.Point) bool {
	return n.Contains(box.Min.Sub(vg.Point{X: 1})) && n.Contains(box.Max.Add(vg.Point{X: 1})) &&
		!slices.ContainsFunc(n.written, func(other vg.Rectangle) bool {
			return overlap(grown(box, 1), other) || crosses(other, from, to)
		}) &&
		!slices.ContainsFunc(n.leaders, func(leader [2]vg.Point) bool { return crosses(box, leader[0], leader[1]) })
}

// markersIn counts the marked squares within some reach of a box.
func (n *namer) markersIn(box vg.Rectangle, reach vg.Length) (count int) {
	first, last := squareOf(grown(box, reach).Min), squareOf(grown(box, reach).Max)
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			if n.marked[[2]int{x, y}] {
				count++
			}
		}
	}
	return count
}

func grown(box vg.Rectangle, by vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: box.Min.Sub(vg.Point{X: by, Y: by}), Max: box.Max.Add(vg.Point{X: by, Y: by})}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func crosses(box vg.Rectangle, from, to vg.Point) bool {
	area := draw.Canvas{Rectangle: box}
	return len(area.ClipLinesXY([]vg.Point{from, to})) > 0
}
