package front

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

const screenCommand = "imputesim screen TABLE.csv --target CLASS --helper HELPER"

// advice recommends the two-phase test if it held in the situations of the first table, and says where it failed.
func advice(all record) page.Section {
	section := page.Section{Title: "What to do"}
	twoPhase := all.of("two_phase")
	failsThere := func(s situation) bool { return !twoPhase.where(tableDesign + " " + s.keys).held() }
	if slices.ContainsFunc(situations, failsThere) {
		section.Paragraphs = []string{
			"These runs don't show any one test to be safe in all those situations. More replicates may.",
		}
		return section
	}
	text := "Leave the gaps unfilled and use the two-phase test, which fits the helper within each class. " +
		"It was safe in all those situations."
	if failed := namesWhere(twoPhase.split(condition), record.liberal); len(failed) > 0 {
		text += " It was unsafe with " + series(failed) + "."
	}
	section.Paragraphs, section.Code = []string{text}, screenCommand
	section.Links = []page.Link{{Text: "Where each test held and failed", Path: "#" + survivorsID}}
	return section
}

// series joins phrases that may have an "and" of their own.
func series(phrases []string) string {
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], "; ") + "; and " + phrases[last]
	}
	return strings.Join(phrases, "")
}

// reach says with what data a test held its level, and with what it was liberal.
func reach(all record, test string) string {
	conditions := all.of(test).split(condition)
	var held, failed string
	if names := namesWhere(conditions, record.held); len(names) > 0 {
		held = fmt.Sprintf("No run found %s unsafe with %s.", test, series(names))
	}
	var faults []string
	for _, c := range conditions {
		if c.liberal() {
			faults = append(faults, fmt.Sprintf("%s (up to %s)", c.name, c.highest()))
		}
	}
	if len(faults) > 0 {
		failed = fmt.Sprintf("Runs found %s unsafe with %s.", test, series(faults))
	}
	return view.Sentences(held, failed)
}
