package screen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/screen/charts"
	"example.com/imputesim/plots"
)

// namedFeatures is how many of the selected features the page's answer and its volcano name.
const namedFeatures = 8

// Page is the ranking for a reader who has nothing else. command and version say how it was made.
func (r *Ranking) Page(command, version string) page.Page {
	features := r.forReader()
	return page.Page{
		Title: fmt.Sprintf("Screening of %s by %s", filepath.Base(r.File), r.Target),
		Lead:  []string{r.answer(features), strings.TrimSpace(r.selection() + " " + r.untested())},
		Sections: []page.Section{
			{Title: "Before you trust it", Paragraphs: table.AsSentences(r.Warnings())},
			{Title: "Figures", Figures: r.figures(features)},
			{Title: "The features", Paragraphs: []string{r.legend()}, Listing: r.listing(features)},
			{
				Title: "How it was done", Code: command,
				Paragraphs: []string{r.Describe(), r.method(), r.glossary(), "Made by imputesim " + version + ":"},
			},
		},
	}
}

// answer is the result in a sentence.
func (r *Ranking) answer(features []*Feature) string {
	classes := fmt.Sprintf("between %s (n = %d) and %s (n = %d)",
		input.Quote(r.Labels[0]), r.Sizes[0], input.Quote(r.Labels[1]), r.Sizes[1])
	tested, selected := table.Plural(len(r.tested), "tested feature"), count(features, r.Selects)
	switch {
	case selected == 0 && r.warnOfSmallClasses() != "":
		return fmt.Sprintf("None of %s is shown to differ %s, but the classes are too small for this test to show it.",
			tested, classes)
	case selected == 0:
		return fmt.Sprintf("None of %s is shown to differ %s.", tested, classes)
	}
	var names []string
	for _, f := range features[:min(selected, namedFeatures)] {
		names = append(names, input.Shorten(f.Name, 40))
	}
	list := strings.Join(names, ", ")
	if selected > len(names) {
		list += " and " + table.Grouped(selected-len(names)) + " more"
	}
	return fmt.Sprintf("Of %s, %s can be said to differ %s: %s.", tested, table.Grouped(selected), classes, list)
}

func (r *Ranking) legend() string {
	return fmt.Sprintf("The difference is the mean of %s less that of %s, from low to high with %.4g%% confidence. "+
		"That interval comes from the t, and allows neither for skew nor for the number of features.",
		input.Quote(r.Labels[0]), input.Quote(r.Labels[1]), 100*(1-r.Level))
}

func (r *Ranking) glossary() string {
	text := "A feature's q is the least false discovery rate, the expected share of false findings among those " +
		"selected, at which it would be selected. p_missing is Fisher's exact test that the classes have the same " +
		"share of gaps. Gaps that depend on the missing value itself, as under a detection limit, can bias every test."
	if r.Helpers != nil {
		text = "two_phase moves each class's observed mean, along its regression on the helpers, to where the " +
			"helpers lie over all its rows. " + text
	}
	return text
}

func (r *Ranking) figures(features []*Feature) (pictures []page.Picture) {
	if len(r.tested) > 0 {
		pictures = append(pictures, r.volcano(features[:len(r.tested)]), r.uniform())
	}
	if !slices.ContainsFunc(features, (*Feature).HasGaps) {
		return pictures
	}
	alike := plots.Cloud{Label: "no clear difference", Style: charts.Plain}
	unlike := plots.Cloud{Label: fmt.Sprint("p_missing under ", clearP), Style: charts.Doubted}
	for _, f := range features {
		cloud := &alike
		if f.PMissing < clearP {
			cloud = &unlike
		}
		cloud.Dots = append(cloud.Dots, charts.GapsDot(r.Table.Table, f.Feature))
	}
	caption := "Far from the line, being missing is itself tied to the class, and the observed values may mislead."
	return append(pictures, charts.Gaps(r.Table.Table, caption, charts.Clouds(alike, unlike)))
}

func (r *Ranking) volcano(tested []*Feature) page.Picture {
	selected := plots.Cloud{Label: "selected", Style: charts.Found}
	doubted := plots.Cloud{Label: "q would have added", Style: charts.Doubted}
	others := plots.Cloud{Label: "not selected", Style: charts.Plain}
	for _, f := range tested {
		dot, cloud := plots.Dot{X: f.Difference / f.sd, Y: charts.Height(f.P)}, &others
		if r.Log2 && !f.IsHelper {
			dot.X = f.Difference
		}
		switch {
		case r.Selects(f):
			cloud = &selected
		case r.onlyByQ(f):
			cloud = &doubted
		}
		if cloud == &selected && len(selected.Dots) < namedFeatures {
			dot.Name = charts.Label(f.Name)
		}
		cloud.Dots = append(cloud.Dots, dot)
	}
	unit := "in SDs within the classes"
	if r.Log2 {
		unit = "log₂ fold change"
	}
	caption := "A volcano plot: each dot is a tested feature, at the height of its t-test's p."
	if r.shuffling.done {
		caption += " The selection also asks the shuffles to agree, so a high dot may go unselected."
	}
	return charts.Volcano(charts.Difference(r.Table.Table, unit), caption, r.Level,
		charts.Clouds(others, doubted, selected))
}

func (r *Ranking) uniform() page.Picture {
	byT := charts.PValues{Label: "p", Style: charts.Doubted}
	byShuffle := charts.PValues{Label: "p_permutation", Style: charts.Found}
	for _, f := range r.tested {
		byT.Values, byShuffle.Values = append(byT.Values, f.P), append(byShuffle.Values, f.PPermutation)
	}
	const caption = "Dots above the line are p-values smaller than chance gives."
	if r.shuffling.most == 0 {
		return charts.Uniform(caption, byT)
	}
	return charts.Uniform(caption+" p_permutation levels off at the least that its shuffles allow.", byT, byShuffle)
}

func (r *Ranking) listing(features []*Feature) page.Listing {
	number := func(name string, value func(*Feature) float64) column {
		return column{Name: name, Value: func(f *Feature) string { return table.Brief(value(f)) }}
	}
	columns := []column{
		{Name: "feature", Value: func(f *Feature) string { return f.Name }},
		{Name: "result", Value: r.verdict},
	}
	order := "in order of p"
	if r.shuffling.done {
		order = "in order of q_permutation, and then of p"
		columns = append(columns, number("q_permutation", func(f *Feature) float64 { return f.QPermutation }),
			number("p_permutation", func(f *Feature) float64 { return f.PPermutation }))
	}
	columns = append(columns,
		number("difference", func(f *Feature) float64 { return f.Difference }),
		number("low", func(f *Feature) float64 { return f.DifferenceLow }),
		number("high", func(f *Feature) float64 { return f.DifferenceHigh }),
		number("q", func(f *Feature) float64 { return f.Q }),
		number("p", func(f *Feature) float64 { return f.P }))
	for class, label := range r.Labels {
		columns = append(columns,
			formatted("mean, "+charts.Label(label), "%.4g", func(f *Feature) float64 { return f.Means[class] }),
			formatted("% gaps, "+charts.Label(label), "%.0f",
				func(f *Feature) float64 { return 100 * r.MissingFraction(f.Feature, class) }))
	}
	columns = append(columns, number("p_missing", func(f *Feature) float64 { return f.PMissing }),
		column{Name: "note", Value: (*Feature).note})
	shown := features[:min(len(features), page.MostRows)]
	return page.Listing{
		Grid: table.NewGrid(columns, shown), Total: len(features), Order: order, File: "the CSV file that --out writes",
	}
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
