package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"example.com/imputesim/internal/host/list"
)

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// axis maps values to a panel. Panels share one, which plot.Align would not do.
type axis struct {
	low, high float64 // After the scale's transformation.
	scale     scale
	counts    bool // Its values are whole, so its ticks are too.
	ticks     []tick
	table     *rowTable // If it is set, it stands in for the ticks' labels.
}

// scale is how an axis spaces its values.
type scale int

const (
	categorical scale = iota // Not numbers, but a name at each of 0, 1, 2 and so on.
	linear
	logarithmic
	squareRoot // It spreads out small shares, and still has a place for 0.
)

func (s scale) apply(x float64) float64 {
	switch s {
	case logarithmic:
		return math.Log10(max(x, 0))
	case squareRoot:
		return math.Sqrt(max(x, 0))
	default:
		return x
	}
}

func (s scale) invert(x float64) float64 {
	switch s {
	case logarithmic:
		return math.Pow(10, x)
	case squareRoot:
		return max(x, 0) * x
	default:
		return x
	}
}

type tick struct {
	value float64
	label block
}

// largest bounds the ends of an axis, so that its length can't overflow.
const largest = 1e300

// tooShort reports whether rounding would leave an axis from low to high no room for ticks.
func tooShort(low, high float64) bool { return high-low <= max(1e-9*math.Abs(high), 1/largest) }

// newAxis covers the finite values. Unless logAbove is 0, it turns logarithmic for
// positive values that span more than that factor.
func newAxis(values []float64, logAbove float64) *axis {
	values = list.Where(values, finite)
	if len(values) == 0 {
		values = []float64{0, 1}
	}
	low := min(max(slices.Min(values), -largest), largest)
	high := min(max(slices.Max(values), -largest), largest)
	if tooShort(low, high) {
		spread := max(math.Abs(high)/10, 1/largest)
		if high == 0 {
			spread = 1
		}
		low, high = low-spread, high+spread
	}
	fractional := func(x float64) bool { return x != math.Trunc(x) }
	a := &axis{scale: linear, counts: low >= 2 && high-low >= 1 && !slices.ContainsFunc(values, fractional)}
	if logAbove > 0 && low > 0 && high/low > logAbove {
		a.scale = logarithmic
	}
	return a.cover(low, high, 0.06)
}

// cover makes the axis run from low to high, and on by a share of that length at each end.
func (a *axis) cover(low, high, padding float64) *axis {
	low, high = a.scale.apply(low), a.scale.apply(high)
	a.low, a.high = low-(high-low)*padding, high+(high-low)*padding
	return a
}

// logIf is the logAbove of an axis of measured values: a factor of 8 if a log scale is allowed, and otherwise 0.
func logIf(allowed bool) float64 {
	if allowed {
		return 8
	}
	return 0
}

// scaleNote ends the title of some axes, where they are not all linear.
func scaleNote(axes ...*axis) string {
	count := map[scale]int{}
	for _, a := range axes {
		count[a.scale]++
	}
	switch {
	case count[squareRoot] > 0:
		return " (square-root scale)"
	case count[logarithmic] == 0:
		return ""
	case count[logarithmic] < len(axes):
		return " (some on a log scale)"
	}
	return " (log scale)"
}

// columnAxis puts names at 0, 1, 2 and so on, from the left. They lie flat if they fit,
// and otherwise stand upright. Where even that would crowd them, only some are shown.
func columnAxis(names []string, length vg.Length) *axis {
	const longestUpright = vg.Length(90)
	a := &axis{low: -0.5, high: float64(len(names)) - 0.5}
	pitch := length / vg.Length(max(len(names), 1))
	style, room, stride := centred(tickStyle()), pitch-labelGap/2, 1
	if !fitFlat(names, length) {
		style, room = upright(aligned(tickStyle(), text.XRight)), longestUpright
		for _, name := range names {
			stride = max(stride, int(math.Ceil(float64(wrap(name, style, room).height()/pitch))))
		}
	}
	for i := (stride - 1) / 2; i+stride/2 < len(names); i += stride {
		a.ticks = append(a.ticks, tick{float64(i), wrap(names[i], style, room)})
	}
	return a
}

// fitFlat reports whether names fit side by side, each on one line.
func fitFlat(names []string, length vg.Length) bool {
	room := length/vg.Length(max(len(names), 1)) - labelGap/2
	return !slices.ContainsFunc(names, func(name string) bool { return tickStyle().Width(clean(name)) > room })
}

// place is where x falls when the axis runs from one length to another. A value outside the axis falls on an end.
func (a *axis) place(x float64, from, to vg.Length) vg.Length {
	return from + (to-from)*min(max(a.share(x), 0), 1)
}

// share is how far along the axis x falls: 0 at its low end and 1 at its high end. It is finite unless x is NaN.
func (a *axis) share(x float64) vg.Length {
	const farthest = 1e6
	return vg.Length(min(max((a.scale.apply(x)-a.low)/(a.high-a.low), -farthest), farthest))
}

func (a *axis) holds(x float64) bool { return a.share(x) >= 0 && a.share(x) <= 1 }

func (a *axis) widestLabel() (width vg.Length) {
	if a.table != nil {
		return a.table.width
	}
	for _, tick := range a.ticks {
		width = max(width, tick.label.width())
	}
	return width
}

// depth is the room that the labels take under a horizontal axis.
func (a *axis) depth() vg.Length {
	if len(a.ticks) > 0 && a.ticks[0].label.style.Rotation != 0 {
		return a.widestLabel() + 2
	}
	return lineHeight(tickStyle())
}
