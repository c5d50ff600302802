package figures

import (
	"cmp"
	"math"
	"strings"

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
	// point gives a row's point, and a sentence for the caption if the point needs one.
	point func(*summary.Row) (plots.Point, string)
}

const deltaNote = "Δ is the difference between the class means."

func noPoint() plots.Point { return plots.Point{Y: math.NaN(), Guide: math.NaN()} }

// plotter makes the points of a quantity, and gathers what the legend and the caption must say of them.
type plotter struct {
	quantity
	used    plots.Marks
	remarks []string
}

func newPlotter(q quantity) *plotter {
	return &plotter{quantity: q, used: plots.Marks{Reference: q.marks.Reference, Band: q.marks.Band}}
}

func (p *plotter) at(row *summary.Row) plots.Point {
	if row == nil {
		return noPoint()
	}
	point, remark := p.point(row)
	if row.Verdict == measure.Undefined {
		remark = "There is no marker where a test is undefined."
	}
	p.remarks = append(p.remarks, remark)
	if point.Hollow && !math.IsNaN(point.Y) {
		p.used.Hollow = p.marks.Hollow
	}
	if !math.IsNaN(point.Guide) {
		p.used.Guide = "Theory, large n"
	}
	return point
}

// ratePoint is a rate with its interval and its guide, all divided by unit.
func ratePoint(rate measure.Rate, guide, unit float64) plots.Point {
	return plots.Point{Y: rate.Value / unit, Low: rate.Low / unit, High: rate.High / unit, Guide: guide / unit}
}

// quantityOf says how to draw a measure. Its declaration is enough, and some measures get fuller words here.
func (r run) quantityOf(m *measure.Measure) quantity {
	q := quantity{
		file: strings.ReplaceAll(m.Name, "_", "-"), title: m.Label, axis: m.Label, note: r.Summary.RequestedText(m),
		log: m.Scale == measure.Positive, ownScales: m.Tally != nil && m.Ideal != nil,
		byLevel: m != measure.VarianceRatio && m != measure.Bias && m != measure.MSE && m != measure.AUC,
		target:  func(float64) plots.Target { return plots.Target{} },
		point:   func(row *summary.Row) (plots.Point, string) { return pointOf(m, row) },
	}
	if m.Ideal != nil {
		q.marks.Reference = "Ideal"
		q.target = func(level float64) plots.Target { return plots.Line(m.Ideal(measure.Target{Level: level})) }
	}
	switch m {
	case measure.VarianceRatio:
		q.axis, q.marks.Reference = "Estimated ÷ true variance of Δ", "Ratio of 1"
		q.note = deltaNote + " Under 1, its variance is underestimated."
	case measure.Bias:
		q.axis, q.marks.Reference = "Mean of Δ less μ₁ − μ₂", "No bias"
		q.note = deltaNote + " A variance ratio can't show its bias, and no α cures one."
	case measure.Coverage:
		q.marks.Reference = "Nominal, 1 − level"
		q.note = "Coverage is the share of confidence intervals that hold μ₁ − μ₂."
	case measure.IntervalWidth:
		q.note = "This is the mean width of the confidence interval of μ₁ − μ₂. Narrow is good only if it covers."
	case measure.MSE:
		q.note = deltaNote + " Its error is Δ less μ₁ − μ₂."
	case measure.FDR:
		q.marks.Reference, q.log, q.ownScales = "Level", true, true
		q.note = "This is the mean share of a table's selected features that are null. It should not pass the level."
	case measure.Sensitivity:
		q.note = "Sensitivity is the share of the real features that are selected."
	}
	if m.DifferenceOf != nil {
		q.marks.Reference = "No difference"
	}
	// More rejections are no merit in a method that makes too many false ones.
	switch cmp.Or(m.DifferenceOf, m) {
	case measure.RejectionRate:
		q.marks.Hollow = notPower
		q.point = func(row *summary.Row) (plots.Point, string) {
			point, _ := pointOf(m, row)
			return hollowUnlessPower(point, row)
		}
	case measure.Sensitivity, measure.Selected:
		q.marks.Hollow = liberalLabel
		q.point = func(row *summary.Row) (plots.Point, string) {
			point, _ := pointOf(m, row)
			if point.Hollow = row.Withholds(measure.Sensitivity); point.Hollow {
				return point, liberalNote
			}
			return point, ""
		}
	}
	return q
}

func pointOf(m *measure.Measure, row *summary.Row) (point plots.Point, note string) {
	point = plots.Point{Y: math.NaN(), Guide: row.Guide(m)}
	if m.Fragile && row.Unreliable {
		return point, "Unreliable values, where a slope may be fitted on very few rows, are left out."
	}
	point.Y = row.Of(m).Value
	point.Low, point.High = row.Interval(m)
	return point, ""
}

// tailRate is the rate of rejections on one side, against half the level.
func tailRate(tail summary.Tail) quantity {
	side, _, _ := strings.Cut(string(tail), " ")
	return quantity{
		file: "rejection-" + side, title: "Rejections in the " + string(tail),
		axis:    "Rate of rejection with " + tail.Side(),
		note:    deltaNote + " Where μ₁ = μ₂, a symmetric test spends half its level on each side.",
		marks:   plots.Marks{Reference: "Half the level", Band: "0.9 to 1.1 × half the level"},
		byLevel: true, ownScales: true, log: true,
		target: func(level float64) plots.Target { return levelTarget(level / 2) },
		point: func(row *summary.Row) (plots.Point, string) {
			return ratePoint(row.TailRate(tail), math.NaN(), 1), ""
		},
	}
}
