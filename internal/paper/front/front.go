// Package front writes the front page of the built-in study, for a reader who has not read the paper.
//
// Its first screen gives the problem, when the ordinary t-test is safe (safety.go), the same for whole tables
// (tables.go), and what to do (advice.go). The paper's corrections and claims follow, and then harder data.
// Every number and verdict, and each list of where a test held or failed, is read from the runs. A sentence that they
// don't support is left out.
package front

import (
	"fmt"
	"maps"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/study/summary"
)

// Run is a finished scenario of the study.
type Run struct {
	*summary.Summary
	Figures []figures.Figure
	Command string // It runs the scenario alone.
}

// Study is all that the page is built from.
type Study struct {
	Runs   map[string]Run
	Claims []claims.Checked
	Seed   uint64
	Flags  string // Those that the commands on the page need, each after a space.
}

const problem = "A feature has gaps, which are filled in (imputed) from a complete variable, the helper, " +
	"before a t-test asks whether its mean differs between two classes. " +
	"The test takes the filled-in values for real ones, so it may find a difference that isn't there " +
	"more often than it promises."

var terms = page.Section{Title: "Terms", Table: table.Grid{Header: []string{"term", "meaning"}, Rows: [][]string{
	{"S, H, Δ", "The feature, the helper, and the difference between the classes' means of S after imputation"},
	{"Level", "The false-positive rate that a test promises. H0 is that the classes' true means are equal."},
	{"Bradley's band", "0.9 to 1.1 times the level. A test is calibrated if its rate's 95% interval lies inside, " +
		"liberal if above, conservative if below, and otherwise inconclusive."},
	{"MCSE", "The Monte Carlo standard error of a simulated number"},
	{"Blind imputer", "One that is not told the class: known (a given line), pooled (one fitted line), " +
		"mean, and others"},
	{"Imputer that sees the class", "class-term has the class as a predictor; " +
		"by-class and class-mean treat each apart"},
	{"Noise", "A random residual added to each imputed value"},
	{"naive", "The ordinary t-test on the completed data"},
	{"Eqs. 16 and 27", "The paper's corrections to that test's variance. Eq. 27 has a constant, α, " +
		"that it leaves open."},
	{"complete_case", "The t-test on the observed rows alone"},
	{"two_phase", "A test that moves each class's observed mean along its own regression on the helper"},
	{"permutation", "two_phase, rejecting only where shuffling the classes agrees"},
	{"rubin, rubin_pmm", "Multiple imputation by regression, or by matching, pooled by Rubin's rules"},
	{"Pipeline", "An imputer, a test of each feature of a table, and Benjamini and Hochberg's selection. It is " +
		"controlled if the 95% interval of its false discovery rate lies under 1.1 times the level."},
	{"Sensitivity", "The share of a table's real differences that a pipeline selects"},
	{"moderated", "The t-test of the R package limma, which borrows each feature's variance partly from the others"},
	{"learned", "This project's own test. It imputes nothing, but learns what the gaps lost from correlated features."},
}}}

// Page lays the study out.
func (s *Study) Page() page.Page {
	every, tables := s.rows(false), s.rows(true)
	all := every.underH0()
	firstTable, shown := safety(every)
	reproduction := page.Section{
		Title: "To reproduce", Code: "imputesim sweep" + s.Flags,
		Paragraphs: []string{fmt.Sprintf("The seed is %d. sweep.json records the program's version.", s.Seed)},
	}
	return page.Page{
		Title:    "Can I trust a t-test after imputation?",
		Lead:     []string{problem},
		Opening:  []page.Section{firstTable, advice(all), wholeTables(tables), yourOwn},
		Contents: true,
		Sections: slices.Concat(
			[]page.Section{terms, s.behindTheTable(shown, every), s.corrections(all)}, s.claimSections(),
			s.harderData(all), s.tableSections(tables),
			[]page.Section{s.everyScenario(), reproduction},
		),
	}
}

func (s *Study) names() []string { return slices.Sorted(maps.Keys(s.Runs)) }

const rateFigure = "rejection-rate"

// figure is one of a scenario's figures, if its run drew that.
func (s *Study) figure(scenario, name string) []page.Picture {
	others := func(f figures.Figure) bool { return f.Name != name }
	return report.Pictures(scenario+"/", slices.DeleteFunc(slices.Clone(s.Runs[scenario].Figures), others)...)
}

func reportOf(scenario string) string { return scenario + "/report.html" }

func links(scenarios ...string) (all []page.Link) {
	for _, name := range scenarios {
		all = append(all, page.Link{Text: "Scenario " + name, Path: reportOf(name)})
	}
	return all
}

func (s *Study) everyScenario() page.Section {
	section := page.Section{Title: "Every scenario"}
	section.Table.Header = []string{"scenario", "question", "verdicts"}
	for _, name := range s.names() {
		run := s.Runs[name]
		section.Table.Rows = append(section.Table.Rows, []string{name, run.Description, run.Counts().String()})
		section.RowLinks = append(section.RowLinks, reportOf(name))
	}
	return section
}
