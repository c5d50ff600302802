package summary

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// Tail is a side of a two-sided test.
type Tail string

// The tails.
const (
	NoTail    Tail = ""
	UpperTail Tail = "upper tail"
	LowerTail Tail = "lower tail"
)

// Side says which replicates are in the tail.
func (t Tail) Side() string {
	if t == UpperTail {
		return "Δ > 0"
	}
	return "Δ < 0"
}

// TailRate is the share of replicates that reject on one side. It is NaN where the sides were not stored.
func (r *Row) TailRate(tail Tail) measure.Rate {
	upper := r.Of(measure.RejectionUpper).Value
	if math.IsNaN(upper) {
		return measure.NewRate(0, 0)
	}
	events := measure.Events(upper, r.Defined())
	if tail == LowerTail {
		events = measure.Events(r.Rejection.Value, r.Defined()) - events
	}
	return measure.NewRate(events, r.Defined())
}

// FaultyTail is the side, if any, on which a test under H0 has a one-sided fault: that tail is liberal against
// half the level, and decisively larger than the other. The two-sided rate can hide such a fault.
func (r *Row) FaultyTail() Tail {
	if r.Cell.Population.Effect() != 0 {
		return NoTail
	}
	_, highest := measure.BradleyBand(r.Level / 2)
	rejections := r.Rejection.Value * float64(r.Defined())
	for _, tail := range []Tail{UpperTail, LowerTail} {
		rate := r.TailRate(tail)
		// In a symmetric test each rejection falls on either side like a fair coin.
		z := (2*rate.Value/r.Rejection.Value - 1) * math.Sqrt(rejections)
		if z > measure.DecisiveZ && rate.Low > highest {
			return tail
		}
	}
	return NoTail
}

// OneSidedText points out the rows with a one-sided fault, if there are any. Its example is the worst
// of those that are not liberal, since their verdict gives no warning, or else the worst of all.
func (s *Summary) OneSidedText() string {
	excess := func(r *Row) float64 { return r.TailRate(r.FaultyTail()).Low / r.Level }
	var all, hidden int
	var worst, worstHidden *Row
	for row := range s.Rows() {
		if row.FaultyTail() == NoTail {
			continue
		}
		all++
		if worst == nil || excess(row) > excess(worst) {
			worst = row
		}
		if row.Verdict != measure.Liberal {
			hidden++
			if worstHidden == nil || excess(row) > excess(worstHidden) {
				worstHidden = row
			}
		}
	}
	if all == 0 {
		return ""
	}
	text := "A one-sided fault shows in " + table.Plural(all, "row")
	if hidden > 0 {
		text, worst = text+", and the two-sided verdict misses it in "+table.Grouped(hidden), worstHidden
	}
	rate := func(tail Tail) string { return table.Brief(worst.TailRate(tail).Value) }
	return fmt.Sprintf("%s. In %s, the test finds class 1 higher at a rate of %s and lower at %s, "+
		"where each should be %v.",
		text, worst.Name(), rate(UpperTail), rate(LowerTail), worst.Level/2)
}
