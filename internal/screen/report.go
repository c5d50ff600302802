package screen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
)

// Page is the ranking for a reader who has nothing else. command and version say how it was made.
// The lead uses plain words alone, and the terms are explained before anything that needs them.
func (r *Ranking) Page(command, version string) page.Page {
	features, warnings := r.forReader(), r.Warnings()
	return page.Page{
		Title: fmt.Sprintf("Screening of %s by %s", filepath.Base(r.File), r.Target),
		Lead:  []string{r.answer(), r.caveats(len(warnings))},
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
		sentences = append(sentences, r.describeOneClass(features), "They are listed apart, further down.")
	}
	if warnings > 0 {
		sentences = append(sentences, fmt.Sprintf("Read the %s below.", table.Plural(warnings, "warning")))
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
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
			"chance alone gives. p_permutation and q_permutation are p and q once shuffles have checked them."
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
	text := fmt.Sprintf("The difference is the mean of %s less that of %s, from low to high with %.4g%% confidence. "+
		"That interval allows neither for skew nor for the number of features.",
		input.Quote(r.Labels[0]), input.Quote(r.Labels[1]), 100*(1-r.Level))
	if r.pipeline != nil {
		text += " The means shown are those of the observed values."
	}
	return text
}

func (r *Ranking) listing(features []*Feature) page.Listing {
	l := newListing(r, features)
	l.text(column{Name: "result", Value: r.verdict})
	if r.shuffling.done {
		l.number("q_permutation", table.Brief, func(f *Feature) float64 { return f.QPermutation })
		l.number("p_permutation", table.Brief, func(f *Feature) float64 { return f.PPermutation })
	}
	l.number("q", table.Brief, func(f *Feature) float64 { return f.Q })
	l.number("p", table.Brief, func(f *Feature) float64 { return f.P })
	l.number("difference", table.Brief, func(f *Feature) float64 { return f.Difference })
	l.number("low", table.Brief, func(f *Feature) float64 { return f.DifferenceLow })
	l.number("high", table.Brief, func(f *Feature) float64 { return f.DifferenceHigh })
	for class, label := range r.Labels {
		l.number("mean, "+input.Shorten(label, 20), fourDigits, func(f *Feature) float64 { return f.Means[class] })
		l.number("gaps, "+input.Shorten(label, 20), percent,
			func(f *Feature) float64 { return r.MissingFraction(f.Feature, class) })
	}
	l.number("p_missing", table.Brief, func(f *Feature) float64 { return f.PMissing })
	l.text(column{Name: "note", Value: func(f *Feature) string {
		if f.Tested() && f.hasSkewedDifference() { // So that all the features of that warning can be found.
			return strings.Join(append(slices.Clip(f.Notes), "skewed, in unequal classes"), "; ")
		}
		return f.note()
	}})
	return l.finish("in order of p, with the selected features first")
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
	l := newListing(r, features)
	l.text(r.seenColumns()...)
	l.number("p_missing", table.Brief, func(f *Feature) float64 { return f.PMissing })
	return page.Section{
		Title: "Seen in one class only", Listing: l.finish("in order of p_missing"),
		Paragraphs: []string{"These features have no value in one of the classes, so their values can't be compared " +
			"without imputing. That they are absent may itself be the finding. " + r.judgeOneClass(features)},
	}
}

// listing gathers the columns of a page's list of features.
type listing struct {
	page.Listing
	features []*Feature
	columns  []column
}

// newListing starts with the features' names and the columns of --keep.
func newListing(r *Ranking, features []*Feature) *listing {
	l := &listing{features: features[:min(len(features), page.MostRows)]}
	l.Total, l.File, l.Values = len(features), "the CSV file that --out writes", map[string][]float64{}
	l.text(column{Name: "feature", Value: func(f *Feature) string { return f.Name }})
	for i, name := range r.keptNames() {
		l.text(column{Name: name, Value: func(f *Feature) string { return f.Kept[i] }})
	}
	return l
}

func (l *listing) text(columns ...column) { l.columns = append(l.columns, columns...) }

// number adds a column that shows a value rounded, and filters on it whole.
func (l *listing) number(name string, format func(float64) string, value func(*Feature) float64) {
	l.text(column{Name: name, Value: func(f *Feature) string { return format(value(f)) }})
	values := make([]float64, len(l.features))
	for i, f := range l.features {
		values[i] = value(f)
	}
	l.Values[name] = values
}

func (l *listing) finish(order string) page.Listing {
	l.Grid, l.Order = table.NewGrid(l.columns, l.features), order
	return l.Listing
}

func fourDigits(x float64) string { return strings.Replace(fmt.Sprintf("%.4g", x), "NaN", table.NA, 1) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
