package view

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
)

// FalsePositiveRate is the name of the rejection rate where μ₁ = μ₂.
const FalsePositiveRate = "False-positive rate"

// RateName is what the judged measure may be called over this space.
func (r Run) RateName() string {
	if judged := r.Summary.Measures.Judged; judged != measure.RejectionRate || r.HasEffect() {
		return judged.Label
	}
	return FalsePositiveRate
}

// Label is a statistic's name for a reader, with its variant if it has one.
func (r Run) Label(statistic Statistic) string {
	test := r.TestLabel(statistic)
	if r.FollowsCommand(statistic) {
		test = r.VariantLabel(scenario.ExternalImputation) + " + " + test
	}
	switch {
	case statistic.Variant == "":
		return test
	case r.OneTest(): // The caption names it.
		return r.VariantLabel(statistic.Variant)
	case r.overlaid.axis == r.AxisOf(scenario.ImputationKey):
		return r.VariantLabel(statistic.Variant) + " + " + test
	}
	return test + ", " + statistic.Variant
}

// OneTest reports whether all the statistics are variants of one.
func (r Run) OneTest() bool {
	return !slices.ContainsFunc(r.Statistics, func(s Statistic) bool { return s.Method != r.Statistics[0].Method })
}

// FollowsCommand reports whether a statistic is one of our tests, applied to what the user's command imputed.
func (r Run) FollowsCommand(statistic Statistic) bool {
	return r.Summary.FollowsCommand(statistic.Series)
}

// TestLabel is a statistic's own name for a reader, with its α if there is just one.
func (r Run) TestLabel(statistic Statistic) string {
	label := cmp.Or(statistic.Method.Label, statistic.Statistic)
	if r.FollowsCommand(statistic) { // It is labelled as the built-in test is.
		label = strings.ToUpper(label[:1]) + label[1:]
	}
	label = input.Shorten(cmp.Or(r.labels[statistic.Statistic], label), 60)
	alpha := r.Summary.Series[statistic.seriesAt(r.kept[r.Alpha][0])].Alpha
	if r.spread().Axes[r.Alpha].Len() == 1 && !math.IsNaN(alpha.Number) {
		label += ", " + scenario.AlphaKey.Describe(alpha)
	}
	return label
}

// VariantLabel is the label that the user gave a variant, or else the variant itself.
func (r Run) VariantLabel(variant string) string { return cmp.Or(r.labels[variant], variant) }

// Labels gives the label of each statistic.
func (r Run) Labels() (labels []string) {
	for _, statistic := range r.Statistics {
		labels = append(labels, r.Label(statistic))
	}
	return labels
}

// Setting says how the data in this space were made and imputed, and how often. Every caption ends with it.
func (r Run) Setting() string {
	shown := r.spread().Scenario()
	shown.Series = nil
	for _, statistic := range r.Statistics {
		shown.Series = append(shown.Series, statistic.Series)
	}
	var methods []string
	if r.Statistics[0].Variant != "" && r.OneTest() {
		methods = append(methods, "The test is “"+r.TestLabel(r.Statistics[0])+"”.")
	}
	for _, name := range slices.Sorted(maps.Keys(r.labels)) {
		methods = append(methods, "“"+r.labels[name]+"” is "+name+".")
	}
	size := "Each cell has " + table.Plural(shown.Replicates, "replicate")
	if !r.Summary.SeedUnknown {
		size += fmt.Sprintf(", with seed %d", shown.Seed)
	}
	if levels := r.Axes[r.Level]; levels.Len() == 1 {
		size += ", and the level is " + levels.Values[0][0].String()
	}
	return Sentences(Sentences(methods...), r.Summary.SettingOf(shown), size+".")
}

// KeyNames names an axis, as in "n" or "n_1 with n_2".
func KeyNames(axis scenario.Axis) string { return strings.Join(scenario.Names(axis.Keys), " with ") }

// Sentences joins sentences into a paragraph, leaving out any that is empty or was already said.
func Sentences(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(list.Distinct(sentences), " ")), " ")
}
