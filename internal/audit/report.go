package audit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/screen/charts"
	"example.com/imputesim/plots"
)

// Page is the audit for a reader who has nothing else. imputer is the user's command, and command the whole line.
func (a *Audit) Page(imputer, command, version string) page.Page {
	bands := a.Bands()
	low, high := measure.BradleyBand(a.Level)
	verdicts := fmt.Sprintf("A rate is calibrated when its interval lies within %.3g to %.3g, liberal when wholly "+
		"above that, and conservative when wholly below. Otherwise, or with too few probes, it is inconclusive.",
		low, high)
	return page.Page{
		Title:   "Audit of an imputation of " + filepath.Base(a.File),
		Subject: "The imputer is the command " + imputer + ".",
		Lead:    []string{a.answer(bands), blindSpot},
		Sections: []page.Section{
			{Title: "Run this next", Code: a.Compare},
			{Title: "Before you trust it", Paragraphs: table.AsSentences(a.Warnings())},
			{Title: "By missing fraction", Paragraphs: []string{verdicts}, Table: grid(bands)},
			{Title: "Figures", Figures: a.figures()},
			{Title: "The probes", Listing: a.listing()},
			{
				Title: "How it was done", Code: command,
				Paragraphs: []string{a.Describe(), a.method(), "Made by imputesim " + version + ":"},
			},
		},
	}
}

func (a *Audit) figures() (pictures []page.Picture) {
	rejected := plots.Cloud{Label: "false positive", Style: charts.Doubted}
	others := plots.Cloud{Label: "not rejected", Style: charts.Plain}
	ps := charts.PValues{Label: "probes", Style: charts.Found}
	for _, p := range a.probes {
		cloud := &others
		if p.p < a.Level {
			cloud = &rejected
		}
		if p.defined() {
			cloud.Dots = append(cloud.Dots, plots.Dot{X: p.effect, Y: charts.Height(p.p)})
			ps.Values = append(ps.Values, p.p)
		}
	}
	if ps.Values != nil {
		pictures = append(pictures,
			charts.Uniform("Every probe is null, so dots well above the line show too many false positives.", ps),
			charts.Volcano(charts.Difference(a.Table, "in SDs of the probe"),
				"A volcano plot: each dot is a probe, so every dot above the line is a false positive.",
				a.Level, charts.Clouds(others, rejected)))
	}
	features := plots.Cloud{Label: "features", Style: charts.Found}
	for _, f := range a.sent {
		features.Dots = append(features.Dots, charts.GapsDot(a.Table, f))
	}
	const caption = "These are the real features. A probe's gaps fall at random, so the audit says least of those " +
		"far from the line."
	return append(pictures, charts.Gaps(a.Table, caption, charts.Clouds(features)))
}

func (a *Audit) listing() page.Listing {
	probes := slices.Clone(a.probes)
	slices.SortStableFunc(probes, func(x, y probe) int { return cmp.Compare(-y.p, -x.p) }) // NaN comes last.
	result := func(p probe) string {
		switch {
		case !p.defined():
			return "undefined"
		case p.p < a.Level:
			return "false positive"
		}
		return "not rejected"
	}
	return page.NewListing([]table.Column[probe]{
		{Name: "copy of", Value: func(p probe) string { return p.source.Name }},
		{Name: "round", Value: func(p probe) string { return fmt.Sprint(p.round + 1) }},
		table.RoundedColumn("gaps", table.Percent, func(p probe) float64 { return p.source.GapShare() }),
		table.BriefColumn("difference in SDs", func(p probe) float64 { return p.effect }),
		table.BriefColumn("p", func(p probe) float64 { return p.p }),
		{Name: "result", Value: result},
	}, probes, "in order of p", "")
}
