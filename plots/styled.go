package plots

import "cmp"

// Styled is a chart with looks, axis labels and axis limits that were chosen by hand. Write it with field names.
type Styled struct {
	Chart Chart
	Looks map[Style]Look // Replaces the looks of some styles.
	X, Y  Axis           // The horizontal and the vertical axis, as the chart is drawn.
	// RowHeadings sets the row names of a [HeatMap] or a [Lollipop] in columns. Each name then has a part for each
	// heading, with tabs between them.
	RowHeadings []string

	_ struct{}
}

// Axis changes an axis of a chart. What is left at its zero value stays as the chart has it. Write it with field names.
type Axis struct {
	Label string
	// Low and High are the limits of a numeric axis, which runs a little past them. A value of a curve or a stem that
	// is beyond the axis becomes an arrowhead at its end. Other points beyond it are left out.
	Low, High *float64

	_ struct{}
}

func (s Styled) layOut(g *grid) {
	if g.looks == nil { // Of nested ones, the outermost decides.
		g.looks = s.Looks
	}
	g.rowHeadings = s.RowHeadings
	s.Chart.layOut(g)
	g.xLabel, g.yLabel = cmp.Or(s.X.Label, g.xLabel), cmp.Or(s.Y.Label, g.yLabel)
	for _, y := range g.scales() {
		if y.scale != categorical {
			s.Y.limit(y).tickUp(g.panelHeight)
		}
	}
	if g.x.scale != categorical {
		s.X.limit(g.x).tickAcross(g.panelWidth())
	}
}

// limit moves the ends of an axis. Limits that leave it no length are ignored.
func (choice Axis) limit(a *axis) *axis {
	const padding = 0.04 // As in R, so that a marker or a tick at a limit is drawn whole.
	if choice.Low == nil && choice.High == nil {
		return a
	}
	low, high := *cmp.Or(choice.Low, new(a.scale.invert(a.low))), *cmp.Or(choice.High, new(a.scale.invert(a.high)))
	if tooShort(low, high) || !(low >= -largest && high <= largest) {
		return a
	}
	if a.scale == logarithmic && (low <= 0 || high/low <= logIf(true)) || low < 0 {
		a.scale = linear
	}
	a.counts = a.counts && high-low >= 2
	return a.cover(low, high, padding)
}
