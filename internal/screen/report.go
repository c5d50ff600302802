package screen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
)

// Page is the ranking for a reader who has nothing else. command and version say how it was made.
// The lead uses plain words alone, and the terms are explained before anything that needs them.
func (r *Ranking) Page(command, version string) page.Page {
	features, warnings := r.forReader(), r.Warnings()
	return page.Page{
		Title:    fmt.Sprintf("Screening of %s by %s", filepath.Base(r.File), r.Target),
		Lead:     []string{r.answer(), r.caveats(len(warnings))},
		Contents: true,
		Sections: []page.Section{
			{Title: "How to read this page", Paragraphs: r.terms()},
			{Title: "Before you trust it", Paragraphs: table.AsSentences(warnings)},
			{Title: "Figures", Figures: r.figures(features)},
			{Title: "The features", Paragraphs: []string{r.legend()}, Listing: r.listing(features)},
			r.oneClassSection(),
			{
				Title: "How it was done", Code: command,
				Paragraphs: []string{r.Describe(), r.method(), r.selection(), "Made by imputesim " + version + ":"},
			},
		},
	}
}

// answer is the result in plain words.
func (r *Ranking) answer() string {
	classes := fmt.Sprintf("between the classes %s (%s) and %s (%s)", input.Quote(r.Labels[0]),
		table.Plural(r.Sizes[0], "sample"), input.Quote(r.Labels[1]), table.Plural(r.Sizes[1], "sample"))
	tested, selected := table.Plural(len(r.tested), "tested feature"), count(r.tested, r.Selects)
	switch {
	case selected == 0 && r.outOfReach() != nil:
		return fmt.Sprintf("None of %s is shown to differ %s, but the classes are too small for this test to show it.",
			tested, classes)
	case selected == 0:
		return fmt.Sprintf("None of %s is shown to differ %s.", tested, classes)
	}
	return fmt.Sprintf("Of %s, %s can be said to differ %s. %s", tested, table.Grouped(selected), classes,
		r.directions())
}

// caveats say how far the answer can be trusted, and what it leaves out.
func (r *Ranking) caveats(warnings int) string {
	sentences := []string{fmt.Sprintf("Features are selected so that, where the test's assumptions hold, at most "+
		"%.4g%% of them are false on average: that share is the false discovery rate.", 100*r.Level), r.untested()}
	if features := r.oneClass(); features != nil {
		sentences = append(sentences, r.describeOneClass(features),
			"They have a list of their own below, led by "+input.Shorten(features[0].label(), 40)+".")
	}
	if warnings > 0 {
		sentences = append(sentences, fmt.Sprintf("Read the %s below.", table.Plural(warnings, "warning")))
	}
	return view.Sentences(sentences...)
}

// terms explains the words that the rest of the page uses.
func (r *Ranking) terms() []string {
	paragraphs := []string{
		"A feature's p is the chance of a difference as large as its own, if the classes did not truly differ. " +
			"Its q allows for the number of features: it is the least false discovery rate at which the feature " +
			"would be selected. A test is liberal where its p-values come out too small, so that it finds " +
			"differences that are not there.",
		"A gap is a missing value, and to impute is to fill gaps with guesses. p_missing is the p of Fisher's exact " +
			"test that a feature has the same share of gaps in both classes. Gaps that depend on the missing value " +
			"itself, as under a detection limit, can bias every test.",
	}
	if r.pipeline == nil {
		paragraphs[0] += " A shuffle deals the samples into the two classes at random, to see how large a difference " +
			"chance alone gives. p_permutation and q_permutation are p and q once shuffles have checked them. " +
			"A feature that q would select, and q_permutation does not, is marked \"by q only\"."
	} else {
		paragraphs[1] += " A pipeline is an imputer, which may fill nothing, and then a test."
	}
	if r.Helpers != nil {
		paragraphs[1] += " A helper is a column that predicts the features, and so stands in for their gaps: the " +
			"two_phase test moves each class's observed mean, along its regression on the helpers, to where the " +
			"helpers lie over all its samples."
	}
	return paragraphs
}

func (r *Ranking) legend() string {
	return fmt.Sprintf("The difference is the mean of %s less that of %s, from low to high with %.4g%% confidence. "+
		"That interval allows neither for skew nor for the number of features.",
		input.Quote(r.Labels[0]), input.Quote(r.Labels[1]), 100*(1-r.Level))
}

// listing has few enough columns to stay a table on a laptop. The CSV file has the rest.
func (r *Ranking) listing(features []*Feature) page.Listing {
	columns := append(r.listedNames(), featureColumn{Name: "result", Value: r.verdict})
	if r.shuffling.done {
		columns = append(columns, table.BriefColumn("q_permutation", func(f *Feature) float64 { return f.QPermutation }))
	}
	columns = append(columns,
		table.BriefColumn("q", func(f *Feature) float64 { return f.Q }),
		table.BriefColumn("p", func(f *Feature) float64 { return f.P }),
		table.BriefColumn("difference", func(f *Feature) float64 { return f.Difference }),
		table.BriefColumn("low", func(f *Feature) float64 { return f.DifferenceLow }),
		table.BriefColumn("high", func(f *Feature) float64 { return f.DifferenceHigh }),
	)
	for class, label := range r.Labels {
		share := func(f *Feature) float64 { return r.MissingFraction(f.Feature, class) }
		columns = append(columns, table.RoundedColumn("gaps, "+input.Shorten(label, 20), table.Percent, share))
	}
	note := func(f *Feature) string {
		if f.Tested() && f.hasSkewedDifference() { // So that all the features of that warning can be found.
			return strings.Join(append(slices.Clip(f.Notes), "skewed, in unequal classes"), "; ")
		}
		return f.note()
	}
	columns = append(columns, pMissingColumn, featureColumn{Name: "note", Value: note})
	return page.NewListing(columns, features, "in order of p, with the selected features first", wholeList)
}

func (r *Ranking) verdict(f *Feature) string {
	switch {
	case r.Selects(f):
		return "selected"
	case r.onlyByQ(f):
		return "by q only"
	case f.Tested():
		return "no"
	}
	return "untested"
}

func (r *Ranking) oneClassSection() page.Section {
	features := r.oneClass()
	if features == nil {
		return page.Section{}
	}
	columns := append(slices.Concat(r.listedNames(), r.seenColumns()), pMissingColumn)
	return page.Section{
		Title: "Seen in one class only", Listing: page.NewListing(columns, features, "in order of p_missing", wholeList),
		Paragraphs: []string{"These features have no value in one of the classes, so their values can't be compared " +
			"without imputing. That they are absent may itself be the finding. " + r.judgeOneClass(features)},
	}
}

const wholeList = "the CSV file that --out writes"

var pMissingColumn = table.BriefColumn("p_missing", func(f *Feature) float64 { return f.PMissing })

// listedNames are the features' names and the columns of --keep.
func (r *Ranking) listedNames() []featureColumn {
	columns := []featureColumn{{Name: "feature", Value: (*Feature).name}}
	for i, name := range r.keptNames() {
		columns = append(columns, featureColumn{Name: name, Value: func(f *Feature) string { return f.Kept[i] }})
	}
	return columns
}
