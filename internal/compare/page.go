package compare

import (
	"path/filepath"
	"slices"
	"strconv"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/render/view"
)

const (
	terms = "A pipeline is an imputer, which fills the gaps, and a test of each feature. Its discoveries are the " +
		"features that Benjamini and Hochberg's rule then selects, and the level is the share of those that may be " +
		"false. A pipeline is liberal if the 95% interval of that share lies above 1.1 times the level, and " +
		"controlled if it lies below."
	readingsText = "No table can prove why its values are missing, so there are two readings. Under random, the gaps " +
		"stay where they are. Under low, a value that a difference moves under its feature's least is lost too. " +
		"Where one class has more gaps, each reading is also tried with that class losing more."
	ruleText = "A pipeline with an imputer passes if its false share is at most 1.1 times the level, and one without " +
		"passes unless it is shown to be higher. Of those that pass, the one that finds the most in its worst " +
		"condition is recommended, or a simpler one within two Monte Carlo standard errors of it."
)

// Page is compare.html, which stands alone. screenLine words the command that runs a pipeline on the table.
func (c *Comparison) Page(
	read *features.Table, screenLine func(imputer, test string) string, origin report.Origin,
) page.Page {
	shows := append([]string{view.Sentences(read.Describe(), c.findings())}, table.AsSentences(read.Warnings)...)
	version := "The version is " + origin.Version + "."
	return page.Page{
		Title: "Which pipeline should I use on " + filepath.Base(read.File) + "?",
		Lead:  append(c.lead(), c.limits()),
		Sections: []page.Section{
			{Title: "Run it", Paragraphs: []string{c.invitation()}, Code: c.commands(screenLine)},
			{Title: "False discoveries against differences found", Figures: []page.Picture{c.picture()}},
			{Title: "The pipelines", Paragraphs: []string{terms, c.legend()}, Table: c.grid()},
			{Title: "What the table shows", Paragraphs: shows},
			{Title: "How it was measured", Paragraphs: []string{c.design(), readingsText, ruleText}},
			{Title: "Every result", Listing: c.listing()},
			{Title: "To reproduce", Paragraphs: []string{version}, Code: origin.Command},
		},
	}
}

// title words a condition for a panel of the figure.
func (c condition) title() string {
	title := map[Reading]string{Random: "Random gaps", Low: "Low values lost", complete: "No gaps"}[c.reading]
	if c.unequal {
		title += ", more in one class"
	}
	return title
}

func (c *Comparison) picture() page.Picture {
	var panels []figures.Condition
	for rows := range slices.Chunk(c.rows(), len(c.Entrants)) {
		panel := figures.Condition{Title: rows[0].condition.title()}
		for _, r := range rows {
			sensitivity := r.Of(measure.Sensitivity)
			point := figures.Pipeline{
				Test: r.Statistic, FDR: r.Judged.Value, FDRLow: r.Judged.Low, FDRHigh: r.Judged.High,
				Sensitivity: sensitivity.Value, SensitivityMCSE: sensitivity.MCSE,
				Liberal: r.Verdict == measure.Liberal, Recommended: r.recommended, Own: r.isCommand(),
			}
			if r.imputes() {
				point.Imputer = r.Imputation
			}
			panel.Pipelines = append(panel.Pipelines, point)
		}
		panels = append(panels, panel)
	}
	figure := figures.Tradeoff(c.Level, panels, "Sensitivity is the share of the planted differences that were found.")
	return page.Picture{Figure: figure.Figure, Alt: figure.Alt}
}

func (c *Comparison) listing() page.Listing {
	type column = table.Column[row]
	estimate := func(name string, m *measure.Measure) column {
		text := func(r row) string { return table.PlusMinus(r.shown(m).Value, r.shown(m).MCSE) }
		return column{Name: name, Value: text, Number: func(r row) float64 { return r.shown(m).Value }}
	}
	return page.NewListing([]column{
		{Name: "gaps", Value: func(r row) string { return r.condition.String() }},
		{Name: "pipeline", Value: func(r row) string { return r.String() }},
		estimate("false", measure.FDR), estimate("found", measure.Sensitivity), estimate("selected", measure.Selected),
		{Name: "verdict", Value: func(r row) string { return string(r.Verdict) }},
		{Name: "recommended", Value: func(r row) string { return strconv.FormatBool(r.recommended) }},
	}, c.rows(), "in the order of compare.csv, and ± gives the Monte Carlo standard error", "")
}

// shown is a measure for the page, which withholds the sensitivity of a liberal pipeline.
func (r *result) shown(m *measure.Measure) measure.Estimate {
	if m == measure.Sensitivity && r.Verdict == measure.Liberal {
		return measure.NoEstimate()
	}
	return r.Of(m)
}
