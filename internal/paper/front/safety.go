package front

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

// The design that the table compares imputers on, and its words. In it the helper's SD is 0.8.
const (
	tableDesign = "a=1 correlation_1=0.8 correlation_2=0.8 sigma_1=1 sigma_2=1 " +
		"errors=normal mechanism=mcar curvature=0 level=0.05"
	equalClasses   = "n_1=50 n_2=50 missing_1=0.5 missing_2=0.5 "
	unequalClasses = "n_1=25 n_2=100 missing_1=0.1 missing_2=0.5 "
	alikeHelpers   = "helper_shift=0 spare_helpers=0"

	tableCaption = "The table gives false-positive rates where the test promises 5%, " +
		"with 50 rows a class and half the feature missing completely at random."
	tableDetail = "The feature's correlation with the helper is 0.8. " +
		"Where sizes and gaps differ, one class has 25 rows and 10% missing, and the other 100 rows and 50%. " +
		"Regression adds no noise, pmm is predictive mean matching, and kNN averages the nearest rows."
)

// tableImputers each have a form that is blind to the class, and one that imputes each class apart.
var tableImputers = []struct{ words, blind, byClass string }{
	{"Median", "imputation=median", "imputation=median-by-class"},
	{"Regression", "imputation=pooled noise=false", "imputation=by-class noise=false"},
	{"Matching (pmm)", "imputation=pmm", "imputation=pmm-by-class"},
	{"Nearest rows (kNN)", "imputation=knn", "imputation=knn-by-class"},
	{"Random forest", "imputation=forest", "imputation=forest-by-class"},
}

// situation is a column of the table.
type situation struct {
	words, keys string
	blind       bool
}

var situations = []situation{
	{"Class hidden, and the classes are alike", equalClasses + alikeHelpers, true},
	{"Hidden, but the helper differs by 0.6 SD", equalClasses + "helper_shift=0.5 spare_helpers=0", true},
	{"Hidden, but 10 other features differ by 1 SD", equalClasses + "helper_shift=0 spare_helpers=10 spare_shift=1",
		true},
	{"Hidden, but sizes and gaps differ", unequalClasses + alikeHelpers, true},
	{"Each class imputed apart", equalClasses + alikeHelpers, false},
}

// safety tabulates the ordinary test's rate, by imputer and situation. It also returns the rows that it shows.
func safety(every record) (section page.Section, shown record) {
	naive := every.underH0().of("naive").where(tableDesign)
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
	return page.Section{
		Title: "When the ordinary t-test is safe", Table: grid,
		Paragraphs: []string{
			view.Sentences(moral, tableCaption),
			view.Sentences("Every entry assumes equal variances and normal errors.", unequalVariances(every),
				medianCaveat(every)),
		},
	}, shown
}

// longest keeps the row with most replicates, where several scenarios ran one cell.
func (r record) longest() record {
	if len(r) == 0 {
		return nil
	}
	return record{slices.MaxFunc(r, func(a, b result) int { return cmp.Compare(a.Replicates, b.Replicates) })}
}

// shrunk is the ordinary test after median imputation, in the table's design but with a difference of half an SD.
// It is empty unless that difference is shown to shrink.
func shrunk(every record) record {
	rows := every.of("naive").where(tableDesign).
		where(equalClasses + alikeHelpers + " imputation=median mu_1=0 mu_2=0.5")
	return rows.keep(func(row result) bool { return row.Biased() && kept(row) < 1 }).longest()
}

// kept is the share of a real difference that a row's Δ has, on average.
func kept(row result) float64 { return 1 + row.Of(measure.Bias).Value/row.Cell.Population.Effect() }

// unequalVariances gives the rate that the ordinary test reaches with no help from the imputer.
func unequalVariances(every record) string {
	rows := every.in("unequal-variances").of("naive").where("sigma_1=2")
	if !rows.liberal() {
		return ""
	}
	return fmt.Sprintf("Where the smaller class has twice the SD, the rate is %s even with the class hidden.",
		rows.highest())
}

// medianCaveat keeps the median's row of the table from reading as advice.
func medianCaveat(every record) string {
	rows := shrunk(every)
	if len(rows) == 0 {
		return ""
	}
	return fmt.Sprintf("The median ignores the helper, but keeps only %s of a real difference.",
		table.Percent(kept(rows[0])))
}

// medianCoverage says how often the interval holds the difference that the median shrinks.
func medianCoverage(every record) string {
	rows := shrunk(every)
	if len(rows) == 0 {
		return ""
	}
	return fmt.Sprintf("After the median, the 95%% confidence interval holds a real difference of half an SD "+
		"in %s of datasets.", table.Percent(rows[0].Of(measure.Coverage).Value))
}

// worstBlind names the blind imputer that unequal gaps harm most. It need not be one of the table's.
func worstBlind(every record) string {
	rows := every.in("unequal-gaps").of("naive")
	if !rows.liberal() {
		return ""
	}
	return fmt.Sprintf("With unequal gaps, the rate reaches %s after %s imputation, which never sees the class.",
		rows.highest(), rows.worst().Cell.Imputation.Name)
}

// behindTheTable says what the table's words mean, and links to the scenarios that its rows are from.
func (s *Study) behindTheTable(shown, every record) page.Section {
	const meaning = "Safe means that the rate's 95% interval lies under 5.5%, and unsafe that it lies over; " +
		"the rest are unclear. That is about false positives alone."
	section := page.Section{
		Title: "Behind the first table",
		Paragraphs: []string{
			view.Sentences(meaning, medianCoverage(every)), view.Sentences(tableDetail, worstBlind(every)),
			"The figures show more imputers and more differences between the classes.",
		},
		Table: table.Grid{Header: []string{"scenario", "question"}},
	}
	for _, name := range []string{"imputers", "blind-helper-shift", "blind-spare-shift", "unequal-gaps"} {
		section.Figures = append(section.Figures, s.figure(name, rateFigure)...)
	}
	for _, name := range slices.Concat(shown, shrunk(every)).scenarios() {
		section.Table.Rows = append(section.Table.Rows, []string{name, s.Runs[name].Description})
		section.RowLinks = append(section.RowLinks, reportOf(name))
	}
	return section
}
