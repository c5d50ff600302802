package tune

import (
	"context"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/study/summary"
)

const methodText = "Method. Each replicate rejects when α is under a value of its own. The calibrating α is the " +
	"quantile of those values that leaves the level's share above it, and order statistics give its 95% interval. " +
	"Every rate is from the fresh datasets, and is given with its Monte Carlo SE."

// Page is tune.html. It opens with the rules.
func (t *Tuning) Page(drawn []figures.Figure, origin report.Origin) page.Page {
	return page.Page{
		Title: t.title(), Lead: append(t.Rules(), t.conditions(), formulaText),
		Links:    []page.Link{{Text: "All rows and columns: tune.csv", Path: "tune.csv"}},
		Opening:  []page.Section{{Title: "Eq. 27", Paragraphs: []string{equation, terms}}},
		Contents: true,
		Sections: []page.Section{
			{Title: "Figures", Figures: report.Pictures("", drawn...)},
			{Title: "Notes", Paragraphs: slices.Concat(t.Notes(), report.Warnings(t.Scenario))},
			{Title: "Results", Listing: t.listing()},
			{Title: "Design", Paragraphs: []string{t.DataText(), methodText + " " + t.design()}},
			report.Reproduction(t.Scenario, origin, "tune.json"),
		},
	}
}

func (t *Tuning) listing() page.Listing {
	rate := func(name string, choice Choice) column {
		text := func(r *Row) string { return table.PlusMinus(choice.value(r), choice.mcse(r)) }
		return column{Name: name, Value: text, Number: choice.value}
	}
	columns := t.readersColumns(t.Rows, summary.CellColumns(t.Scenario, cellOf),
		tunedColumn, overTotalColumn, formulaColumn,
		rate("formula's rate", Auto),
		column{Name: "formula's verdict", Value: func(r *Row) string { return string(Auto.Verdict(r)) }},
		rate("tuned α's rate", Tuned),
		table.BriefColumn("rate at α = N", Total.value),
		table.BriefColumn("rate uncorrected", Naive.value),
	)
	return page.NewListing(columns, t.Rows, "in the order of the grid", "tune.csv")
}

// Stage stages tune.csv, the figures, tune.html and tune.json.
func (t *Tuning) Stage(ctx context.Context, out *publish.Output) error {
	return out.Stage(ctx, publish.Results{
		Table: t.WriteCSV,
		Page: func() (page.Page, []figures.Figure) {
			drawn := t.Figures()
			return t.Page(drawn, out.Origin), drawn
		},
		Record: out.ScenarioRecord(t.Scenario, nil),
	})
}
