// Package report says what goes on the page of a run.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/rng"
	"example.com/imputesim/internal/study/summary"
)

// longestScenario keeps a page short where a key lists thousands of values.
const longestScenario = 5000

const defaultAim = "Does a two-sample t-test keep its false-positive rate after missing values are imputed?"

// OfRun is a run's report. It opens with the finding.
func OfRun(s *summary.Summary, drawn []figures.Figure, origin Origin) page.Page {
	found := newFinding(view.Whole(s))
	return page.Page{
		Back:     origin.Back,
		Title:    s.Name,
		Lead:     []string{cmp.Or(s.Description, defaultAim), found.sentences()},
		Links:    []page.Link{{Text: "All rows and columns: summary.csv", Path: "summary.csv"}},
		Contents: true,
		Sections: []page.Section{
			found.section(),
			{Title: "Warnings", Paragraphs: warnings(s)},
			{Title: "Figures", Figures: Pictures("", drawn...)},
			{Title: "Results", Listing: listing(s)},
			{Title: "Design", Paragraphs: []string{
				"Aim. To measure how often each test rejects, and how well it estimates the difference in means, Δ, and its variance.",
				DataText(s.Scenario) + " " + s.Design(), methodsText(s), measuresText,
			}},
			Reproduction(s.Scenario, origin, "run.json"),
		},
	}
}

// warnings makes sentences of what the terminal prints after "warning:".
func warnings(s *summary.Summary) (sentences []string) {
	for _, warning := range s.Warnings { // These start with a file or a key, which keeps its case.
		sentences = append(sentences, warning+".")
	}
	for _, caution := range s.Cautions() {
		sentences = append(sentences, strings.ToUpper(caution[:1])+caution[1:]+".")
	}
	return sentences
}

func listing(s *summary.Summary) page.Listing {
	rows := s.Worst(page.MostRows)
	return page.Listing{Grid: s.Detailed(rows), Total: s.Len(), File: "summary.csv"}
}

const measuresText = "Measures. The rate is the share of defined replicates that reject, given with its Monte Carlo SE (MCSE). " +
	"The variance ratio is the mean estimated variance of Δ over its true variance. The bias is the mean of Δ less μ₁ − μ₂. " +
	"A test is calibrated when its rate's 95% interval lies inside Bradley's band of 0.9 to 1.1 times the level, " +
	"liberal when it lies above, conservative when below, and otherwise inconclusive. Where μ₁ and μ₂ differ, the rate is power."

// DataText is the paragraph on how the data were made.
func DataText(s *scenario.Scenario) string {
	text := fmt.Sprintf("Data. Each dataset has two classes, of %s size. The feature S has mean %s and SD %s, and has gaps. The helper H is complete, with slope a = %s. %s",
		s.Range("classes"), s.Range("mu"), s.Range("sigma"), s.Range("a"), s.PopulationText())
	var swept []string
	for _, axis := range s.Axes {
		swept = append(swept, fmt.Sprintf("%s (%d values)", strings.Join(scenario.Names(axis.Keys), " with "), axis.Len()))
	}
	if len(swept) > 0 {
		text += " The grid sweeps " + strings.Join(swept, ", ") + "."
	}
	return text
}

func methodsText(s *summary.Summary) string {
	if s.External() {
		return "Methods. Another program imputed the datasets and made the estimates: " + input.Shorten(strings.Join(s.Statistics, ", "), 500) + "."
	}
	text := "Methods. " + s.ImputerText() + " Every statistic sees the same datasets."
	for _, name := range s.Statistics {
		text += fmt.Sprintf(" %s is %s.", name, method.Entries[method.Index(name)].Summary)
	}
	return text
}

// Reproduction is the section that gives the command and the scenario. record is the file that has them in full.
func Reproduction(s *scenario.Scenario, origin Origin, record string) page.Section {
	text, _ := s.MarshalJSON() // An error here would also stop the record from being written, and is reported there.
	return page.Section{
		Title: "To reproduce",
		Paragraphs: []string{
			fmt.Sprintf("imputesim %s, random streams version %d, seed %d. The command, and the scenario as it was resolved:", origin.Version, rng.Version, s.Seed),
		},
		Code:  origin.Command + "\n\n" + input.Shorten(string(text), longestScenario),
		Links: []page.Link{{Text: "The whole record: " + record, Path: record}},
	}
}

// OfTuning is a tuning's report.
func OfTuning(t *tune.Tuning, drawn []figures.Figure, origin Origin) page.Page {
	results := page.Section{Title: "Results", Listing: page.Listing{Grid: t.Grid(page.MostRows, true), Total: len(t.Rows), File: "tune.csv"}}
	return page.Page{
		Title: t.Name + ": the α that calibrates eq. 27",
		Lead:  t.Findings(),
		Links: []page.Link{{Text: "All rows and columns: tune.csv", Path: "tune.csv"}},
		Sections: []page.Section{
			{Title: "Design", Paragraphs: append([]string{
				DataText(t.Scenario),
				"Method. Each replicate rejects when α is under a value of its own. The calibrating α is the quantile of those values that leaves " +
					"the level's share above it, and order statistics give its 95% interval. The variance-matching α makes the variance ratio 1. " + t.Setting(),
			}, t.Warnings...)},
			{Title: "Figures", Figures: Pictures("", drawn...)},
			results,
			Reproduction(t.Scenario, origin, "tune.json"),
		},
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
