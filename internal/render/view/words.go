package view

import (
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// Label is a statistic's name for a reader, with its α if there is just one.
func (r Run) Label(statistic string) string {
	label := input.Shorten(statistic, 60)
	if index := method.Index(statistic); index >= 0 {
		label = method.Entries[index].Label
	}
	if alphas := r.Axes[r.Alpha]; alphas.Len() == 1 && r.TakesAlpha(statistic) {
		label += ", " + alphas.Describe(0)
	}
	return label
}

// Setting says how the data in this space were made and imputed, and how often. Every caption starts from it.
func (r Run) Setting() string {
	shown := *r.Summary
	shown.Scenario = r.Scenario()
	text := fmt.Sprintf("%s Each cell has %s, with seed %d", shown.Setting(), table.Plural(shown.Replicates, "replicate"), shown.Seed)
	if levels := r.Axes[r.Level]; levels.Len() == 1 {
		text += ", and the level is " + levels.Values[0][0].String()
	}
	return text + "."
}

// KeyNames names an axis, as in "n" or "n_1 with n_2".
func KeyNames(axis scenario.Axis) string { return strings.Join(scenario.Names(axis.Keys), " with ") }

// List joins words as in "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Sentences joins those that are not empty.
func Sentences(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}
