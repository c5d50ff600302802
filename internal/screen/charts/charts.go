// Package charts makes what the pages of screen and audit share: a volcano plot, p-values against the uniform law,
// the gaps of each class, and a long list.
package charts

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/plots"
)

// The looks of the dots.
const (
	Found   plots.Style = 0
	Doubted plots.Style = 1
	Plain   plots.Style = 10
)

// leastP is where a p-value that has underflowed is drawn.
const leastP = 1e-300

// Height is where a p-value is drawn.
func Height(p float64) float64 { return -math.Log10(max(p, leastP)) }

// Label is a user's text, short enough for a figure.
func Label(text string) string { return input.Shorten(text, 20) }

// Difference names the axis of class 1's mean less class 2's.
func Difference(t *features.Table, unit string) string {
	return fmt.Sprintf("class %s − class %s, %s", Label(t.Labels[0]), Label(t.Labels[1]), unit)
}

// Clouds leaves out the clouds that have no dot.
func Clouds(clouds ...plots.Cloud) []plots.Cloud {
	return slices.DeleteFunc(clouds, func(c plots.Cloud) bool { return len(c.Dots) == 0 })
}

// Volcano draws differences against the heights of their p-values.
func Volcano(xLabel, caption string, level float64, clouds []plots.Cloud) page.Picture {
	return page.Picture{Figure: plots.Figure{
		Title: "Size and strength of each difference", Caption: caption,
		Chart: plots.Scatter{
			XLabel: xLabel, YLabel: "−log₁₀ p", Clouds: clouds,
			Rules: []plots.Rule{{Label: fmt.Sprint("p = ", level), Intercept: Height(level)}},
		},
	}}
}

// PValues is one kind of p-value, for all that were tested.
type PValues struct {
	Label  string
	Style  plots.Style
	Values []float64
}

// Uniform draws sorted p-values against those of the uniform law. The sets have one length.
func Uniform(caption string, sets ...PValues) page.Picture {
	chart := plots.Scatter{
		XLabel: "−log₁₀ p expected by chance", YLabel: "−log₁₀ p found",
		Rules:    []plots.Rule{{Label: "chance", Slope: 1}},
		Envelope: envelope(len(sets[0].Values)),
	}
	for _, set := range sets {
		cloud := plots.Cloud{Label: set.Label, Style: set.Style}
		for i, p := range slices.Sorted(slices.Values(set.Values)) {
			cloud.Dots = append(cloud.Dots, plots.Dot{X: Height(expected(i+1, len(set.Values))), Y: Height(p)})
		}
		chart.Clouds = append(chart.Clouds, cloud)
	}
	caption += " The band holds each dot 95% of the time if nothing differs and the tests are independent."
	return page.Picture{Figure: plots.Figure{
		Title: "The p-values against the uniform law", Caption: caption, Chart: chart,
	}}
}

func expected(rank, count int) float64 { return float64(rank) / float64(count+1) }

// envelope holds 95% of the kth least of count uniform values, whose law is Beta(k, count + 1 − k). It is drawn at
// ranks about evenly spaced on the log axis.
func envelope(count int) plots.Envelope {
	e := plots.Envelope{Label: "95% of chance"}
	for rank := count; rank >= 1; rank = min(rank-1, rank*9/10) {
		law := distuv.Beta{Alpha: float64(rank), Beta: float64(count + 1 - rank)}
		e.X = append(e.X, Height(expected(rank, count)))
		e.Low, e.High = append(e.Low, Height(law.Quantile(0.975))), append(e.High, Height(law.Quantile(0.025)))
	}
	return e
}

// GapsDot places a feature by the percentage of each class that it lacks.
func GapsDot(t *features.Table, f *features.Feature) plots.Dot {
	return plots.Dot{X: 100 * t.MissingFraction(f, 0), Y: 100 * t.MissingFraction(f, 1)}
}

// Gaps draws clouds of [GapsDot].
func Gaps(t *features.Table, caption string, clouds []plots.Cloud) page.Picture {
	return page.Picture{Figure: plots.Figure{
		Title:   "The gaps by class",
		Caption: "Each dot is a feature, and features with the same counts share one. " + caption,
		Chart: plots.Scatter{
			XLabel: "% missing in class " + Label(t.Labels[0]), YLabel: "% missing in class " + Label(t.Labels[1]),
			Clouds: clouds, Rules: []plots.Rule{{Label: "equal shares", Slope: 1}},
		},
	}}
}
