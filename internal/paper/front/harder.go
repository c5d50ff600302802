package front

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
)

// ownFitTests ignore the imputer, so one column says all that was found of each.
var ownFitTests = []string{"complete_case", "rubin", "two_phase", "permutation"}

// topic is a scenario that gets a section, with the tests that follow an imputer too.
type topic struct{ scenario, figure, title string }

var topics = []topic{
	{"heavy-tails", rateFigure, "Heavy tails"},
	{"skew", rateFigure, "Skewed errors"},
	{"far-tail", "calibration", "Skew at small levels"},
	{"mar", rateFigure, "Gaps that depend on the helper (MAR)"},
	{"bend", rateFigure, "A helper whose effect bends"},
	{"mnar", rateFigure, "Gaps that depend on the missing value (MNAR)"},
	{"detection-limit", "coverage", "A detection limit"},
	{"few-rows", rateFigure, "Few observed rows"},
}

const survivorsID = "harder-data"

// harderData keeps the levels apart, since a test that was run only at 5% would look the safer for it.
func (s *Study) harderData(all record) []page.Section {
	ownFit := all.keep(func(row result) bool { return slices.Contains(ownFitTests, row.Series.Statistic) })
	atUsual := ownFit.keep(func(row result) bool { return row.Level == usualLevel })
	usual := survivors(atUsual)
	usual.ID, usual.Title = survivorsID, "What survives harder data"
	usual.Paragraphs = []string{
		"These tests need no imputation first. Each entry is the highest false-positive rate, at a level of 5%, over " +
			"the cells in which that test was run. " +
			"A test is safe if every cell's rate is shown to be under the top of " +
			"Bradley's band, unsafe if any is liberal, and otherwise unclear. " +
			"Safe says nothing of other sizes, or of two hardships together unless a row names both.",
	}
	usual.Paragraphs = append(usual.Paragraphs, timidity(atUsual)...)
	small := survivors(ownFit.keep(func(row result) bool { return row.Level < usualLevel }))
	small.Minor, small.Title = true, "At the small levels of screening"
	small.Paragraphs = []string{"Testing many features rests on small levels. " +
		"Each row is at the smallest that was run."}
	sections := []page.Section{usual, small}
	for _, t := range topics {
		sections = append(sections, s.topic(t, all.in(t.scenario)))
	}
	return sections
}

// timidity warns of the lowest rate, if it is under half the level: such a test is safe only by seldom rejecting.
func timidity(rows record) []string {
	rows = rows.having(measure.Conservative).keep(func(row result) bool { return row.Judged.High < row.Level/2 })
	if len(rows) == 0 {
		return nil
	}
	lowest := slices.MinFunc(rows, func(a, b result) int { return cmp.Compare(a.Judged.Value, b.Judged.Value) })
	return []string{fmt.Sprintf("A safe test may also reject too seldom, which costs power: "+
		"the rate of %s falls to %s "+
		"with %s.", lowest.Series.Statistic, table.Percent(lowest.Judged.Value), condition(lowest))}
}

// survivors tabulates each test's highest rate in each condition, at that condition's smallest level.
func survivors(rows record) (section page.Section) {
	section.Table.Header = append([]string{"data"}, ownFitTests...)
	for _, c := range rows.byCondition() {
		level := 1.0
		for _, row := range c.record {
			level = min(level, row.Level)
		}
		there := c.keep(func(row result) bool { return row.Level == level })
		line := []string{strings.ToUpper(c.name[:1]) + c.name[1:]}
		if level != usualLevel {
			line[0] += fmt.Sprintf(", at %.3g%%", 100*level)
		}
		for _, test := range ownFitTests {
			line = append(line, there.of(test).cell())
		}
		section.Table.Rows = append(section.Table.Rows, line)
		section.RowLinks = append(section.RowLinks, reportOf(there.worst().scenario))
	}
	return section
}

// topic has a row for each test, and a column for each level.
func (s *Study) topic(t topic, rows record) page.Section {
	run := s.Runs[t.scenario]
	grid := table.Grid{Header: []string{"test"}}
	for _, level := range run.Levels {
		grid.Header = append(grid.Header, fmt.Sprintf("highest false-positive rate at %.3g%%", 100*level))
	}
	slices.SortStableFunc(rows, func(a, b result) int { return a.Series.Method.Style - b.Series.Method.Style })
	for _, test := range rows.split(testName) {
		line := []string{test.name}
		for _, level := range run.Levels {
			line = append(line, test.keep(func(row result) bool { return row.Level == level }).cell())
		}
		grid.Rows = append(grid.Rows, line)
	}
	return page.Section{
		Minor: true, Title: t.title, Paragraphs: []string{run.Description},
		Table: grid, Figures: s.figure(t.scenario, t.figure),
		Code: run.Command, Links: links(t.scenario),
	}
}

// testName is a row's statistic, with its imputer if it uses one.
func testName(row result) string {
	if row.Series.Method.UsesImputer() {
		return row.Series.Statistic + " after " + row.Cell.Imputation.Name
	}
	return row.Series.Statistic
}
