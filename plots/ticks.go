package plots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// labelGap is the least space between two labels along an axis.
const labelGap = vg.Length(6)

// tickAcross gives a horizontal axis the finest ticks whose labels stay apart, and within its panel's share of the row.
func (a *axis) tickAcross(length vg.Length) *axis {
	const leastPitch = 22
	if a.scale == logarithmic {
		a.makeRoomForFirstDecade(length)
	}
	return a.tick(length, centred(tickStyle()), leastPitch, block.width)
}

// makeRoomForFirstDecade widens a log axis so that a long label at its left end, such as 0.0001, is not dropped.
func (a *axis) makeRoomForFirstDecade(length vg.Length) {
	decade := math.Ceil(a.low)
	share := float64((tickStyle().Width(tickLabel(math.Pow(10, decade)))/2 - panelGap/2 + 2) / length)
	if decade < a.high && share < 0.5 {
		a.low = min(a.low, (decade-share*a.high)/(1-share))
	}
}

// tickUp is [axis.tickAcross] for a vertical axis.
func (a *axis) tickUp(length vg.Length) {
	const leastPitch = 16
	a.tick(length, aligned(tickStyle(), text.XRight), leastPitch, func(block) vg.Length {
		return tickStyle().Font.Size
	})
}

// tick takes the finest of [axis.tickChoices] whose labels stay apart and that has about one tick to each leastPitch.
// If the labels collide in every choice, it keeps just two ends. extent is the room that a label takes along the axis.
// gonum's own tickers can't serve, since they know neither the axis's length nor its labels' widths.
func (a *axis) tick(length vg.Length, style text.Style, leastPitch vg.Length, extent func(block) vg.Length) *axis {
	const mostTicks = 9
	at := func(t tick) vg.Length { return a.place(t.value, 0, length) }
	apart := func(before, after tick) bool {
		return at(after)-at(before) >= (extent(before.label)+extent(after.label))/2+labelGap
	}
	allApart := func(ticks []tick) bool {
		for i := 1; i < len(ticks); i++ {
			if !apart(ticks[i-1], ticks[i]) {
				return false
			}
		}
		return true
	}
	var fitting, ends []tick
	for _, values := range a.tickChoices() {
		var ticks []tick
		for _, value := range values {
			t := tick{value, block{[]string{tickLabel(value)}, style}}
			overhang := extent(t.label)/2 - min(at(t), length-at(t))
			if overhang < panelGap/2-1 && (!a.counts || value == math.Trunc(value)) {
				ticks = append(ticks, t)
			}
		}
		// One tick gives no scale.
		if len(ticks) < 2 || !apart(ticks[0], ticks[len(ticks)-1]) {
			continue
		}
		ends = []tick{ticks[0], ticks[len(ticks)-1]}
		if allApart(ticks) {
			fitting = ticks
		}
		if fitting != nil && len(fitting) <= min(max(int(length/leastPitch), 3), mostTicks) {
			break
		}
	}
	a.ticks = fitting
	if fitting == nil {
		a.ticks = ends
	}
	return a
}

// tickChoices lists sets of round values within the axis, from the finest to the coarsest.
func (a *axis) tickChoices() (choices [][]float64) {
	if a.scale == squareRoot {
		return rootChoices(a.scale.invert(a.low), a.scale.invert(a.high))
	}
	if a.scale == linear {
		unit := math.Pow(10, math.Floor(math.Log10(a.high-a.low))-1)
		for _, factor := range []float64{1, 2, 5, 10, 20, 50} {
			choices = append(choices, multiples(a.low, a.high, unit*factor))
		}
		return choices
	}
	inDecades := func(stride float64, factors ...float64) (values []float64) {
		for _, decade := range multiples(a.low-1, a.high, stride) {
			for _, factor := range factors {
				if at := decade + math.Log10(factor); at >= a.low && at <= a.high {
					values = append(values, factor*math.Pow(10, decade))
				}
			}
		}
		return values
	}
	choices = append(choices, inDecades(1, 1, 2, 3, 5, 7), inDecades(1, 1, 2, 5), inDecades(1, 1, 3))
	for _, stride := range []float64{1, 2, 3, 5, 10, 20, 50, 100} {
		choices = append(choices, inDecades(stride, 1))
	}
	return choices
}

// rootChoices is [axis.tickChoices] on a square-root scale. Small values lie far apart there, so they get finer steps.
func rootChoices(low, high float64) (choices [][]float64) {
	unit := math.Pow(10, math.Floor(math.Log10(high)))
	for _, factors := range [][]float64{
		{0, 0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 6, 8}, {0, 0.1, 0.5, 1, 2, 3, 4, 6, 8}, {0, 0.1, 0.5, 1, 2, 4, 6, 9},
		{0, 0.5, 1, 2, 4, 8}, {0, 0.5, 2, 5}, {0, 1, 5}, {0, 1},
	} {
		var values []float64
		for _, factor := range factors {
			if value := factor * unit; value >= low && value <= high {
				values = append(values, value)
			}
		}
		choices = append(choices, values)
	}
	return choices
}

// multiples lists the multiples of step from low to high.
func multiples(low, high, step float64) (values []float64) {
	const most = 100 // Rounding could otherwise keep the loop from ending.
	first := math.Ceil(low / step)
	for i := 0.0; i < most && (first+i)*step <= high; i++ {
		values = append(values, (first+i)*step)
	}
	return values
}

var typeset = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−")

// tickLabel writes x with a true minus sign, and with an exponent if it is a round number of millions.
func tickLabel(x float64) string {
	label := strconv.FormatFloat(x, 'g', 12, 64)
	if math.Abs(x) >= 1e6 && len(strings.TrimRight(label, "0")) < 4 {
		label = strconv.FormatFloat(x, 'g', 3, 64)
	}
	return typeset.Replace(label)
}
