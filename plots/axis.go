package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// axis maps values to a panel. Panels share one, which plot.Align would not do.
type axis struct {
	low, high float64 // As logarithms on a log axis.
	log       bool
	counts    bool // Its values are whole, so its ticks are too.
	ticks     []tick
}

type tick struct {
	value float64
	label block
}

// newAxis covers the finite values. Unless logAbove is 0, it turns logarithmic for
// positive values that span more than that factor.
func newAxis(values []float64, logAbove float64) *axis {
	// Past this size, the length of an axis could overflow.
	const largest = 1e300
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !finite(x) })
	if len(values) == 0 {
		values = []float64{0, 1}
	}
	low := min(max(slices.Min(values), -largest), largest)
	high := min(max(slices.Max(values), -largest), largest)
	if high-low <= max(1e-9*math.Abs(high), 1/largest) {
		spread := max(math.Abs(high)/10, 1/largest)
		if high == 0 {
			spread = 1
		}
		low, high = low-spread, high+spread
	}
	fractional := func(x float64) bool { return x != math.Trunc(x) }
	a := &axis{
		low: low, high: high,
		log:    logAbove > 0 && low > 0 && high/low > logAbove,
		counts: low >= 2 && high-low >= 1 && !slices.ContainsFunc(values, fractional),
	}
	if a.log {
		a.low, a.high = math.Log10(low), math.Log10(high)
	}
	padding := (a.high - a.low) * 0.06
	a.low, a.high = a.low-padding, a.high+padding
	return a
}

// logIf is the logAbove of an axis of measured values: a factor of 8 if a log scale is allowed, and otherwise 0.
func logIf(allowed bool) float64 {
	if allowed {
		return 8
	}
	return 0
}

// titled says in an axis's title when it is logarithmic.
func (a *axis) titled(title string) string {
	if a.log {
		return title + " (log scale)"
	}
	return title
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

// rowAxis lists every name from the top down, wrapped to half of chartWidth. It also gives the least height of a row.
func rowAxis(names []string, chartWidth vg.Length) (a *axis, rowHeight vg.Length) {
	a = &axis{low: float64(max(len(names), 1)) - 0.5, high: -0.5}
	rowHeight = lineHeight(tickStyle())
	for i, name := range names {
		label := wrap(name, aligned(tickStyle(), text.XRight), chartWidth/2)
		a.ticks = append(a.ticks, tick{float64(i), label})
		if len(label.lines) > 1 {
			rowHeight = max(rowHeight, label.height()+3)
		}
	}
	return a, rowHeight
}

// place is where x falls when the axis runs from one length to another. A value outside the axis falls on an end.
func (a *axis) place(x float64, from, to vg.Length) vg.Length {
	if a.log {
		x = math.Log10(max(x, 0))
	}
	return from + (to-from)*vg.Length(min(max((x-a.low)/(a.high-a.low), 0), 1))
}

func (a *axis) widestLabel() (width vg.Length) {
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
