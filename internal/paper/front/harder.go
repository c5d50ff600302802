package front

import (
	"cmp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

// ownFitTests ignore the imputer, so one column says all that was found of each.
var ownFitTests = []string{"complete_case", "rubin", "two_phase", "permutation"}

// topics are the scenarios that get a section, with the tests that follow an imputer too.
var topics = []struct{ scenario, title string }{
	{"skew", "Skewed errors"},
	{"heavy-tails", "Heavy tails"},
	{"mar", "Gaps that depend on the helper (MAR)"},
	{"mnar", "Gaps that depend on the missing value (MNAR)"},
}

func (s *Study) harderData(all record) []page.Section {
	sections := []page.Section{survivors(all)}
	for _, topic := range topics {
		sections = append(sections, s.topic(topic.title, topic.scenario, all.in(topic.scenario)))
	}
	return sections
}

const survivorsID = "harder-data"

// survivors tabulates each test's highest rate in each condition, over the whole study.
func survivors(all record) page.Section {
	section := page.Section{
		ID: survivorsID, Title: "What survives harder data",
		Paragraphs: []string{
			"These tests need no imputation first. Each entry is the highest false-positive rate over the cells in which " +
				"that test was run, at a level of 5% unless it says otherwise. A test is safe if every cell's rate is shown " +
				"to be under the top of Bradley's band, unsafe if any is liberal, and otherwise unclear. " +
				"Each row links to the scenario in which two_phase did worst.",
			reach(all, "two_phase"), reach(all, "permutation"),
		},
		Table: table.Grid{Header: append([]string{"data"}, ownFitTests...)},
	}
	section.Paragraphs = slices.DeleteFunc(section.Paragraphs, func(text string) bool { return text == "" })
	for _, c := range all.split(condition) {
		twoPhase := c.of("two_phase")
		if len(twoPhase) == 0 {
			continue
		}
		line := []string{strings.ToUpper(c.name[:1]) + c.name[1:]}
		for _, test := range ownFitTests {
			line = append(line, c.of(test).cell())
		}
		section.Table.Rows = append(section.Table.Rows, line)
		section.RowLinks = append(section.RowLinks, reportOf(twoPhase.worst().scenario))
	}
	return section
}

func (s *Study) topic(title, scenario string, rows record) page.Section {
	slices.SortStableFunc(rows, func(a, b result) int { return a.Series.Method.Style - b.Series.Method.Style })
	tests := rows.split(testName)
	grid := table.Grid{Header: []string{"test", "highest false-positive rate"}}
	for _, test := range tests {
		grid.Rows = append(grid.Rows, []string{test.name, test.cell()})
	}
	listed := func(test func(record) bool) string { return cmp.Or(view.List(namesWhere(tests, test)), "none") }
	return page.Section{
		Minor: true, Title: title, Table: grid, Figures: s.rates(scenario),
		Paragraphs: []string{
			"Safe: " + listed(record.safe) + ". Unsafe: " + listed(record.liberal) + ".", s.Runs[scenario].Setting(),
		},
		Code: "imputesim run " + scenario + s.Flags, Links: links(scenario),
	}
}

// testName is a row's statistic, with its imputer if it uses one.
func testName(row result) string {
	if row.Series.Method.UsesImputer() {
		return row.Series.Statistic + " after " + row.Cell.Imputation.Name
	}
	return row.Series.Statistic
}
