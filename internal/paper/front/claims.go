package front

import (
	"fmt"
	"strconv"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
)

const (
	source = "The claims are those of Kristin Bennett, Isabelle Guyon and Borja Seijo-Pardo, " +
		"“Statistical Properties of a Univariate Feature Relevance Estimator in the Presence of Missing Data”. " +
		"The paper's own setting is a known or a pooled line, with noise, unless a claim names another imputer. " +
		"Other settings say how far a claim reaches, and count neither for nor against the paper."
	judging = "A claim holds or fails when its measurement, give or take 4.5 MCSEs, lies wholly on one side of its " +
		"tolerance: 5% for a ratio, Bradley's band for a rate, 5% of var(Δ) for a covariance, " +
		"and 5% of the SD for a bias."
)

func (s *Study) claimSections() []page.Section {
	overview := page.Section{
		Title:      "The paper's claims",
		Paragraphs: []string{claims.Summary(s.Claims), source, judging + " " + s.Claims[0].Design},
		Table:      table.Grid{Header: []string{"claim", "the paper says", "finding"}},
		Links:      []page.Link{{Text: "Every measurement: claims.csv", Path: "claims.csv"}},
	}
	var each []page.Section
	for _, claim := range s.Claims {
		section := s.claimSection(claim)
		each = append(each, section)
		overview.Table.Rows = append(overview.Table.Rows,
			[]string{strconv.Itoa(claim.Number), claim.Title, claim.Outcome()})
		overview.RowLinks = append(overview.RowLinks, "#"+section.ID)
	}
	return append([]page.Section{overview}, each...)
}

func (s *Study) claimSection(claim claims.Checked) page.Section {
	finding := "Finding: " + claim.OwnFinding() + "."
	if reach := claim.Reach(); reach != "" {
		finding += " Beyond the paper's setting: " + reach + "."
	}
	return page.Section{
		ID: fmt.Sprintf("claim-%d", claim.Number), Minor: true,
		Title:      fmt.Sprintf("Claim %d. %s", claim.Number, claim.Title),
		Paragraphs: []string{"The paper says: " + claim.Statement, finding, "How it is read: " + claim.Reading},
		Table:      claim.Grid(),
		Figures:    report.Pictures("", claim.Figure()),
		Code:       fmt.Sprintf("imputesim claims %d%s", claim.Number, s.Flags),
		Links: []page.Link{{
			Text: fmt.Sprintf("Scenario %s, which varies %s", claim.Scenario, claim.Varies),
			Path: reportOf(claim.Scenario),
		}},
	}
}
