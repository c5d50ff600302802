package screen

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/screen/charts"
	"example.com/imputesim/plots"
)

// figures are those of the page. features has the selected ones first, and the untested last.
func (r *Ranking) figures(features []*Feature) (pictures []page.Picture) {
	if len(r.tested) > 0 {
		pictures = append(pictures, r.volcano(features[:len(r.tested)]), r.uniform())
	}
	if slices.ContainsFunc(features, (*Feature).HasGaps) {
		pictures = append(pictures, r.gaps())
	}
	return pictures
}

// volcano names its first features on the plot, and every one on hover.
func (r *Ranking) volcano(tested []*Feature) page.Picture {
	const named = 10
	selected := plots.Cloud{Label: "selected", Style: charts.Found}
	doubted := plots.Cloud{Label: "by q only", Style: charts.Doubted}
	others := plots.Cloud{Label: "not selected", Style: charts.Plain}
	var hover []plots.Dot
	for _, f := range tested {
		dot, cloud := plots.Dot{X: f.shift() / f.sd, Y: charts.Height(f.P)}, &others
		if r.Log2 && !f.IsHelper {
			dot.X = f.shift()
		}
		switch {
		case math.IsNaN(dot.X) || math.IsInf(dot.X, 0): // Its observed values give no SD to measure by.
			continue
		case r.Selects(f):
			cloud = &selected
		case r.onlyByQ(f):
			cloud = &doubted
		}
		if len(hover) < named || f == r.Ranked[0] {
			dot.Name = charts.Label(cmp.Or(f.alias(), f.Name))
		}
		cloud.Dots = append(cloud.Dots, dot)
		dot.Name = f.label() + " · p = " + table.Brief(f.P)
		hover = append(hover, dot)
	}
	unit := "in SDs within the classes"
	if r.Log2 {
		unit = "log₂ fold change"
	}
	caption := "A volcano plot: each dot is a tested feature, and the smaller its p, the higher it is."
	if r.shuffling.done {
		caption += " The selection also asks the shuffles to agree, so a high dot may go unselected."
	}
	picture := charts.Volcano(charts.Difference(r.Table.Table, unit), caption, r.Level,
		charts.Clouds(others, doubted, selected))
	picture.Hover = hover
	return picture
}

func (r *Ranking) uniform() page.Picture {
	byT := charts.PValues{Label: "p", Style: charts.Doubted}
	byShuffle := charts.PValues{Label: "p_permutation", Style: charts.Found}
	for _, f := range r.tested {
		byT.Values, byShuffle.Values = append(byT.Values, f.P), append(byShuffle.Values, f.PPermutation)
	}
	const caption = "Dots above the line are p-values smaller than chance gives."
	if !slices.ContainsFunc(r.tested, func(f *Feature) bool { return f.Shuffles > 0 }) {
		return charts.Uniform(caption, byT)
	}
	return charts.Uniform(caption+" p_permutation levels off at the least that its shuffles allow.", byT, byShuffle)
}

func (r *Ranking) gaps() page.Picture {
	alike := plots.Cloud{Label: "no clear difference", Style: charts.Plain}
	unlike := plots.Cloud{Label: fmt.Sprint("p_missing under ", clearP), Style: charts.Doubted}
	for _, f := range r.Ranked {
		cloud := &alike
		if f.PMissing < clearP {
			cloud = &unlike
		}
		cloud.Dots = append(cloud.Dots, charts.GapsDot(r.Table.Table, f.Feature))
	}
	caption := "Far from the line, being missing is itself tied to the class, and the observed values may mislead."
	return charts.Gaps(r.Table.Table, caption, charts.Clouds(alike, unlike))
}
