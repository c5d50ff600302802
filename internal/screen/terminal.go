package screen

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/screen/moments"
)

// Terminal is the top of the ranking, with what was done and what it means.
func (r *Ranking) Terminal() string {
	blocks := []string{
		table.Wrap(r.Describe(), ""), r.printTop(),
		table.Wrap(r.selection()+" "+r.directions()+" "+r.comparison()+" "+r.untested(), ""),
	}
	if features := r.oneClass(); features != nil {
		blocks = append(blocks, table.Wrap(r.describeOneClass(features)+" "+r.judgeOneClass(features), ""),
			r.printOneClass(features))
	}
	return strings.Join(append(blocks, table.Wrap(r.method()+" "+r.aboutHelpers(), "")), "\n")
}

// printTop gives the selected features, and then the next by p. The one of least p is always among them.
func (r *Ranking) printTop() string {
	const mostRows = 15
	top := r.forReader()[:min(len(r.Ranked), mostRows)]
	if strongest := r.Ranked[0]; !slices.Contains(top, strongest) {
		top[len(top)-1] = strongest
	}
	columns := append(r.nameColumns(func(f *Feature) bool { return f.Notes != nil }),
		featureColumn{Name: "gaps", Value: func(f *Feature) string { return table.Percent(f.GapShare()) }},
		formatted("difference", "%.4g", func(f *Feature) float64 { return f.Difference }),
		formatted("p", "%.2g", func(f *Feature) float64 { return f.P }),
		formatted("q", "%.2g", func(f *Feature) float64 { return f.Q }))
	if r.shuffling.done {
		columns = append(columns, formatted("q_perm", "%.2g", func(f *Feature) float64 { return f.QPermutation }))
	}
	if r.Helpers != nil {
		columns = append(columns, formatted("p_naive", "%.2g", func(f *Feature) float64 { return f.PNaive }),
			formatted("r", "%.2f", func(f *Feature) float64 { return f.Correlation }))
	}
	return table.NewGrid(columns, top).String() + more(len(r.Ranked)-len(top)) + footnotes(top)
}

func (r *Ranking) printOneClass(features []*Feature) string {
	const mostRows = 8
	top := features[:min(len(features), mostRows)]
	columns := slices.Concat(r.nameColumns(func(*Feature) bool { return false }), r.seenColumns(),
		[]featureColumn{formatted("p_missing", "%.2g", func(f *Feature) float64 { return f.PMissing })})
	return table.NewGrid(columns, top).String() + more(len(features)-len(top))
}

// nameColumns are the name, marked where it has a footnote, and the first kept column if the line has room.
func (r *Ranking) nameColumns(hasFootnote func(*Feature) bool) []featureColumn {
	columns := []featureColumn{{Name: "feature", Value: func(f *Feature) string {
		if hasFootnote(f) {
			return shortenInMiddle(f.Name, 18) + "*"
		}
		return shortenInMiddle(f.Name, 18)
	}}}
	if len(r.Kept) > 0 && r.Helpers == nil {
		columns = append(columns, featureColumn{
			Name: input.Shorten(r.Kept[0], 12), Value: func(f *Feature) string { return input.Shorten(f.Kept[0], 12) },
		})
	}
	return columns
}

// shortenInMiddle keeps a name's end, which is often what tells it from the others.
func shortenInMiddle(name string, characters int) string {
	const end = 6
	runes := []rune(name)
	if len(runes) <= characters {
		return name
	}
	return input.Shorten(name, characters-end) + string(runes[len(runes)-end:])
}

func formatted(name, format string, value func(*Feature) float64) featureColumn {
	return featureColumn{Name: name, Value: func(f *Feature) string {
		return strings.Replace(fmt.Sprintf(format, value(f)), "NaN", table.NA, 1)
	}}
}

// more is the line under a table that leaves out some rows.
func more(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("… and %s more; --out FILE writes them all.\n", table.Grouped(rows))
}

// footnotes gives each note once, after the features that have it.
func footnotes(features []*Feature) (text string) {
	var notes []string
	names := map[string][]string{}
	for _, f := range features {
		for _, note := range f.Notes {
			if names[note] == nil {
				notes = append(notes, note)
			}
			names[note] = append(names[note], input.Shorten(f.Name, 40))
		}
	}
	for _, note := range notes {
		text += table.Wrap("* "+strings.Join(names[note], ", ")+": "+note, "  ")
	}
	return text
}

// comparison says what the plainer rules would have selected, where the user has not chosen a pipeline.
func (r *Ranking) comparison() string {
	if r.pipeline != nil {
		return ""
	}
	byP := func(f *Feature) bool { return f.P <= r.Level }
	text := fmt.Sprintf("At level %v, p selects %s and q selects %s.",
		r.Level, table.Plural(count(r.tested, byP), "feature"), table.Grouped(count(r.tested, r.selectsByQ)))
	if r.Helpers != nil {
		naiveOnly := count(r.tested, func(f *Feature) bool { return !byP(f) && f.PNaive <= r.Level })
		text += fmt.Sprintf(" The naive test would have selected %s that p does not.",
			table.Plural(naiveOnly, "feature"))
	}
	return text
}

// aboutHelpers explains the columns that helpers add, or names the columns that could best serve as one.
func (r *Ranking) aboutHelpers() string {
	const (
		leastCorrelation = 0.3 // A helper then explains about a tenth of a feature's variance.
		mostSuggested    = 3
	)
	best, sought := r.Suggestions(leastCorrelation)
	switch {
	case r.Helpers != nil:
		return "r is a feature's correlation with the helpers. p_naive, p_eq16 and p_eq27 use class-term " +
			"imputation without noise, as a table with the label in it usually gets."
	case !sought || !slices.ContainsFunc(r.Ranked, (*Feature).HasGaps):
		return ""
	case best == nil:
		return fmt.Sprintf("No helper to suggest: none of the first %d complete columns has a mean |r| of %v "+
			"with the features that have gaps.", moments.MostCandidates, leastCorrelation)
	}
	var parts []string
	for _, s := range best[:min(len(best), mostSuggested)] {
		parts = append(parts, fmt.Sprintf("%s (%.2f)", input.Shorten(s.Name, 40), s.Correlation))
	}
	return "Complete columns that could serve as --helper, by mean |r| with the features that have gaps: " +
		strings.Join(parts, ", ") +
		". Choose on what you know of the subject, since picking on the same data biases the test."
}
