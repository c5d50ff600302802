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

const falsePositiveRate = "False-positive rate"

func (r run) rateName() string {
	if r.effect {
		return "Rejection rate"
	}
	return falsePositiveRate
}

func levelTarget(level float64) plots.Target {
	low, high := measure.BradleyBand(level)
	return plots.Target{Reference: level, Low: low, High: high}
}

var levelMarks = plots.Marks{Reference: "Level", Band: "Bradley's stringent band, 0.9 to 1.1 × level"}

// rate is the rejection rate, against its level.
func (r run) rate() quantity {
	q := quantity{
		file: "rejection-rate", title: r.rateName(), axis: r.rateName(), marks: levelMarks,
		log: !r.effect, byLevel: true, ownScales: !r.effect, target: levelTarget,
	}
	q.marks.Hollow = "Not shown to be power"
	q.point = func(row *summary.Row) (plots.Point, string) {
		point := plots.Point{
			Y: row.Rejection.Value, Low: row.Rejection.Low, High: row.Rejection.High, Guide: math.NaN(),
		}
		if !r.effect { // Theory covers only the one H0 point of a power curve.
			point.Guide = row.Theory.RejectionRate
		}
		point.Hollow = view.Judge(row) == view.NotPower || view.Judge(row) == view.LevelUnknown
		return point, hollowNotes[view.Judge(row)]
	}
	return q
}

var hollowNotes = map[view.Judgement]string{
	view.Power:        "Where μ₁ ≠ μ₂, a filled marker is power: " + summary.Meanings[measure.Power] + ".",
	view.NotPower:     "A marker is hollow where " + summary.Meanings[summary.LevelNotHeld] + ".",
	view.LevelUnknown: "A marker is hollow where " + summary.Meanings[summary.LevelUnknown] + ".",
}

// judged reports whether a row has a false-positive rate with enough rejections, expected or seen, to be drawn.
func judged(row *summary.Row) bool {
	return row.Cell.Population.Effect() == 0 &&
		float64(row.Defined())*max(row.Level, row.Rejection.Value) >= measure.MinExpectedRejections
}

var tooFewNote = fmt.Sprintf("A rate is left out where under %d rejections were expected or seen.",
	measure.MinExpectedRejections)

// relativeRate is the false-positive rate over its level, so that levels can share a log scale.
var relativeRate = quantity{
	file: "calibration", title: "Calibration over the levels", axis: falsePositiveRate + " ÷ level",
	note:  "A calibrated test stays at 1. Screening many features rests on the smallest levels, at the left.",
	marks: plots.Marks{Reference: "Rate = level", Band: levelMarks.Band, Hollow: "No rejection: upper limit"},
	log:   true, byLevel: true,
	target: func(float64) plots.Target { return levelTarget(1) },
	point: func(row *summary.Row) (plots.Point, string) {
		rate, guide := row.Rejection, row.Theory.RejectionRate/row.Level
		switch {
		case !judged(row):
			return noPoint(), tooFewNote
		case rate.Value == 0: // A log scale has no place for it.
			return plots.Point{Y: rate.High / row.Level, Guide: math.NaN(), Hollow: true}, ""
		}
		return plots.Point{Y: rate.Value / row.Level, Low: rate.Low / row.Level, High: rate.High / row.Level,
			Guide: guide}, ""
	},
}

// calibration draws the rate over the level against the level, in a panel for each setting where μ₁ = μ₂.
func (r run) calibration() Figure {
	all := r.Axes[r.Level].Len()
	r = r.over(r.Narrow(r.Level, r.judgedLevels()...))
	l := &Layout{Space: r.Space, x: abscissa{axis: r.Level}}
	axes := panelOrder(r.Space, r.plot, r.Level)
	settings := r.nullPositions(axes)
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
		return !r.Over(r.Narrow(r.Level, level)).Any(judged)
	})
}

func (r run) nullPositions(axes []int) []view.Position {
	return slices.DeleteFunc(slices.Collect(r.Positions(axes)), func(p view.Position) bool { return !r.Null(p) })
}

// furthest keeps, in their order, the positions where some statistic is furthest from its level.
// It looks at the given steps of the level, or else at each position's own.
func (r run) furthest(positions []view.Position, most int, levels ...int) (kept []view.Position) {
	misses := make([]float64, len(positions))
	for i, p := range positions {
		at := []view.Position{p}
		for _, level := range levels {
			at = append(at, p.With(r.Level, level))
		}
		misses[i] = -1
		for _, p := range at {
			for _, statistic := range r.Statistics {
				if row := r.Row(p, statistic); judged(row) {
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
	if r.effect {
		settings += " with μ₁ = μ₂"
	}
	switch {
	case shown < all:
		return fmt.Sprintf("Of the %s %s, these are the %d where some test is furthest from its level.",
			table.Grouped(all), settings, shown)
	case r.effect:
		return "Only " + settings + " are shown."
	}
	return ""
}
