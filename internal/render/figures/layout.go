package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

// Limits that keep a figure readable. Imputers are the exception: none is left out.
const (
	mostPanels     = 12
	mostTallPanels = 6 // The limit where each panel lists many categories.
	mostColumns    = 4
	mostPanelRows  = 5
	mostPoints     = 200
	mostCategories = 40
)

// Layout says which part of a space a figure of curves shows, and how.
type Layout struct {
	*view.Space                 // What is shown.
	Panels      []view.Position // At the first step of x.
	Titles      []string
	Omitted     string // A sentence on what is not shown, for the caption.

	x          int           // The horizontal axis. Where nothing is swept, it has a single step.
	lead       *scenario.Key // Of the keys that advance together along x, the one whose values are shown.
	continuous bool          // A line may join the steps of x.
	columns    int
}

// layoutAlong starts a layout with an axis along x. That is led by the key asked for, if it has it.
func layoutAlong(sp *view.Space, x int, asked *scenario.Key) *Layout {
	axis := sp.Axes[x]
	l := &Layout{Space: sp, x: x, lead: axis.Keys[max(slices.Index(axis.Keys, asked), 0)]}
	changesName := func(values []scenario.Value) bool { // Nothing lies between two names, as of mechanisms.
		return slices.ContainsFunc(values, func(v scenario.Value) bool { return v.Word != values[0].Word })
	}
	l.continuous = axis.Len() > 1 && view.Continuous(sp.Values(l.lead)) && !slices.ContainsFunc(axis.Values, changesName)
	return l
}

// chooseX takes the key that is asked for, or else the longest axis, numbers before names.
// The level comes last, so that each level gets its own panel, with its own band.
func chooseX(sp *view.Space, plot scenario.Plot) int {
	if axis := sp.AxisOf(plot.X); axis >= 0 && sp.Axes[axis].Len() > 1 {
		return axis
	}
	candidates := sp.Varying(sp.Level)
	if len(candidates) == 0 {
		return sp.Alpha
	}
	// Many imputers read best as a list, if the rest of the grid then fits.
	imputers := sp.AxisOf(scenario.ImputationKey)
	many := imputers >= 0 && sp.Axes[imputers].Len() > mostPanels
	inPanels := slices.Contains(plot.Panels, scenario.ImputationKey)
	if many && !inPanels && sp.Size(sp.Varying(imputers)) <= mostTallPanels {
		return imputers
	}
	notInPanels := func(axis int) bool {
		return !slices.ContainsFunc(plot.Panels, func(key *scenario.Key) bool { return sp.AxisOf(key) == axis })
	}
	numeric := func(axis int) bool { return view.Continuous(sp.Axes[axis].Values[0]) }
	return longest(sp, candidates, notInPanels, numeric)
}

// longest picks the axis with the most steps, of those that meet each preference in turn.
// A preference that none of them meets is passed over.
func longest(sp *view.Space, axes []int, preferences ...func(axis int) bool) int {
	for _, preferred := range preferences {
		if slices.ContainsFunc(axes, preferred) {
			axes = slices.DeleteFunc(axes, func(axis int) bool { return !preferred(axis) })
		}
	}
	return slices.MaxFunc(axes, func(a, b int) int { return sp.Axes[a].Len() - sp.Axes[b].Len() })
}

// NewLayout fits a space into one figure, with the x and the panels that plot asks for, or else ones that suit it.
// An axis with too many steps keeps some, evenly spaced, and Omitted then says so.
func NewLayout(sp *view.Space, plot scenario.Plot) *Layout {
	l := layoutAlong(sp, chooseX(sp, plot), plot.X)
	var omissions []string
	keep := func(axis, most int) {
		all := l.Axes[axis].Len()
		l.Space = l.Narrow(axis, evenly(all, most)...)
		switch kept := l.Axes[axis]; {
		case kept.Len() == all:
		case kept.Len() == 1:
			omissions = append(omissions, kept.Describe(0))
		default:
			omissions = append(omissions, fmt.Sprintf("%d of the %d values of %s", kept.Len(), all, kept.Keys[0].Name))
		}
	}

	room := mostPanels
	if l.continuous {
		l.Space = l.Narrow(l.x, view.InOrder(l.Values(l.lead))...)
		keep(l.x, mostPoints)
	} else {
		keep(l.x, mostCategories)
		if l.Axes[l.x].Len() > mostPanels {
			room = mostTallPanels
		}
	}
	order := panelOrder(sp, plot, l.x)
	for i, axis := range order {
		if i == 0 && axis == sp.AxisOf(scenario.ImputationKey) {
			room = max(room, sp.Axes[axis].Len())
		}
		keep(axis, room)
		room /= l.Axes[axis].Len()
	}
	order = slices.DeleteFunc(order, func(axis int) bool { return l.Axes[axis].Len() == 1 })
	if len(order) > 1 && order[len(order)-1] == l.Level { // The panels of a level lie side by side, on their own scale.
		order = slices.Insert(order[:len(order)-1], 0, l.Level)
	}
	l.setPanels(order, slices.Collect(l.Positions(order)))
	if len(omissions) > 0 {
		l.Omitted = "The grid is too large for one figure, so this shows only " +
			strings.Join(omissions, ", and only ") + "."
	}
	return l
}

// setPanels titles the panels. If they are a whole grid, its last axis runs across.
func (l *Layout) setPanels(axes []int, panels []view.Position) {
	l.Panels = panels
	for _, panel := range panels {
		l.Titles = append(l.Titles, l.Describe(axes, panel))
	}
	if len(axes) > 0 && len(panels) == l.Size(axes) {
		across := l.Axes[axes[len(axes)-1]].Len()
		if across <= mostColumns && len(panels) <= mostPanelRows*across {
			l.columns = across
		}
	}
	if len(panels) > mostPanels {
		l.columns = mostColumns
	}
}

// panelOrder lists the axes that vary, other than x: those asked for, the imputation,
// then the short before the long, since more of them fit. Many imputers come first, so that all are shown.
func panelOrder(sp *view.Space, plot scenario.Plot, x int) []int {
	var wanted []int
	for _, key := range plot.Panels {
		wanted = append(wanted, sp.AxisOf(key))
	}
	imputers := sp.AxisOf(scenario.ImputationKey)
	if imputers >= 0 && sp.Axes[imputers].Len() > mostPanels {
		wanted = slices.Insert(wanted, 0, imputers)
	}
	wanted = append(wanted, imputers)
	rank := func(axis int) int {
		if index := slices.Index(wanted, axis); index >= 0 {
			return index
		}
		return len(wanted) + sp.Axes[axis].Len()
	}
	order := sp.Varying(x)
	slices.SortStableFunc(order, func(a, b int) int { return rank(a) - rank(b) })
	return order
}

// evenly picks up to most of the steps 0 to n − 1, evenly spaced and with both ends. If most is 1, it picks the middle.
func evenly(n, most int) []int {
	if most == 1 {
		return []int{(n - 1) / 2}
	}
	picked := make([]int, min(n, most))
	for i := 1; i < len(picked); i++ {
		picked[i] = i * (n - 1) / (len(picked) - 1)
	}
	return picked
}

// Frame starts a chart with this layout's x axis.
func (l *Layout) Frame(yLabel string) plots.Curves {
	chart := plots.Curves{YLabel: yLabel, Columns: l.columns}
	axis := l.Axes[l.x]
	others := list.Where(axis.Keys, func(key *scenario.Key) bool { return key != l.lead })
	switch {
	case axis.Len() == 1:
		chart.Categories = []string{""}
	case l.continuous:
		chart.XLabel = l.lead.Label
		if len(others) > 0 {
			chart.XLabel += " (" + cmp.Or(others[0].Symbol, others[0].Name) + " moves in step)"
		}
	default:
		// Each category says what it is, since they may be listed down the side, away from any title.
		for step := range axis.Len() {
			chart.Categories = append(chart.Categories, axis.Describe(step))
		}
	}
	return chart
}

// Points gives a panel's points, with their X filled in.
func (l *Layout) Points(panel view.Position, point func(view.Position) plots.Point) []plots.Point {
	values := l.Values(l.lead)
	points := make([]plots.Point, len(values))
	for step, value := range values {
		points[step] = point(panel.With(l.x, step))
		points[step].X = float64(step)
		if l.continuous {
			points[step].X = value.Number
		}
	}
	return points
}
