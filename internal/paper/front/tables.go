package front

import (
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

// tableSetting is a row of the page's tables for whole tables: a scenario, and the keys that pick one of its designs.
type tableSetting struct{ words, scenario, keys string }

var tableSettings = []tableSetting{
	{"Random gaps", "tables-imputers", ""},
	{"Low values lost", "tables-detection-limit", "missing_1=0.3"},
	{"Random gaps, 10% against 30%", "tables-unequal-gaps", "mechanism=mcar"},
	{"Low values lost, 15% against 30%", "tables-detection-limit", "missing_1=0.15"},
	{"15 rows with twice the SD, against 60", "tables-unequal-spread", ""},
	// The first screen stops here.
	{"4 rows a class, and differences of 3 SDs", "tables-few-rows", ""},
	{"Skewed errors, 15 rows against 80", "tables-skew", ""},
	{"Skewed errors, 5 rows against 60", "tables-tiny-class", "errors=exponential"},
	{"Heavy tails, 5 rows against 60", "tables-tiny-class", "errors=t5"},
	{"Gaps that follow other features, 10% against 50%", "tables-unequal-gaps", "mechanism=mar"},
	{"Low values lost together, at a correlation of 0.9", "tables-shared-gaps", ""},
	{"Low values lost together, in near-duplicate pairs", "tables-near-duplicates", ""},
}

const settingsOnFirstScreen = 5

// tablePipeline is a column of those tables.
type tablePipeline struct{ words, imputation, statistic string }

var (
	limma          = tablePipeline{"No imputation, and limma's test", "none", "moderated"}
	learned        = tablePipeline{"No imputation, and our learned test", "none", "learned"}
	nearestRows    = tablePipeline{"Nearest rows (kNN), then limma's", "sample-knn", "moderated"}
	lowRank        = tablePipeline{"A low-rank fit, then limma's", "low-rank", "moderated"}
	leastValue     = tablePipeline{"The minimum, then limma's", "minimum", "moderated"}
	tablePipelines = []tablePipeline{limma, learned, nearestRows, leastValue}
)

// at is a pipeline's row in a setting, if it was run there.
func (r record) at(setting tableSetting, p tablePipeline) record {
	return r.in(setting.scenario).where(setting.keys + " imputation=" + p.imputation).of(p.statistic)
}

func (r record) sensitivity() string { return table.Percent(r[0].Of(measure.Sensitivity).Value) }

// tableCell is the record for a table, as in "safe: 4.6%; finds 54%". What a liberal pipeline finds is no merit.
func (r record) tableCell() string {
	if len(r) == 0 || r.liberal() {
		return r.cell()
	}
	return r.cell() + "; finds " + r.sensitivity()
}

// tabulate gives a section a row for each setting, which links to its run.
func (r record) tabulate(section *page.Section, settings []tableSetting) {
	section.Table.Header = []string{"Data"}
	for _, p := range tablePipelines {
		section.Table.Header = append(section.Table.Header, p.words)
	}
	for _, setting := range settings {
		line := []string{setting.words}
		for _, p := range tablePipelines {
			line = append(line, r.at(setting, p).tableCell())
		}
		section.Table.Rows = append(section.Table.Rows, line)
		section.RowLinks = append(section.RowLinks, reportOf(setting.scenario))
	}
}

const tablesProblem = "People impute hundreds of features at once, test each, and keep a list in which 5% may be false. " +
	"The table gives the share that is false, and the share of the real differences that is found. Unless a row says " +
	"otherwise, there are 500 correlated features, a tenth of which differ by 1 SD, with 30 rows a class and 30% gaps."

// wholeTables is the finding for tables.
func wholeTables(rows record) page.Section {
	section := page.Section{
		Title:      "When a whole table is imputed",
		Paragraphs: []string{tablesProblem, view.Sentences(learnsTheClass(rows), winsBack(rows), noneSafe(rows))},
		Links:      []page.Link{{Text: "More settings, with their figures", Path: "#" + tablesID}},
	}
	rows.tabulate(&section, tableSettings[:settingsOnFirstScreen])
	return section
}

// learnsTheClass tells of the imputers that fail only where some features are real.
func learnsTheClass(rows record) string {
	knn, fit := rows.at(tableSettings[0], nearestRows), rows.at(tableSettings[0], lowRank)
	if !knn.liberal() || !fit.liberal() {
		return ""
	}
	text := fmt.Sprintf("With random gaps and the class hidden, nearest rows make %s of the discoveries false, "+
		"and a low-rank fit %s.", knn.highest(), fit.highest())
	if nothingReal := rows.in("tables-nothing-real"); len(nothingReal) > 0 && !nothingReal.liberal() {
		text += " Neither is shown to fail when nothing is real, so shuffling the labels may not catch them."
	}
	return text
}

// winsBack compares learned with limma's test, where both are safe and the gain is beyond chance.
func winsBack(rows record) string {
	ours, theirs := rows.at(tableSettings[0], learned), rows.at(tableSettings[0], limma)
	if !ours.safe() || !theirs.safe() {
		return ""
	}
	low, _ := ours[0].Interval(measure.Sensitivity)
	if _, high := theirs[0].Interval(measure.Sensitivity); low <= high {
		return ""
	}
	return fmt.Sprintf("Leaving the gaps unfilled is safe there: limma's test finds %s of the real differences, "+
		"and ours %s.", theirs.sensitivity(), ours.sensitivity())
}

// noneSafe says so if each pipeline of the table is liberal in some setting.
func noneSafe(rows record) string {
	for _, p := range tablePipelines {
		if !slices.ContainsFunc(tableSettings, func(s tableSetting) bool { return rows.at(s, p).liberal() }) {
			return ""
		}
	}
	return "But none of these pipelines is safe in every setting."
}

const tablesID = "whole-tables"

// tableSections give every setting, and then each scenario's own finding and main figure.
func (s *Study) tableSections(rows record) []page.Section {
	overview := page.Section{
		ID: tablesID, Title: "Whole tables",
		Paragraphs: []string{"Each entry gives the false discovery rate at a level of 5%, and then the sensitivity, " +
			"unless the pipeline is liberal. Safe means controlled in that one setting, which its run describes " +
			"in full. Batches, outlying samples and paired designs were not tried."},
	}
	rows.tabulate(&overview, tableSettings)
	sections := []page.Section{overview}
	for _, name := range rows.scenarios() {
		run := s.Runs[name]
		sections = append(sections, page.Section{
			Minor: true, Title: "Scenario " + name, Paragraphs: []string{run.Description, run.Lead()},
			Figures: s.figure(name, "fdr-sensitivity"), Code: run.Command, Links: links(name),
		})
	}
	return sections
}
