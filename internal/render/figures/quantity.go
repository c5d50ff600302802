package figures

import (
	"math"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// quantity says how one measure is drawn.
type quantity struct {
	file, title, axis string
	note              string // Starts the caption.
	marks             plots.Marks
	log               bool // It may have a log scale.
	byLevel           bool // It changes with the level.
	ownScales         bool // It changes so much that levels can't share a scale.
	target            func(level float64) plots.Target
	// point also gives a sentence for the caption, if the point needs one.
	point func(*summary.Row) (plots.Point, string)
}

func lineAt(reference float64) func(float64) plots.Target {
	return func(float64) plots.Target { return plots.Line(reference) }
}

func estimatePoint(e measure.Estimate, guide float64) plots.Point {
	low, high := e.Interval(measure.Z95)
	return plots.Point{Y: e.Value, Low: low, High: high, Guide: guide}
}

func noPoint() plots.Point { return estimatePoint(measure.NoEstimate(), math.NaN()) }

var varianceRatio = quantity{
	file: "variance-ratio", title: "Variance ratio", axis: "Estimated ÷ true variance of Δ",
	note:  "Δ is the difference between the class means. Under 1, its variance is underestimated.",
	marks: plots.Marks{Reference: "Ratio of 1"}, log: true, target: lineAt(1),
	point: func(row *summary.Row) (plots.Point, string) {
		if row.Unreliable {
			return estimatePoint(measure.NoEstimate(), row.Theory.VarianceRatio),
				"Unreliable ratios, where a slope may be fitted on very few rows, are left out."
		}
		return estimatePoint(row.VarianceRatio, row.Theory.VarianceRatio), ""
	},
}

var bias = quantity{
	file: "bias", title: "Bias", axis: "Mean of Δ less μ₁ − μ₂",
	note:  "Δ is the difference between the class means. A variance ratio can't show its bias, and no α cures one.",
	marks: plots.Marks{Reference: "No bias"}, target: lineAt(0),
	point: func(row *summary.Row) (plots.Point, string) { return estimatePoint(row.Bias, math.NaN()), "" },
}
