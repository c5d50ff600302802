package summary

import (
	"fmt"
	"math"
	"slices"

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
		events = measure.Events(r.Judged.Value, r.Defined()) - events
	}
	return measure.NewRate(events, r.Defined())
}

// FaultyTail is the side, if any, on which a test under H0 has a one-sided fault: that tail is liberal against
// half the level, and decisively larger than the other. The two-sided rate can hide such a fault.
func (r *Row) FaultyTail() Tail {
	if !r.Null() {
		return NoTail
	}
	_, highest := measure.BradleyBand(r.Level / 2)
	rejections := r.Judged.Value * float64(r.Defined())
	for _, tail := range []Tail{UpperTail, LowerTail} {
		rate := r.TailRate(tail)
		// In a symmetric test each rejection falls on either side like a fair coin. This is the sign test's z.
		z := (2*rate.Value/r.Judged.Value - 1) * math.Sqrt(rejections)
		if z > measure.DecisiveZ && rate.Low > highest {
			return tail
		}
	}
	return NoTail
}

// Findings are sentences on the faults that the verdicts don't show.
func (s *Summary) Findings() []string {
	return slices.DeleteFunc([]string{s.oneSided(), s.undercoverage(), s.withholding()},
		func(text string) bool { return text == "" })
}

// withholding says why some rows show no merit, if any don't.
func (s *Summary) withholding() string {
	merit := s.Measures.Merit
	if merit == nil {
		return ""
	}
	for row := range s.Rows() {
		if row.Withholds(merit) {
			return "A liberal pipeline's " + merit.Name + " comes with false discoveries, so these tables omit it."
		}
	}
	return ""
}

// worstBy counts the rows whose excess is positive, and finds the one where it is greatest.
func (s *Summary) worstBy(excess func(*Row) float64) (count int, worst *Row) {
	greatest := 0.0
	for row := range s.Rows() {
		by := excess(row)
		if by > 0 {
			count++
		}
		if by > greatest {
			greatest, worst = by, row
		}
	}
	return count, worst
}

// oneSided points out the rows with a one-sided fault, if there are any. Its example is the worst
// of those that are not liberal, since their verdict gives no warning, or else the worst of all.
func (s *Summary) oneSided() string {
	excess := func(r *Row) float64 {
		if r.FaultyTail() == NoTail {
			return 0
		}
		return r.TailRate(r.FaultyTail()).Low / r.Level
	}
	count, worst := s.worstBy(excess)
	if count == 0 {
		return ""
	}
	text := "A one-sided fault shows in " + table.Plural(count, "row")
	hidden, worstHidden := s.worstBy(func(r *Row) float64 {
		if r.Verdict == measure.Liberal {
			return 0
		}
		return excess(r)
	})
	if hidden > 0 {
		text, worst = text+", and the two-sided verdict misses it in "+table.Grouped(hidden), worstHidden
	}
	rate := func(tail Tail) string { return table.Brief(worst.TailRate(tail).Value) }
	return fmt.Sprintf("%s. In %s, the test finds class 1 higher at a rate of %s and lower at %s, "+
		"where each should be %v.",
		text, worst.Name(), rate(UpperTail), rate(LowerTail), worst.Level/2)
}

// undercoverage names the worst interval where μ₁ ≠ μ₂, if any misses more often than its level allows.
// A test can hold its level and still have such an interval.
func (s *Summary) undercoverage() string {
	count, worst := s.worstBy(func(r *Row) float64 {
		if r.Null() {
			return 0
		}
		_, highest := r.Interval(measure.Coverage)
		_, allowed := measure.BradleyBand(r.Level)
		return (1-highest)/allowed - 1
	})
	if count == 0 {
		return ""
	}
	coverage := worst.Of(measure.Coverage)
	return fmt.Sprintf("In %s with μ₁ ≠ μ₂, the confidence interval covers too seldom. In %s, "+
		"its coverage is %s, where it should be %s.",
		table.Plural(count, "row"), worst.Name(), table.PlusMinus(coverage.Value, coverage.MCSE),
		table.Measure(1-worst.Level))
}
