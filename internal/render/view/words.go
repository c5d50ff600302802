package view

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// Label is a statistic's name for a reader, with its α if there is just one.
func (r Run) Label(statistic string) string {
	series := r.Series(statistic)
	label := input.Shorten(cmp.Or(series.Method.Label, series.Statistic), 60)
	if statistic != series.Statistic { // It stands apart from its other α's.
		label += ", " + scenario.AlphaKey.Describe(series.Alpha)
	}
	if alphas := r.Axes[r.Alpha]; alphas.Len() == 1 && r.TakesAlpha(statistic) {
		label += ", " + alphas.Describe(0)
	}
	return label
}

// Setting says how the data in this space were made and imputed, and how often. Every caption ends with it.
func (r Run) Setting() string {
	shown := r.Scenario()
	shown.Series = nil
	for _, statistic := range r.Statistics {
		shown.Series = append(shown.Series, r.Series(statistic))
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

// Sentences joins those that are not empty.
func Sentences(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}
