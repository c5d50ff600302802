package report

import (
	"fmt"
	"maps"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/study/summary"
)

// StudyRun is a finished scenario of the built-in study.
type StudyRun struct {
	*summary.Summary
	Figures []figures.Figure
}

// Index is all that the study's front page is built from.
type Index struct {
	Runs         map[string]StudyRun
	Claims       []claims.Checked
	ClaimFigures []figures.Figure
	Seed         uint64
	Flags        string // Those that the commands on the page need, each after a space.
}

const citation = "Kristin Bennett, Isabelle Guyon and Borja Seijo-Pardo, “Statistical Properties of a Univariate Feature Relevance Estimator in the Presence of Missing Data”"

// Page lays the study out: the answer, the claims, harder data, and every scenario.
func (x *Index) Page() page.Page {
	front := page.Page{Title: "Does a t-test keep its false-positive rate after imputation?", Lead: x.answer()}
	front.Sections = append(front.Sections, page.Section{
		Title: "The main result", Figures: x.pictures("missing-fraction", "rejection-rate"),
		Paragraphs: []string{"A feature S has gaps, which are imputed from a complete helper H. Δ is the difference between the two classes' means of the completed S. " +
			"The naive test is the ordinary t-test on it, and eqs. 16 and 27 are the paper's corrections to its variance. " +
			"known, pooled and mean imputation are blind to the class; class-term, by-class and class-mean see it."},
	})
	front.Sections = slices.Concat(front.Sections, x.claimSections(), x.harderDataSections(), []page.Section{x.scenarioSection(), {
		Title: "To reproduce", Code: "imputesim sweep" + x.Flags, Paragraphs: []string{fmt.Sprintf("The seed is %d. sweep.json records the program's version.", x.Seed)},
	}})
	return front
}

func (x *Index) pictures(scenario string, names ...string) []page.Picture {
	drawn := slices.DeleteFunc(slices.Clone(x.Runs[scenario].Figures), func(f figures.Figure) bool { return !slices.Contains(names, f.Name) })
	return Pictures(scenario+"/", drawn...)
}

func scenarioLink(name string) page.Link {
	return page.Link{Text: "More in the scenario " + name, Path: name + "/report.html"}
}

func (x *Index) claimSections() []page.Section {
	sections := []page.Section{{
		Title: "The paper's claims", Table: claims.Overview(x.Claims), Links: []page.Link{{Text: "Every measurement: claims.csv", Path: "claims.csv"}},
		Paragraphs: []string{
			"The claims are those of " + citation + ". Most of them can be read in more than one way, so each is measured in several settings.",
			"A claim holds or fails in a setting when the measurement, give or take 4.5 Monte Carlo SEs (MCSE), lies wholly on one side of its tolerance: " +
				"5% for a ratio, Bradley's band for a rate, 5% of var(Δ) for a covariance, and 5% of the SD for a bias. " + x.Claims[0].Design,
		},
	}}
	for i, claim := range x.Claims {
		id := fmt.Sprintf("claim-%d", claim.Number)
		sections[0].RowLinks = append(sections[0].RowLinks, "#"+id)
		sections = append(sections, page.Section{
			ID: id, Minor: true, Title: fmt.Sprintf("Claim %d. %s", claim.Number, claim.Title),
			Paragraphs: []string{"The paper says: " + claim.Statement, "Finding: " + claim.Outcome() + ".", "How it is read: " + claim.Reading},
			Table:      claim.Grid(), Figures: Pictures("", x.ClaimFigures[i]),
			Code: fmt.Sprintf("imputesim claims %d%s", claim.Number, x.Flags), Links: []page.Link{scenarioLink(claim.Scenario)},
		})
	}
	return sections
}

func (x *Index) harderDataSections() []page.Section {
	sections := []page.Section{{
		Title:      "What survives harder data",
		Paragraphs: []string{"The paper assumes nothing about the joint distribution, and real gaps are seldom completely at random. A test survives here when its rate stays under the top of Bradley's band in every cell."},
	}}
	for _, topic := range []struct{ scenario, title string }{
		{"skew", "Skewed errors"}, {"heavy-tails", "Heavy tails"},
		{"mar", "Gaps that depend on the helper (MAR)"}, {"mnar", "Gaps that depend on the missing value (MNAR)"},
	} {
		run := x.Runs[topic.scenario]
		records := trackRecords(run.Summary)
		grid := table.Grid{Header: []string{"test", "false-positive rate", "worst verdict"}}
		for _, record := range records {
			grid.Rows = append(grid.Rows, []string{record.name, record.rates(), string(record.worst)})
		}
		sections = append(sections, page.Section{
			Minor: true, Title: topic.title, Table: grid, Figures: x.pictures(topic.scenario, "rejection-rate", "bias"),
			Paragraphs: []string{"Survives: " + list(namesWhere(records, trackRecord.safe)) + ". Liberal: " + list(namesWhere(records, trackRecord.liberal)) + ".", run.Setting()},
			Code:       "imputesim run " + topic.scenario + x.Flags, Links: []page.Link{scenarioLink(topic.scenario)},
		})
	}
	return sections
}

func (x *Index) scenarioSection() page.Section {
	section := page.Section{Title: "Every scenario", Table: table.Grid{Header: []string{"scenario", "question", "verdicts"}}}
	for _, name := range slices.Sorted(maps.Keys(x.Runs)) {
		section.Table.Rows = append(section.Table.Rows, []string{name, x.Runs[name].Description, x.Runs[name].Verdicts()})
		section.RowLinks = append(section.RowLinks, scenarioLink(name).Path)
	}
	return section
}
