package figures

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

// Limits that keep a heat map to a page or two, with a name on every row.
const (
	mostTileColumns   = 24
	mostNarrowColumns = 10
	mostTileRows      = 48
	leastTileRows     = 16
	tilesAcross       = 36  // The tiles that fit across a figure, over all the panels of a row.
	tilesDown         = 100 // The tiles that fit down it, over all rows of panels.
)

// heatMap shows every row of the run. Where there are more than tiles, a tile covers several and counts them.
func (r run) heatMap() Figure {
	x := r.heatMapX()
	columns := r.Bins(x, mostTileColumns)
	if r.narrow() {
		columns = r.Bins(x, mostNarrowColumns)
	}
	rows := r.newBinning(panelOrder(r.Space, scenario.Plot{}, x))
	r.coarsen(rows, r.roomForRows(columns.Len()))
	merged := rows.len()*columns.Len() < r.Size(r.Varying())

	chart := plots.HeatMap{Shades: map[plots.Shade]string{}}
	describe := view.Bins.Describe
	if keys := r.Axes[x].Keys; len(keys) == 1 {
		chart.XLabel, describe = keys[0].Label, view.Bins.Values
	}
	for bin := range columns.Len() {
		chart.Columns = append(chart.Columns, describe(columns, bin))
	}

	key := tileKey{set: r.Summary.Measures, merged: merged, relative: r.Axes[r.Level].Len() > 1,
		shades: chart.Shades}
	inRow := make([]view.Position, rows.len()) // One position from each row.
	for _, statistic := range r.Statistics {
		covers := make([]cover, rows.len()*columns.Len())
		for p := range r.Positions(r.Varying()) {
			covers[rows.row(p)*columns.Len()+columns.Of(p)].add(r.Row(p, statistic))
			inRow[rows.row(p)] = p
		}
		panel := plots.HeatPanel{Title: r.Label(statistic)}
		for _, c := range covers {
			panel.Tiles = append(panel.Tiles, key.tile(c))
		}
		chart.Panels = append(chart.Panels, panel)
	}
	labels, headings, labelNote := rows.labels(inRow)
	chart.Rows = labels
	shows := "Heat map of the " + strings.ToLower(r.RateName()) + ", with a column for each value of " + columns.Name
	return r.figure("grid", r.RateName()+" over the whole grid", shows,
		plots.Styled{Chart: chart, RowHeadings: headings}, append(key.notes, labelNote)...)
}

// heatMapX is the curves' x if that is a number. Names read better down the side.
func (r run) heatMapX() int {
	if curves := NewLayout(r.Space, r.Plot); curves.continuous {
		return curves.x
	}
	imputers := r.AxisOf(scenario.ImputationKey)
	return longest(r.Space, r.Varying(), func(axis int) bool { return axis != imputers })
}

// roomForRows is how many rows of tiles a panel may have, given its columns. Every imputer gets a row.
func (r run) roomForRows(columns int) int {
	across := min(max(tilesAcross/columns, 1), 3)
	down := (len(r.Statistics) + across - 1) / across
	room := min(max(tilesDown/down, leastTileRows), mostTileRows)
	if r.narrow() {
		room = r.stackedRows()
	}
	if imputers := r.AxisOf(scenario.ImputationKey); imputers >= 0 {
		room = max(room, r.Axes[imputers].Len())
	}
	return room
}

// narrow reports whether the figures are to be about one column of a journal wide, so that their panels stack.
func (r run) narrow() bool { return r.Width > 0 && r.Width < 5.5 }

// stackedRows is how many rows each statistic's panel can have, if all of them are to fit one page.
func (r run) stackedRows() int {
	const linesOnAPage, linesAroundAPanel, least = 40, 2, 4
	return max(linesOnAPage/len(r.Statistics)-linesAroundAPanel, least)
}

// leastTelling orders the axes for merging: first those that change the verdict least.
// The class means and the imputers come last, since their cells answer different questions.
func (r run) leastTelling() (axes []int) {
	const fineEnough = 10
	for _, b := range slices.Backward(r.Breakdowns(fineEnough)) {
		axes = append(axes, b.Axis)
	}
	var last []int
	for _, name := range []string{"mu_1", "mu_2", "imputation"} {
		last = append(last, r.AxisOf(r.Summary.Key(name)))
	}
	slices.SortStableFunc(axes, func(a, b int) int { return slices.Index(last, a) - slices.Index(last, b) })
	return axes
}
