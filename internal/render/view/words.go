package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
)

// FalsePositiveRate is the name of the rejection rate where μ₁ = μ₂.
const FalsePositiveRate = "False-positive rate"

// RateName is what the rejection rate may be called over this space.
func (r Run) RateName() string {
	if r.HasEffect() {
		return measure.RejectionRate.Label
	}
	return FalsePositiveRate
}

// Label is a statistic's name for a reader, with its α if there is just one.
func (r Run) Label(statistic Statistic) string {
	label := input.Shorten(cmp.Or(statistic.Method.Label, statistic.Statistic), 60)
	alpha := r.Summary.Series[r.seriesAt(0, statistic)].Alpha
	if r.Axes[r.Alpha].Len() == 1 && !math.IsNaN(alpha.Number) {
		label += ", " + scenario.AlphaKey.Describe(alpha)
	}
	return label
}

// Labels gives the label of each statistic.
func (r Run) Labels() (labels []string) {
	for _, statistic := range r.Statistics {
		labels = append(labels, r.Label(statistic))
	}
	return labels
}

// Setting says how the data in this space were made and imputed, and how often. Every caption ends with it.
func (r Run) Setting() string {
	shown := r.Scenario()
	shown.Series = nil
	for _, statistic := range r.Statistics {
		shown.Series = append(shown.Series, statistic.Series)
	}
	size := "Each cell has " + table.Plural(shown.Replicates, "replicate")
	if !r.Summary.SeedUnknown {
		size += fmt.Sprintf(", with seed %d", shown.Seed)
	}
	if levels := r.Axes[r.Level]; levels.Len() == 1 {
		size += ", and the level is " + levels.Values[0][0].String()
	}
	return Sentences(r.Summary.SettingOf(shown), size+".")
}

// KeyNames names an axis, as in "n" or "n_1 with n_2".
func KeyNames(axis scenario.Axis) string { return strings.Join(scenario.Names(axis.Keys), " with ") }

// Sentences joins sentences into a paragraph, leaving out any that is empty or was already said.
func Sentences(sentences ...string) string {
	var said []string
	for _, sentence := range sentences {
		if !slices.Contains(said, sentence) {
			said = append(said, sentence)
		}
	}
	return strings.Join(strings.Fields(strings.Join(said, " ")), " ")
}
