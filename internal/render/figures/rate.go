package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// levelTarget is the level, with the band in which a rate counts as calibrated.
func levelTarget(level float64) plots.Target {
	low, high := measure.BradleyBand(level)
	return plots.Target{Reference: level, Low: low, High: high}
}

var levelMarks = plots.Marks{Reference: "Level", Band: "Bradley's stringent band, 0.9 to 1.1 × level"}

// sizeQuantity is the rejection rate where μ₁ = μ₂, against its level.
var sizeQuantity = quantity{
	file: "rejection-rate", title: view.FalsePositiveRate, axis: view.FalsePositiveRate, marks: levelMarks,
	log: true, byLevel: true, ownScales: true, target: levelTarget,
	point: func(row *summary.Row) (plots.Point, string) {
		if !row.Null() {
			return noPoint(), "Only settings with μ₁ = μ₂ are shown."
		}
		return ratePoint(row.Judged, row.Guide(measure.RejectionRate), 1), ""
	},
}

// powerQuantity is the rejection rate where μ₁ ≠ μ₂. Theory covers none of it.
var powerQuantity = quantity{
	file: "rejection-rate", title: measure.RejectionRate.Label, axis: measure.RejectionRate.Label,
	marks: plots.Marks{Reference: "Level", Hollow: notPower}, byLevel: true, target: plots.Line,
	point: func(row *summary.Row) (plots.Point, string) {
		return hollowUnlessPower(ratePoint(row.Judged, math.NaN(), 1), row)
	},
}

const notPower = "Not shown to be power"

func hollowUnlessPower(point plots.Point, row *summary.Row) (plots.Point, string) {
	point.Hollow = row.Judgement() == summary.LevelNotHeld || row.Judgement() == summary.LevelUnknown
	return point, hollowNotes[row.Judgement()]
}

var hollowNotes = map[measure.Verdict]string{
	measure.Power:        "Where μ₁ ≠ μ₂, a filled marker is power: " + summary.Meanings[measure.Power] + ".",
	summary.LevelNotHeld: "A marker is hollow where " + summary.Meanings[summary.LevelNotHeld] + ".",
	summary.LevelUnknown: "A marker is hollow where " + summary.Meanings[summary.LevelUnknown] + ".",
}

// judged reports whether a row has a false-positive rate with enough rejections, expected or seen, to be drawn.
func judged(row *summary.Row) bool {
	return row != nil && row.Null() &&
		float64(row.Defined())*max(row.Level, row.Judged.Value) >= measure.MinExpectedRejections
}

var tooFewNote = fmt.Sprintf("A rate is left out where under %d rejections were expected or seen.",
	measure.MinExpectedRejections)

// relativeRate is the false-positive rate over its level, so that levels can share a log scale.
var relativeRate = quantity{
	file: "calibration", title: "Calibration over the levels", axis: view.FalsePositiveRate + " ÷ level",
	note:  "A calibrated test stays at 1. Screening many features rests on the smallest levels, at the left.",
	marks: plots.Marks{Reference: "Rate = level", Band: levelMarks.Band, Hollow: "No rejection: upper limit"},
	log:   true, byLevel: true,
	target: func(float64) plots.Target { return levelTarget(1) },
	point: func(row *summary.Row) (plots.Point, string) {
		switch {
		case !judged(row):
			return noPoint(), tooFewNote
		case row.Judged.Value == 0: // A log scale has no place for it.
			return plots.Point{Y: row.Judged.High / row.Level, Guide: math.NaN(), Hollow: true}, ""
		}
		return ratePoint(row.Judged, row.Guide(measure.RejectionRate), row.Level), ""
	},
}

// calibration draws the rate over the level against the level, in a panel for each setting where μ₁ = μ₂.
func (r run) calibration() Figure {
	all := r.Axes[r.Level].Len()
	r = r.at(r.Level, r.judgedLevels()...)
	l := layoutAlong(r.Space, r.Level, nil)
	axes := panelOrder(r.Space, r.Plot, r.Level)
	settings := r.Passing(axes, r.Null)
	l.setPanels(axes, r.furthest(settings, mostPanels, view.Steps(r.Axes[r.Level].Len())...))
	l.Omitted = r.choiceNote(len(l.Panels), len(settings))
	if r.Axes[r.Level].Len() < all {
		l.Omitted += " Levels with too few replicates for any rate are left out."
	}
	return r.curvesIn(l, relativeRate)
}

// judgedLevels lists, from the smallest, the levels that have something for a calibration plot.
func (r run) judgedLevels() []int {
	return slices.DeleteFunc(view.InOrder(r.Axes[r.Level].Values[0]), func(level int) bool {
		return !r.At(r.Level, level).Any(judged)
	})
}

// furthest keeps the positions where some statistic is furthest from its level: no more than most, in their order.
// A position counts as the worst of the given steps of the level, and of its own.
func (r run) furthest(positions []view.Position, most int, levels ...int) (kept []view.Position) {
	misses := slices.Repeat([]float64{-1}, len(positions))
	for i, p := range positions {
		for _, level := range append(levels, p[r.Level]) {
			for _, statistic := range r.Statistics {
				if row := r.Row(p.With(r.Level, level), statistic); judged(row) {
					misses[i] = max(misses[i], row.Miss())
				}
			}
		}
	}
	order := view.Steps(len(positions))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(misses[b], misses[a]) })
	for _, i := range slices.Sorted(slices.Values(order[:min(most, len(order))])) {
		kept = append(kept, positions[i])
	}
	return kept
}

// choiceNote says which settings a figure of false-positive rates shows.
func (r run) choiceNote(shown, all int) string {
	settings := "settings"
	if r.HasEffect() {
		settings += " with μ₁ = μ₂"
	}
	switch {
	case shown < all:
		return fmt.Sprintf("Of the %s %s, "+
			"these are the %d where some test is most liberal, or else furthest from its level.",
			table.Grouped(all), settings, shown)
	case r.HasEffect():
		return "Only " + settings + " are shown."
	}
	return ""
}
