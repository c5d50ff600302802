package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

// Limits that keep a figure readable.
const (
	mostPanels     = 12
	mostPoints     = 200
	mostCategories = 24
)

// abscissa is the horizontal axis of a figure.
type abscissa struct {
	axis       int // −1 where nothing is swept.
	label      string
	steps      []int // Every step of the axis, in the order drawn.
	values     []scenario.Value
	continuous bool
}

func continuous(values []scenario.Value) bool {
	seen := map[scenario.Value]bool{}
	for _, v := range values {
		if v.Word != "" || seen[v] {
			return false
		}
		seen[v] = true
	}
	return true
}

// chooseX takes the key that the scenario asks for, or else the longest axis, numbers before names.
func (sp *space) chooseX(plot scenario.Plot) abscissa {
	x := abscissa{axis: sp.axisOf(plot.X), steps: []int{0}, values: []scenario.Value{{Word: " "}}}
	if x.axis < 0 {
		best := 0
		for i, axis := range sp.axes {
			score := axis.Len()
			for _, preferred := range []bool{continuous(axis.Values[0]), !slices.Contains(plot.Panels, axis.Keys[0])} {
				if preferred {
					score += 1 << 24
				}
			}
			if score > best && i != sp.level { // Each level gets its own panel, with its own band.
				x.axis, best = i, score
			}
		}
	}
	if x.axis < 0 {
		return x
	}
	axis := &sp.axes[x.axis]
	lead := max(slices.Index(axis.Keys, plot.X), 0)
	x.label, x.values, x.steps = axis.Keys[lead].Label, axis.Values[lead], evenly(axis.Len(), axis.Len())
	if x.continuous = continuous(x.values); x.continuous {
		slices.SortFunc(x.steps, func(a, b int) int { return cmp.Compare(x.values[a].Number, x.values[b].Number) })
	}
	if others := slices.Delete(slices.Clone(axis.Keys), lead, lead+1); len(others) > 0 && x.continuous {
		x.label += " (" + cmp.Or(others[0].Symbol, others[0].Name) + " moves in step)"
	} else if len(others) > 0 {
		x.label, x.values = "", nil
		for step := range axis.Len() {
			x.values = append(x.values, scenario.Value{Word: axis.Describe(step)})
		}
	}
	return x
}

// layout says which part of a space a figure of curves shows.
type layout struct {
	x       abscissa
	panels  []position
	titles  []string
	columns int
	omitted string // What is not shown, for the caption.
}

func (sp *space) layOut(plot scenario.Plot) layout {
	l := layout{x: sp.chooseX(plot), panels: []position{make(position, len(sp.axes))}}
	var omissions []string
	most := mostCategories
	if l.x.continuous {
		most = mostPoints
	}
	if all := l.x.steps; len(all) > most {
		l.x.steps = nil
		for _, i := range evenly(len(all), most) {
			l.x.steps = append(l.x.steps, all[i])
		}
		omissions = append(omissions, fmt.Sprintf("%d of the %d values along x", most, len(all)))
	}

	var titled []int
	for _, axis := range sp.panelOrder(plot, l.x.axis) {
		steps := evenly(sp.axes[axis].Len(), mostPanels/len(l.panels))
		if len(steps) == 1 {
			omissions = append(omissions, sp.axes[axis].Describe(steps[0]))
		} else if titled, l.columns = append(titled, axis), len(steps); len(steps) < sp.axes[axis].Len() {
			omissions = append(omissions, fmt.Sprintf("%d of the %d values of %s", len(steps), sp.axes[axis].Len(), sp.axes[axis].Keys[0].Name))
		}
		var panels []position
		for _, panel := range l.panels {
			for _, step := range steps {
				panels = append(panels, panel.with(axis, step))
			}
		}
		l.panels = panels
	}
	for _, panel := range l.panels {
		l.titles = append(l.titles, sp.describe(titled, panel))
	}
	if l.columns > 4 || len(l.panels) > 4*l.columns {
		l.columns = 0
	}
	if len(omissions) > 0 {
		l.omitted = " The grid is too large for one figure, so this shows only " + strings.Join(omissions, "; ") + "."
	}
	return l
}

// panelOrder lists the axes other than x: those asked for, the imputation, then the short before the long, since more of them fit.
func (sp *space) panelOrder(plot scenario.Plot, x int) (order []int) {
	var wanted []int
	for _, key := range plot.Panels {
		wanted = append(wanted, sp.axisOf(key))
	}
	wanted = append(wanted, sp.axisOf(scenario.Lookup("imputation")))
	rest := sp.all()
	slices.SortStableFunc(rest, func(a, b int) int { return sp.axes[a].Len() - sp.axes[b].Len() })
	for _, axis := range append(wanted, rest...) {
		if axis >= 0 && axis != x && !slices.Contains(order, axis) {
			order = append(order, axis)
		}
	}
	return order
}

// frame starts a chart with this layout's x axis.
func (l *layout) frame(yLabel string) plots.Curves {
	chart := plots.Curves{XLabel: l.x.label, YLabel: yLabel, Columns: l.columns}
	if !l.x.continuous {
		for _, step := range l.x.steps {
			chart.Categories = append(chart.Categories, l.x.values[step].String())
		}
	}
	return chart
}

// points gives a panel's points, with their X filled in.
func (l *layout) points(panel position, point func(position) plots.Point) []plots.Point {
	points := make([]plots.Point, len(l.x.steps))
	for i, step := range l.x.steps {
		points[i] = point(panel.with(l.x.axis, step))
		if points[i].X = float64(i); l.x.continuous {
			points[i].X = l.x.values[step].Number
		}
	}
	return points
}
