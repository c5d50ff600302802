package front

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

const screenCommand = "imputesim screen TABLE.csv --target CLASS --helper HELPER"

// yourOwn has commands that can be pasted as they are, but for the last one's file and column.
var yourOwn = page.Section{
	Title: "Try your own design",
	Paragraphs: []string{"Nothing here covers a design that was not run. The first two commands simulate yours, once " +
		"you change their numbers. The last finds the imputer and test that suit a file of your own, which has a row " +
		"for each sample and a column that holds the class."},
	Code: `# One feature
imputesim run imputations --set n_1=20 --set n_2=60 --set sigma_1=2 --set sigma_2=1 --set missing=0.3 --out one-feature

# A whole table
imputesim run tables-imputers --set features=200 --set n=10 --set effect=2 --set missing=0.2 --out whole-table

# Your own file
imputesim compare data.csv --target class --out compared`,
}

// advice recommends the two-phase test if it held in the situations of the first table, and says where it failed.
func advice(all record) page.Section {
	section := page.Section{Title: "What to do for one feature"}
	twoPhase := all.of("two_phase")
	failsThere := func(s situation) bool { return !twoPhase.where(tableDesign + " " + s.keys).held() }
	if slices.ContainsFunc(situations, failsThere) {
		section.Paragraphs = []string{
			"These runs don't show any one test to be safe in all those situations. More replicates may.",
		}
		return section
	}
	var faults string
	if causes := twoPhase.causes(); len(causes) > 0 {
		faults = "It was unsafe with " + series(causes) + "."
	}
	section.Paragraphs = []string{view.Sentences(
		"Leave the gaps unfilled and use the two-phase test, which fits the helper within each class.",
		"It was safe in all those situations.", faults, shuffling(all),
	)}
	section.Code = screenCommand
	section.Links = []page.Link{{Text: "Where each test held and failed", Path: "#" + survivorsID}}
	return section
}

// shuffling says what the permutation test adds, if it held somewhere that two_phase did not.
func shuffling(all record) string {
	mended := func(c part) bool { return c.of("two_phase").liberal() && c.of("permutation").held() }
	if !slices.ContainsFunc(all.byCondition(), mended) {
		return ""
	}
	text := "The command also gives a p-value from shuffling the classes, which mended some of those faults"
	if all.of("permutation").liberal() {
		text += " but not all"
	}
	return text + "."
}

// series joins phrases that may have an "and" of their own.
func series(phrases []string) string {
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], "; ") + "; and " + phrases[last]
	}
	return strings.Join(phrases, "")
}
