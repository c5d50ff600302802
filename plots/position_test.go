package plots

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// drawing is what a reader sees: where each text stands, and the centre of each shape, by its colour.
type drawing struct {
	texts  map[string]vg.Point
	shapes map[color.Color][]vg.Point
}

func record(chart Chart) drawing {
	g := &grid{width: Size{}.width()}
	chart.layOut(g)
	return recordOn(g.width, g.height(), g.draw)
}

func recordOn(width, height vg.Length, paint func(draw.Canvas)) drawing {
	var canvas recorder.Canvas
	paint(draw.NewCanvas(&canvas, width, height))
	seen := drawing{map[string]vg.Point{}, map[color.Color][]vg.Point{}}
	var ink color.Color
	for _, action := range canvas.Actions {
		switch action := action.(type) {
		case *recorder.SetColor:
			ink = action.Color
		case *recorder.FillString:
			middle := vg.Point{X: textStyle(action.Size, ink).Width(action.String) / 2, Y: action.Size / 3}
			seen.texts[action.String] = action.Point.Add(middle)
		case *recorder.Fill:
			seen.shapes[ink] = append(seen.shapes[ink], centre(action.Path))
		}
	}
	return seen
}

func centre(path vg.Path) vg.Point {
	var sum vg.Point
	corners := 0
	for _, step := range path {
		if step.Type != vg.CloseComp {
			sum = sum.Add(step.Pos)
			corners++
		}
	}
	return sum.Scale(1 / vg.Length(corners))
}

func across(p vg.Point) float64 { return float64(p.X) }
func up(p vg.Point) float64     { return float64(p.Y) }

// expectAt reads a shape's value off an axis, as a reader would, from two of its tick labels.
func (d drawing) expectAt(t *testing.T, shape vg.Point, want float64, along func(vg.Point) float64, tick1,
	tick2 float64) {
	t.Helper()
	place := func(tick float64) float64 {
		at, labelled := d.texts[strconv.FormatFloat(tick, 'g', -1, 64)]
		if !labelled {
			t.Fatalf("no tick is labelled %v among %v", tick, d.texts)
		}
		return along(at)
	}
	wanted := place(tick1) + (want-tick1)/(tick2-tick1)*(place(tick2)-place(tick1))
	const slack = 2 // Points: a label's middle is known only roughly.
	if math.Abs(along(shape)-wanted) > slack {
		t.Errorf("%v is drawn at %.1f, but its axis puts it at %.1f", want, along(shape), wanted)
	}
}

func TestCurvesDrawEachPointAtItsValue(t *testing.T) {
	nan := math.NaN()
	points := []Point{{X: 200, Y: 13, Guide: nan}, {X: 470, Y: 90, Guide: nan}, {X: 1000, Y: 41, Guide: nan}}
	seen := record(Curves{Panels: []Panel{{Target: Line(nan), Series: []Series{{Style: 1, Points: points}}}}})
	markers := seen.shapes[Style(1).color()]
	if len(markers) != len(points) {
		t.Fatalf("%d markers", len(markers))
	}
	for i, p := range points {
		seen.expectAt(t, markers[i], p.X, across, 400, 800)
		seen.expectAt(t, markers[i], p.Y, up, 20, 80)
	}
}

func TestLollipopsDrawEachValueBesideItsName(t *testing.T) {
	names := []string{"first", "second", "third"}
	stems := []Stem{{Value: 13, Style: 1}, {Value: 90, Style: 1}, {Value: 41, Style: 1}}
	seen := record(Lollipop{Rows: names, Panels: []LollipopPanel{{Stems: stems}}})
	for i, stem := range stems {
		marker := seen.shapes[Style(1).color()][i]
		seen.expectAt(t, marker, stem.Value, across, 20, 80)
		if gap := up(marker) - up(seen.texts[names[i]]); math.Abs(gap) > 2 {
			t.Errorf("%s is %.1f points from its marker", names[i], gap)
		}
	}
}

func TestHeatMapsDrawEachTileAtItsLabels(t *testing.T) {
	rows, columns := []string{"top", "bottom"}, []string{"left", "right"}
	tiles := []Tile{{Shade: FarBelow}, {Shade: Below}, {Shade: Above}, {Shade: FarAbove}}
	seen := record(HeatMap{Rows: rows, Columns: columns, Panels: []HeatPanel{{Tiles: tiles}}})
	for i, tile := range tiles {
		at := seen.shapes[shadeColors[tile.Shade]][0]
		row, column := rows[i/2], columns[i%2]
		if math.Abs(up(at)-up(seen.texts[row])) > 2 || math.Abs(across(at)-across(seen.texts[column])) > 2 {
			t.Errorf("the %s %s tile is at %v", row, column, at)
		}
	}
}

func TestManyCategoriesGoDownTheSide(t *testing.T) {
	var names []string
	var points []Point
	for i := range 25 {
		names, points = append(names, "imputer number "+strconv.Itoa(i)),
			append(points, Point{X: float64(i), Y: float64(10 + 37*i%90)})
	}
	chart := plain(points...)
	chart.Categories = names
	seen := record(chart)
	for i, point := range points {
		marker := seen.shapes[Style(1).color()][i]
		seen.expectAt(t, marker, point.Y, across, 20, 80)
		if gap := up(marker) - up(seen.texts[names[i]]); math.Abs(gap) > 2 {
			t.Errorf("%s is %.1f points from its marker", names[i], gap)
		}
	}
}

func TestOwnScalesKeepSmallValuesApart(t *testing.T) {
	panel := func(unit float64) Panel {
		return Panel{Target: Line(unit), Series: []Series{{Style: 1,
			Points: []Point{{X: 1, Y: unit}, {X: 2, Y: 1.5 * unit}}}}}
	}
	markers := record(OwnScales{Curves{Panels: []Panel{panel(1e-6), panel(0.5)}}}).shapes[Style(1).color()]
	small, large := up(markers[1])-up(markers[0]), up(markers[3])-up(markers[2])
	if math.Abs(small-large) > 1 || small < 100 {
		t.Errorf("the panels' points are %.1f and %.1f apart", small, large)
	}
}

func TestScatterDrawsEachDotAtItsValue(t *testing.T) {
	dots := []Dot{{X: 200, Y: 13}, {X: 470, Y: 90}, {X: 1000, Y: 41}}
	var chart Scatter
	for _, dot := range dots {
		chart.Clouds = append(chart.Clouds, Cloud{Style: 1, Dots: []Dot{dot}})
	}
	seen := record(chart)
	for i, dot := range dots {
		seen.expectAt(t, seen.shapes[Style(1).color()][i], dot.X, across, 400, 800)
		seen.expectAt(t, seen.shapes[Style(1).color()][i], dot.Y, up, 20, 80)
	}
}

func TestTradeoffDrawsEachOptionAtItsGainAndTheRootOfItsCost(t *testing.T) {
	own := Look{Marker: 1}
	options := []Option{{Gain: 0.1, Cost: 0.1, Look: own}, {Gain: 0.47, Cost: 0.4, Look: own}, {Gain: 0.9, Look: own}}
	seen := record(Tradeoff{Panels: []TradeoffPanel{{Limit: 0.1, Options: options}}})
	markers := seen.shapes[Style(1).color()]
	slices.Reverse(markers)
	for i, option := range options {
		seen.expectAt(t, markers[i], option.Gain, across, 0.6, 0.8)
	}
	if ratio := (up(markers[1]) - up(markers[2])) / (up(markers[0]) - up(markers[2])); math.Abs(ratio-2) > 0.01 {
		t.Errorf("four times the cost is drawn %v times as high", ratio)
	}
	if zone := seen.shapes[faultColor][0]; up(zone) < up(markers[0]) {
		t.Errorf("the zone above the limit is centred at %v", zone)
	}
}

func TestTradeoffDrawsARingedOptionOverTheOthers(t *testing.T) {
	own := Look{Marker: 1}
	options := []Option{{Gain: 0.1, Look: own}, {Gain: 0.9, Look: own, Ringed: true}}
	markers := record(Tradeoff{Panels: []TradeoffPanel{{Options: options}}}).shapes[own.color()]
	if across(markers[1]) < across(markers[0]) {
		t.Errorf("the markers are drawn in the order %v", markers)
	}
}

func TestStyledChangesLooksAndLimitsAndMovesNoPointOntoAnEdge(t *testing.T) {
	red := color.RGBA{R: 0xff, A: 0xff}
	points := []Point{{X: 200, Y: 13}, {X: 470, Y: 900}, {X: 1000, Y: 41}, {X: 2000, Y: 50}}
	seen := record(Styled{
		Chart: plain(points...), Looks: map[Style]Look{1: {Color: red}},
		X: Axis{High: new(1200.0)}, Y: Axis{Label: "Mine", Low: new(0.0), High: new(100.0)},
	})
	markers := seen.shapes[red]
	if _, labelled := seen.texts["Mine"]; len(markers) != 2 || !labelled {
		t.Fatalf("%d markers, and the texts %v", len(markers), seen.texts)
	}
	for i, p := range []Point{points[0], points[2]} {
		seen.expectAt(t, markers[i], p.X, across, 400, 800)
		seen.expectAt(t, markers[i], p.Y, up, 20, 100)
	}
}

func TestLocatorFindsADot(t *testing.T) {
	figure := Figure{Title: "Title", Caption: "Caption", Chart: Scatter{Clouds: []Cloud{
		{Style: 1, Dots: []Dot{{X: 3, Y: 20}}}, {Style: 2, Dots: []Dot{{X: 0, Y: 0}, {X: 10, Y: 100}}},
	}}}
	s := figure.layOut(Size{}.width())
	drawn := recordOn(s.width, s.height, s.draw).shapes[Style(1).color()][0]
	x, y := figure.Locator(Size{})(3, 20)
	if found := (vg.Point{X: vg.Length(x) * s.width, Y: vg.Length(1-y) * s.height}); length(found.Sub(drawn)) > 0.1 {
		t.Errorf("the dot is drawn at %v, and located at %v", drawn, found)
	}
}

func TestCrowdedDotsAllGetTheirNames(t *testing.T) {
	dots := []Dot{{X: 0, Y: 0}, {X: 100, Y: 100}}
	for i := range 8 {
		dots = append(dots, Dot{X: 50 + float64(i)/10, Y: 50, Name: "protein " + strconv.Itoa(i)})
	}
	seen := record(Scatter{Clouds: []Cloud{{Dots: dots}}})
	for _, dot := range dots[2:] {
		if _, written := seen.texts[dot.Name]; !written {
			t.Errorf("%s is not written", dot.Name)
		}
	}
}
