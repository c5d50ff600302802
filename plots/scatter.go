package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scatter shows clouds of points on linear axes. It suits a million points as well as ten.
type Scatter struct {
	XLabel, YLabel string
	Clouds         []Cloud // Later ones are drawn over earlier ones.
	Rules          []Rule
	Envelope       Envelope
}

// Cloud is points with one look.
type Cloud struct {
	Label string
	Style Style
	Dots  []Dot
}

// Dot is a point. The first 100 names are written near their dots, where there is room.
type Dot struct {
	X, Y float64
	Name string
}

// Rule is a straight line across the chart. The y axis makes room for a level one.
type Rule struct {
	Label            string
	Intercept, Slope float64
}

// Envelope is a band behind the points. Its slices have one length, and X is in order.
type Envelope struct {
	Label        string
	X, Low, High []float64
}

func (s Scatter) legend(looks looks) (entries []legendEntry) {
	for _, cloud := range s.Clouds {
		entries = append(entries, looks.of(cloud.Style).sample(cloud.Label))
	}
	for i, rule := range s.Rules {
		entries = append(entries, lineSample(rule.Label, ruleLine(i)))
	}
	return append(entries, swatch(s.Envelope.Label, bandColor))
}

// ruleLine tells rules apart by their dashes.
func ruleLine(index int) draw.LineStyle {
	style := referenceLine
	style.Dashes = [][]vg.Length{nil, {3.5, 2}, {1, 2}}[index%3]
	return style
}

func (s Scatter) layOut(g *grid) {
	xs, ys := slices.Clone(s.Envelope.X), slices.Concat(s.Envelope.Low, s.Envelope.High)
	for _, cloud := range s.Clouds {
		for _, dot := range cloud.Dots {
			if dot.defined() {
				xs, ys = append(xs, dot.X), append(ys, dot.Y)
			}
		}
	}
	for _, rule := range s.Rules {
		if rule.Slope == 0 {
			ys = append(ys, rule.Intercept)
		}
	}
	g.titles, g.columns, g.y = []string{""}, 1, []*axis{newAxis(ys, 0)}
	g.yLabel, g.legend = s.YLabel, s.legend(g.looks)
	g.setPanelHeight(max(0.5*g.width, 170))
	g.setX(newAxis(xs, 0), s.XLabel)
	g.content = func(_ int, p panel) { s.draw(p) }
}

func (s Scatter) draw(p panel) {
	const mostNames = 100
	p.rule()
	s.Envelope.draw(p)
	names := newNamer(p)
	for i, rule := range s.Rules {
		if ends := rule.within(p); ends != nil {
			names.stroke(ruleLine(i), ends)
		}
	}
	var named []Dot
	for _, cloud := range s.Clouds {
		named = append(named, cloud.draw(p, names)...)
	}
	for _, dot := range named[:min(len(named), mostNames)] {
		names.write(dot.Name, p.point(dot.X, dot.Y), 3)
	}
}

func (d Dot) defined() bool { return finite(d.X) && finite(d.Y) }

func (p panel) shows(d Dot) bool { return d.defined() && p.x.holds(d.X) && p.y.holds(d.Y) }

func (e Envelope) draw(p panel) {
	var upper, lower []vg.Point
	for i := range min(len(e.X), len(e.Low), len(e.High)) {
		if finite(e.X[i]) && finite(e.Low[i]) && finite(e.High[i]) {
			upper, lower = append(upper, p.point(e.X[i], e.High[i])), append(lower, p.point(e.X[i], e.Low[i]))
		}
	}
	slices.Reverse(lower)
	p.FillPolygon(bandColor, append(upper, lower...))
}

// within is the stretch of the rule that lies in a panel.
func (r Rule) within(p panel) []vg.Point {
	from, to := p.x.low, p.x.high
	if r.Slope != 0 {
		bottom, top := (p.y.low-r.Intercept)/r.Slope, (p.y.high-r.Intercept)/r.Slope
		from, to = max(from, min(bottom, top)), min(to, max(bottom, top))
	}
	if !(from < to) || !finite(r.Intercept) || !finite(r.Slope) {
		return nil
	}
	return p.span(from, r.Intercept+r.Slope*from, to, r.Intercept+r.Slope*to)
}

// draw draws one dot at most in each square as wide as a dot's radius. More would not show, and would swell the file.
// It tells names where the dots are, and returns those that have a name.
func (c Cloud) draw(p panel, names *namer) (named []Dot) {
	const crowd = 300 // A cloud with more dots than this draws them small and plain.
	look := p.looks.of(c.Style)
	shape, radius := look.Marker.marker(), look.radius()
	if len(c.Dots) > crowd {
		radius, shape.corners = 1.4, min(shape.corners, 8)
	}
	taken := map[[2]float64]bool{}
	var dots vg.Path
	for _, dot := range c.Dots {
		if !p.shows(dot) {
			continue
		}
		if dot.Name != "" {
			named = append(named, dot)
		}
		at := p.point(dot.X, dot.Y)
		names.avoid(at)
		spot := [2]float64{math.Floor(at.X.Points() / radius), math.Floor(at.Y.Points() / radius)}
		if !taken[spot] {
			taken[spot] = true
			shape.outline(&dots, at, radius)
		}
	}
	if len(dots) > 0 {
		p.SetColor(look.color())
		p.Fill(dots)
	}
	return named
}
