package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// axis maps values to a panel. Panels share one, which plot.Align would not do.
type axis struct {
	low, high float64 // As logarithms on a log axis.
	log       bool
	ticks     []plot.Tick
}

// newAxis covers the finite values with about so many ticks. If it may, it turns logarithmic for
// positive values that span more than a factor of logAbove.
func newAxis(values []float64, ticks int, logAbove float64) axis {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !finite(x) })
	if len(values) == 0 {
		values = []float64{0, 1}
	}
	low, high := slices.Min(values), slices.Max(values)
	if high-low <= 1e-9*math.Abs(high) {
		spread := max(math.Abs(high)/10, 1e-300)
		if high == 0 {
			spread = 1
		}
		low, high = low-spread, high+spread
	}
	a := axis{low: low, high: high, log: logAbove > 0 && low > 0 && high/low > logAbove}
	if a.log {
		a.low, a.high = math.Log10(low), math.Log10(high)
	}
	padding := (a.high - a.low) * 0.06
	a.low, a.high = a.low-padding, a.high+padding
	if a.log {
		a.ticks = logTicks(a.low, a.high, ticks)
	} else {
		a.ticks = linearTicks(a.low, a.high, ticks)
	}
	fractional := func(x float64) bool { return x != math.Trunc(x) }
	if low >= 2 && high-low >= 1 && !slices.ContainsFunc(values, fractional) { // Counts, such as n.
		a.ticks = slices.DeleteFunc(a.ticks, func(tick plot.Tick) bool { return fractional(tick.Value) })
	}
	return a
}

// categoryAxis puts names at 0, 1, 2 and so on.
func categoryAxis(names []string, most int) axis {
	a := axis{low: -0.5, high: float64(len(names)) - 0.5}
	for i := 0; i < len(names); i += (len(names) + most - 1) / most {
		a.ticks = append(a.ticks, plot.Tick{Value: float64(i), Label: clean(names[i])})
	}
	return a
}

// place is where a value falls between two ends. One outside the axis falls on an end.
func (a *axis) place(x float64, from, to vg.Length) vg.Length {
	if a.log {
		x = math.Log10(max(x, 0))
	}
	return from + (to-from)*vg.Length(min(max((x-a.low)/(a.high-a.low), 0), 1))
}

func (a *axis) widestLabel() (width vg.Length) {
	for _, tick := range a.ticks {
		width = max(width, tickStyle().Width(tick.Label))
	}
	return width
}

func newTick(x float64) plot.Tick {
	label := strconv.FormatFloat(x, 'g', 12, 64)
	if size := math.Abs(x); size >= 1e6 && len(strings.TrimRight(label, "0")) < 4 {
		label = strconv.FormatFloat(x, 'g', 3, 64)
	}
	return plot.Tick{Value: x, Label: strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−").Replace(label)}
}

// linearTicks steps by 1, 2 or 5 times a power of ten.
func linearTicks(low, high float64, most int) (ticks []plot.Tick) {
	rough := (high - low) / float64(most)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough*0.85 {
			step *= factor
			break
		}
	}
	for i, first := 0.0, math.Ceil(low/step); (first+i)*step <= high && i < 30; i++ {
		ticks = append(ticks, newTick((first+i)*step))
	}
	return ticks
}

// logTicks takes the finest of the usual patterns that gives no more than most ticks.
func logTicks(low, high float64, most int) (ticks []plot.Tick) {
	for _, pattern := range [][]float64{{1, 2, 3, 5, 7}, {1, 2, 5}, {1, 3}, {1}} {
		ticks = nil
		stride := max(math.Ceil((high-low)/float64(most)), 1)
		for decade := math.Floor(low); decade <= high; decade += stride {
			for _, factor := range pattern {
				if at := decade + math.Log10(factor); at >= low && at <= high {
					ticks = append(ticks, newTick(factor*math.Pow(10, decade)))
				}
			}
		}
		if len(ticks) <= most+1 && stride == 1 {
			break
		}
	}
	return ticks
}
