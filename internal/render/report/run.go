// Package report says what goes on the page of a run.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// longestScenario keeps a page short where a key lists thousands of values.
const longestScenario = 5000

// OfRun is a run's report. It opens with the answer, and then each method's worst cell and its range over the grid.
func OfRun(s *summary.Summary, drawn []figures.Figure, origin Origin) page.Page {
	found := newFinding(view.Whole(s))
	lead := append([]string{s.Lead(), found.sentences()}, s.Findings()...)
	return page.Page{
		Back:     origin.Back,
		Title:    s.Name,
		Subject:  s.Description,
		Lead:     slices.DeleteFunc(lead, func(paragraph string) bool { return paragraph == "" }),
		Links:    []page.Link{{Text: "All rows and columns: summary.csv", Path: "summary.csv"}},
		Opening:  []page.Section{{Title: "Each method over the grid", Table: s.Standings()}},
		Contents: true,
		Sections: []page.Section{
			{Title: "Warnings", Paragraphs: append(Warnings(s.Scenario), table.AsSentences(s.Cautions())...)},
			{Title: "Figures", Figures: Pictures("", drawn...)},
			found.section(),
			{Title: "Results", Listing: listing(s, found.all.Total())},
			{Title: "Design", Paragraphs: []string{
				"Aim. " + s.Aim(), s.DataText() + " " + sizeText(s), methodsText(s),
				view.Sentences(measuresTexts[s.Measures.Judged], s.RequestedText()),
			}},
			Reproduction(s.Scenario, origin, "run.json"),
		},
	}
}

// Warnings makes sentences of a scenario's warnings. They start with a file or a key, which keeps its case.
func Warnings(s *scenario.Scenario) (sentences []string) {
	for _, warning := range s.Warnings {
		sentences = append(sentences, warning+".")
	}
	return sentences
}

// listing is the table of results. It has the order of summary.csv if all rows are shown at once, and otherwise
// starts with the worst.
func listing(s *summary.Summary, total int) page.Listing {
	if total <= page.FirstRows {
		repeats := func(row *summary.Row) bool { return s.Repeats(row.Cell, row.Series) }
		rows := slices.DeleteFunc(slices.Collect(s.Rows()), repeats)
		return page.NewListing(s.PageColumns(rows), rows, "", "summary.csv")
	}
	const worstFirst = "in order of how far the rate is from its level, the liberal ones first"
	rows := s.Worst(page.MostRows)
	l := page.NewListing(s.PageColumns(rows), rows, worstFirst, "summary.csv")
	l.Total = total
	switch {
	case rows[0].Miss() < 0:
		l.Order = "in the order of summary.csv"
	case rows[len(rows)-1].Miss() < 0:
		l.Order += ", and those with no false-positive rate last"
	}
	return l
}

// measuresTexts explains a run's measures and verdicts, by the measure that is judged.
var measuresTexts = map[*measure.Measure]string{
	measure.RejectionRate: "Measures. The rate is the share of defined replicates that reject, " +
		"given with its Monte Carlo SE (MCSE). " +
		"The variance ratio is the mean estimated variance of Δ over its true variance. " +
		"The bias is the mean of Δ less μ₁ − μ₂. Coverage is the share of confidence intervals that hold μ₁ − μ₂. " +
		"A test is calibrated when its rate's 95% interval lies inside Bradley's stringent band of 0.9 to 1.1 " +
		"times the level, liberal when it lies above, conservative when below, and otherwise inconclusive. " +
		"Where μ₁ and μ₂ differ, the rate is power only if the test holds its level.",
	measure.FDR: "Measures. Each is a mean over the tables, given with its Monte Carlo SE (MCSE). " +
		"A pipeline is an imputer, a test, and Benjamini and Hochberg's selection at the level. " +
		"Its false discovery rate (FDR) is the share of the selected features that are null, " +
		"or 0 if none is selected. Its sensitivity is the share of the real features that are selected. " +
		"The AUC is the chance that a real feature has a smaller p-value than a null one. " +
		"A pipeline is controlled when the 95% interval of its FDR lies under 1.1 times the level, " +
		"liberal when it lies above, and otherwise inconclusive.",
}

func sizeText(s *summary.Summary) string {
	return fmt.Sprintf("It has %s of %s, drawn from seed %d.",
		table.Plural(len(s.Cells), "cell"), table.Plural(s.Replicates, "replicate"), s.Seed)
}

func methodsText(s *summary.Summary) string {
	const longest = 500
	var levels []string
	for _, level := range s.Levels {
		levels = append(levels, table.Measure(level))
	}
	tests := "Tests are two-sided, at level " + input.Shorten(table.List(levels), longest) + "."
	if s.External() {
		return "Methods. Another program imputed the datasets and made the estimates: " +
			input.Shorten(table.List(s.Statistics), longest) + ". " + tests
	}
	sentences := []string{"Methods.", s.ImputerText(), tests, "Every statistic sees the same " + s.Noun() + "s."}
	alphas := map[string][]string{}
	for _, series := range s.Series {
		if series.Method.Takes(method.Alpha) {
			alphas[series.Statistic] = append(alphas[series.Statistic], scenario.AlphaKey.Describe(series.Alpha))
		}
	}
	for _, name := range s.Statistics {
		first := slices.IndexFunc(s.Series, func(series scenario.Series) bool { return series.Statistic == name })
		what := cmp.Or(s.Series[first].Method.Summary, "a statistic added in Go")
		if len(alphas[name]) > 0 {
			what += ", with " + input.Shorten(table.List(alphas[name]), longest)
		}
		sentences = append(sentences, "The statistic "+name+" is "+what+".")
	}
	return view.Sentences(sentences...)
}

// Reproduction is the section that gives the command and the scenario. record is the file that has them in full.
func Reproduction(s *scenario.Scenario, origin Origin, record string) page.Section {
	text, _ := s.MarshalJSON() // An error here would also stop the record from being written, and is reported there.
	return page.Section{
		Title: "To reproduce",
		Paragraphs: []string{
			fmt.Sprintf("imputesim %s, random streams version %d, seed %d. The command, "+
				"and the scenario as it was resolved:", origin.Version, s.Stream, s.Seed),
		},
		Code:  origin.Command + "\n\n" + input.Shorten(string(text), longestScenario),
		Links: []page.Link{{Text: "The whole record: " + record, Path: record}},
	}
}

// Origin is what made a page.
type Origin struct {
	Version, Command string
	Back             page.Link // To the front page, where the run is part of a study.
}

// Pictures puts figures on a page. folder leads from the page to their files, and ends with a slash unless it is empty.
func Pictures(folder string, drawn ...figures.Figure) (all []page.Picture) {
	for _, figure := range drawn {
		all = append(all, page.Picture{Figure: figure.Figure, Alt: figure.Alt, Path: folder + figure.Name})
	}
	return all
}
