package front

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

// The one design that the table compares imputers on, and its words.
const (
	tableDesign = "n_1=50 n_2=50 missing_1=0.5 missing_2=0.5 correlation_1=0.8 correlation_2=0.8 sigma_1=1 sigma_2=1 " +
		"errors=normal mechanism=mcar curvature=0 level=0.05"
	tableCaption = "These are false-positive rates, where the test promises 5%. Each class has 50 rows, half the " +
		"feature is missing completely at random, and its correlation with the helper is 0.8."
)

// tableImputers each have a form that is blind to the class, and one that imputes each class apart.
var tableImputers = []struct{ words, blind, byClass string }{
	{"Median", "imputation=median", "imputation=median-by-class"},
	{"Regression", "imputation=pooled noise=false", "imputation=by-class noise=false"},
	{"Matching", "imputation=pmm", "imputation=pmm-by-class"},
	{"Neighbours", "imputation=knn", "imputation=knn-by-class"},
	{"Forest", "imputation=forest", "imputation=forest-by-class"},
}

// situation is a column of the table.
type situation struct {
	words, keys string
	blind       bool
}

var situations = []situation{
	{"Class hidden, and the classes are alike", "helper_shift=0 spare_helpers=0", true},
	{"Class hidden, but the helper differs by half an SD", "helper_shift=0.5 spare_helpers=0", true},
	{"Class hidden, but 10 other features differ by 1 SD", "helper_shift=0 spare_helpers=10 spare_shift=1", true},
	{"Each class imputed apart", "helper_shift=0 spare_helpers=0", false},
}

// safety tabulates the ordinary test's rate, by imputer and situation. It also returns the rows that it shows.
func safety(all record) (section page.Section, shown record) {
	naive := all.of("naive").where(tableDesign)
	grid := table.Grid{Header: []string{"Imputed by"}}
	for _, s := range situations {
		grid.Header = append(grid.Header, s.words)
	}
	var moral string
	for _, imputer := range tableImputers {
		line := []string{imputer.words}
		for _, s := range situations {
			form := imputer.byClass
			if s.blind {
				form = imputer.blind
			}
			row := naive.where(s.keys + " " + form).longest()
			if s.blind && row.liberal() {
				moral = "Hiding the class from the imputer is not enough."
			}
			shown, line = append(shown, row...), append(line, row.cell())
		}
		grid.Rows = append(grid.Rows, line)
	}
	paragraphs := []string{view.Sentences(moral, tableCaption)}
	return page.Section{Title: "When the ordinary t-test is safe", Paragraphs: paragraphs, Table: grid}, shown
}

// longest keeps the row with most replicates, where several scenarios ran one cell.
func (r record) longest() record {
	if len(r) == 0 {
		return nil
	}
	return record{slices.MaxFunc(r, func(a, b result) int { return cmp.Compare(a.Replicates, b.Replicates) })}
}

// behindTheTable says what the table's words mean, and links to the scenarios that its rows are from.
func (s *Study) behindTheTable(shown record) page.Section {
	section := page.Section{
		Title: "Behind the first table",
		Paragraphs: []string{
			"Safe means that the rate's 95% interval lies under 5.5%, and unsafe that it lies over; the rest are unclear. " +
				"That is about false positives alone: a safe imputer may still shrink a real difference. " +
				"Matching is predictive mean matching (pmm), and neighbours are the nearest ones (knn). " +
				"The median reads no helper, so no helper can tell it the class.",
		},
		Table: table.Grid{Header: []string{"scenario", "question", "design"}},
	}
	for _, name := range slices.Sorted(slices.Values(shown.scenarios())) {
		run := s.Runs[name]
		section.Table.Rows = append(section.Table.Rows, []string{name, run.Description, run.Setting()})
		section.RowLinks = append(section.RowLinks, reportOf(name))
	}
	return section
}
