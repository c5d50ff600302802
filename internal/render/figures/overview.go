package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

const (
	mostStemRows    = 36 // Over all rows of panels.
	mostTileColumns = 40
	mostTileRows    = 48
	longestRowLabel = 48
)

// rowLabels describes positions. Where the keys' names would crowd out the data, it moves them to a note for the caption.
func (r *run) rowLabels(axes []int, positions []position) (labels []string, note string) {
	for _, p := range positions {
		labels = append(labels, r.describe(axes, p))
	}
	if !slices.ContainsFunc(labels, func(label string) bool { return len([]rune(label)) > longestRowLabel }) {
		return labels, ""
	}
	var names []string
	for i, p := range positions {
		var values []string
		names = nil
		for _, axis := range axes {
			for k, key := range r.axes[axis].Keys {
				names, values = append(names, key.Name), append(values, r.axes[axis].Values[k][p[axis]].String())
			}
		}
		labels[i] = input.Shorten(strings.Join(values, ", "), longestRowLabel+20)
	}
	return labels, " A row's label gives " + strings.Join(names, ", ") + "."
}

func (r *run) stem(p position, statistic string) plots.Stem {
	row := r.row(p, statistic)
	point := r.ratePoint(row)
	return plots.Stem{
		Value: point.Y, Low: point.Low, High: point.High,
		Target: r.levelTarget(row.Level), Style: r.style(statistic), Hollow: r.unearned(p, statistic),
	}
}

func (r *run) lollipop() Figure {
	marks, notes := r.rateMarks()
	chart := plots.Lollipop{XLabel: r.rateAxis(), LogX: !r.power, Marks: marks}
	notes = "Brackets are 95% intervals." + notes
	if len(r.axes) == 0 {
		chart.Panels = make([]plots.LollipopPanel, 1)
		for _, statistic := range r.statistics {
			chart.Rows, chart.Panels[0].Stems = append(chart.Rows, r.label(statistic)), append(chart.Panels[0].Stems, r.stem(nil, statistic))
		}
		return r.figure("lollipop", r.rateName()+" of each statistic", notes, chart)
	}

	all := r.all()
	if x := r.chooseX(r.Plot).axis; x >= 0 { // It runs fastest, so that neighbouring rows show a trend.
		all = append(r.allBut(x), x)
	}
	shown := r.worstPositions(all, mostStemRows/((len(r.statistics)+2)/3))
	if len(shown) < r.size(all) {
		notes += fmt.Sprintf(" Of %s settings, these are the %d furthest from the level.", table.Grouped(r.size(all)), len(shown))
	}
	labels, labelNote := r.rowLabels(all, shown)
	chart.Rows, notes = labels, notes+labelNote
	for _, statistic := range r.statistics {
		panel := plots.LollipopPanel{Title: r.label(statistic)}
		for _, p := range shown {
			panel.Stems = append(panel.Stems, r.stem(p, statistic))
		}
		chart.Panels = append(chart.Panels, panel)
	}
	return r.figure("lollipop", r.rateName()+" of each statistic", notes, chart)
}

// worstPositions gives, in the grid's order, the positions where some statistic is furthest from its level.
func (r *run) worstPositions(all []int, most int) (positions []position) {
	order := evenly(r.size(all), r.size(all))
	misses := make([]float64, len(order))
	for i := range order {
		misses[i] = -1
		for _, statistic := range r.statistics {
			misses[i] = max(misses[i], r.row(r.at(all, i), statistic).Miss())
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(misses[b], misses[a]), a-b) })
	for _, i := range slices.Sorted(slices.Values(order[:min(most, len(order))])) {
		positions = append(positions, r.at(all, i))
	}
	return positions
}

// heatMap shows the whole grid. Where it has more cells than tiles, a tile shows its worst cell.
func (r *run) heatMap() Figure {
	x := r.chooseX(r.Plot)
	others := r.allBut(x.axis)
	columns, rows := min(len(x.steps), mostTileColumns), min(r.size(others), mostTileRows)
	chart := plots.HeatMap{XLabel: x.label, Shades: map[plots.Shade]string{}}
	firstOf := func(tile, tiles, all int) int { return (tile*all + tiles - 1) / tiles }
	for column := range columns {
		chart.Columns = append(chart.Columns, x.values[x.steps[firstOf(column, columns, len(x.steps))]].String())
	}
	firsts := make([]position, rows)
	for row := range firsts {
		firsts[row] = r.at(others, firstOf(row, rows, r.size(others)))
	}
	var labelNote string
	chart.Rows, labelNote = r.rowLabels(others, firsts)
	for _, statistic := range r.statistics {
		worst := make([]*summary.Row, rows*columns)
		tiles := make([]plots.Tile, len(worst))
		for combination := range r.size(others) {
			for i, step := range x.steps {
				tile := combination*rows/r.size(others)*columns + i*columns/len(x.steps)
				p := r.at(others, combination).with(x.axis, step)
				if row := r.row(p, statistic); worst[tile] == nil || row.Miss() > worst[tile].Miss() {
					worst[tile], tiles[tile] = row, r.newTile(row)
					if row.Verdict == measure.Power && r.unearned(p, statistic) {
						tiles[tile].Text = "(" + tiles[tile].Text + ")"
					}
				}
			}
		}
		for _, tile := range tiles {
			chart.Shades[tile.Shade] = shadeMeanings[tile.Shade]
		}
		chart.Panels = append(chart.Panels, plots.HeatPanel{Title: r.label(statistic), Tiles: tiles})
	}
	notes := "A tile gives the " + strings.ToLower(r.rateAxis()) + ", or where there is no room + for liberal and − for conservative." + labelNote
	if r.power {
		notes += " A rate in brackets is not power, as that test is not shown to hold its level."
	}
	if rows*columns < r.size(r.all()) {
		notes += " Each tile covers several settings, starting at its label, and shows the one furthest from the level."
	}
	return r.figure("grid", r.rateName()+" over the whole grid", notes, chart)
}

var shadeMeanings = map[plots.Shade]string{
	plots.FarBelow: "Under half the level", plots.Below: "Conservative", plots.Middle: "Calibrated or inconclusive",
	plots.Above: "Liberal", plots.FarAbove: "Over twice the level", plots.Blank: "Power, or undefined",
}

func (r *run) newTile(row *summary.Row) plots.Tile {
	rate := row.Rejection.Value
	tile := plots.Tile{Shade: plots.Middle, Text: strconv.FormatFloat(rate, 'f', int(math.Ceil(-math.Log10(row.Level)))+1, 64)}
	if r.relative() {
		tile.Text = strconv.FormatFloat(rate/row.Level, 'f', 2, 64)
	}
	switch row.Verdict {
	case measure.Undefined:
		tile = plots.Tile{Text: table.NA}
	case measure.Power:
		tile.Shade = plots.Blank
	case measure.Liberal:
		if tile.Shade, tile.Sign = plots.Above, "+"; rate > 2*row.Level {
			tile.Shade = plots.FarAbove
		}
	case measure.Conservative:
		if tile.Shade, tile.Sign = plots.Below, "−"; rate < row.Level/2 {
			tile.Shade = plots.FarBelow
		}
	case measure.Calibrated, measure.Inconclusive:
	}
	return tile
}
