package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// writing is a piece of text, and the box that its ink takes.
type writing struct {
	text string
	size vg.Length
	box  vg.Rectangle
}

func writings(s sheet) (all []writing) {
	var canvas recorder.Canvas
	s.draw(draw.NewCanvas(&canvas, s.width, s.height))
	turned := false
	for _, action := range canvas.Actions {
		switch action := action.(type) {
		case *recorder.Rotate:
			turned = true
		case *recorder.Pop:
			turned = false
		case *recorder.FillString:
			const ascent, descent = 0.75, 0.21 // Of Liberation Sans's letters.
			from := action.Point.Sub(vg.Point{Y: descent * action.Size})
			to := action.Point.Add(vg.Point{X: textStyle(action.Size, ink).Width(action.String),
				Y: ascent * action.Size})
			if turned {
				from, to = vg.Point{X: -to.Y, Y: from.X}, vg.Point{X: -from.Y, Y: to.X}
			}
			all = append(all, writing{action.String, action.Size, vg.Rectangle{Min: from, Max: to}})
		}
	}
	return all
}

// inventor makes charts with awkward numbers and names.
type inventor struct{ *rand.Rand }

func (in inventor) words(most int) string {
	pool := []string{"n = 100,", "μ₁", "pooled", "half-minimum-by-class", "0.3", "Rejection", "of",
		strings.Repeat("W", 30)}
	words := make([]string, 1+in.IntN(most))
	for i := range words {
		words[i] = pool[in.IntN(len(pool))]
	}
	return strings.Join(words, " ")
}

func (in inventor) names(most, words int) []string {
	names := make([]string, 1+in.IntN(most))
	for i := range names {
		names[i] = in.words(words)
	}
	return names
}

// scale gives values of some size and spread.
func (in inventor) scale() func() float64 {
	size := math.Pow(10, float64(in.IntN(17)-8))
	spread := []float64{0.01, 0.3, 1, 3, 9}[in.IntN(5)]
	return func() float64 { return size * math.Exp(spread*in.Float64()) }
}

func (in inventor) curves(categories []string) Curves {
	chart := Curves{XLabel: in.words(5), YLabel: in.words(4), Categories: categories, LogY: in.IntN(2) == 0,
		Columns: in.IntN(5)}
	x, labels := in.scale(), in.names(8, 4)
	for _, title := range in.names(12, 3) {
		y := in.scale()
		panel := Panel{Title: title, Target: Line(y())}
		for i, label := range labels {
			series := Series{Label: label, Style: Style(i)}
			for j := range max(len(categories), 2) {
				series.Points = append(series.Points, Point{X: x(), Y: y()})
				if categories != nil {
					series.Points[j].X = float64(j)
				}
			}
			panel.Series = append(panel.Series, series)
		}
		chart.Panels = append(chart.Panels, panel)
	}
	return chart
}

func (in inventor) charts() []Chart {
	value := in.scale()
	lollipop := Lollipop{XLabel: in.words(5), LogX: true, Rows: in.names(30, 4)}
	heat := HeatMap{XLabel: in.words(5), Rows: in.names(90, 3), Columns: in.names(40, 1),
		Shades: map[Shade]string{Above: in.words(9)}}
	for _, title := range in.names(5, 3) {
		stems, tiles := make([]Stem, len(lollipop.Rows)), make([]Tile, len(heat.Rows)*len(heat.Columns))
		for i := range stems {
			stems[i].Value = value()
		}
		for i := range tiles {
			tiles[i] = Tile{Above, "0.123", "+"}
		}
		lollipop.Panels, heat.Panels = append(lollipop.Panels, LollipopPanel{title, stems}),
			append(heat.Panels, HeatPanel{title, tiles})
	}
	var dots []Dot
	for _, name := range in.names(50, 1) {
		dots = append(dots, Dot{value(), -value(), name})
	}
	scatter := Scatter{XLabel: in.words(5), YLabel: in.words(5), Clouds: []Cloud{{in.words(3), 0, dots}}}
	tradeoff := Tradeoff{XLabel: in.words(5), YLabel: in.words(3), Ring: in.words(9)}
	for _, title := range in.names(5, 3) {
		panel := TradeoffPanel{Title: title, Limit: value()}
		for _, name := range in.names(20, 3) {
			panel.Options = append(panel.Options, Option{Name: name, Gain: in.Float64(), Cost: value()})
			panel.Options[0].ColorLabel = title
		}
		tradeoff.Panels = append(tradeoff.Panels, panel)
	}
	styled := Styled{Chart: in.curves(nil), X: Axis{Label: in.words(9), High: new(value())}, Y: Axis{Low: new(0.0)}}
	table := Styled{Chart: lollipop, RowHeadings: []string{in.words(1), "n"}}
	return []Chart{tradeoff, styled, table, Styled{Chart: heat, RowHeadings: []string{""}},
		in.curves(nil), in.curves(in.names(25, 2)), OwnScales{in.curves(nil)},
		OwnScales{in.curves(in.names(25, 1))}, lollipop, heat, scatter}
}

func TestNoTextIsSmallClippedOrCovered(t *testing.T) {
	for seed := range uint64(4) {
		in := inventor{rand.New(rand.NewPCG(seed, 0))}
		for _, chart := range in.charts() {
			for _, width := range []float64{leastWidth, 3.5, defaultWidth} {
				s := Figure{in.words(12), in.words(30), chart}.layOut(Size{Width: width}.width())
				if fault := firstFault(s); fault != "" {
					t.Errorf("seed %d, %T at %v inches: %s", seed, chart, width, fault)
				}
			}
		}
	}
}

func firstFault(s sheet) string {
	all := writings(s)
	for i, w := range all {
		if w.size < 7 {
			return fmt.Sprintf("%q has %v points", w.text, w.size)
		}
		if w.box.Min.X < 0 || w.box.Min.Y < 0 || w.box.Max.X > s.width || w.box.Max.Y > s.height {
			return fmt.Sprintf("%q is clipped", w.text)
		}
		for _, other := range all[:i] {
			if overlap(w.box, other.box) {
				return fmt.Sprintf("%q covers %q", w.text, other.text)
			}
		}
	}
	return ""
}

func TestEveryAxisHasTwoTicksOrMore(t *testing.T) {
	in := inventor{rand.New(rand.NewPCG(1, 1))}
	for range 500 {
		value := in.scale()
		values := []float64{value(), value(), value()}
		for _, length := range []vg.Length{95, 400} {
			if a := newAxis(values, 8).tickAcross(length); len(a.ticks) < 2 {
				t.Errorf("%v over %v points has the ticks %v", values, length, len(a.ticks))
			}
		}
	}
}

func TestNoNumberStopsADrawing(t *testing.T) {
	odd := []float64{0, -1, 5e-324, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.NaN()}
	for _, a := range odd {
		for _, b := range odd {
			points := []Point{{X: a, Y: b, Low: a, High: b, Guide: a}, {X: b, Y: a}}
			for _, chart := range []Chart{
				Curves{LogY: true, Panels: []Panel{{Target: Target{a, a, b}, Series: []Series{{Points: points}}}}},
				Lollipop{LogX: true, Panels: []LollipopPanel{{Stems: []Stem{{Value: a, Low: a, High: b}}}}},
				Scatter{Clouds: []Cloud{{Dots: []Dot{{a, b, "name"}, {b, a, ""}}}}, Rules: []Rule{{"", a, b}}},
				Tradeoff{Panels: []TradeoffPanel{{Limit: a, Options: []Option{
					{Name: "name", Gain: a, Cost: b, CostLow: b, CostHigh: a},
					{Gain: b, Cost: 1, GainLow: a, GainHigh: b},
				}}}},
				Styled{Chart: plain(points...), X: Axis{Low: &a, High: &b}, Y: Axis{High: &a}},
				Tradeoff{}, Curves{}, OwnScales{}, Lollipop{}, HeatMap{},
				HeatMap{Panels: []HeatPanel{{Tiles: []Tile{{}}}}},
			} {
				var svg strings.Builder
				err := Figure{Chart: chart}.WriteSVG(&svg)
				if err != nil || strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
					t.Fatalf("%T of %v and %v: %v, or a coordinate is not finite", chart, a, b, err)
				}
			}
		}
	}
}
