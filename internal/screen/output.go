package screen

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

type column = table.Column[*Feature]

// WriteCSV writes the ranking.
func (r *Ranking) WriteCSV(w io.Writer) error {
	measure := table.MeasureColumn[*Feature]
	whole := func(name string, value func(*Feature) int) column {
		return column{Name: name, Value: func(f *Feature) string { return table.Count(int64(value(f))) }}
	}
	return table.Write(w, []column{
		{Name: "feature", Value: func(f *Feature) string { return table.Text(f.Name) }},
		{Name: "helper", Value: func(f *Feature) string { return cmp.Or(table.Text(f.Helper), table.NA) }},
		whole("n_1", func(*Feature) int { return r.Sizes[0] }),
		whole("n_2", func(*Feature) int { return r.Sizes[1] }),
		whole("observed_1", func(f *Feature) int { return f.Classes[0].Observed }),
		whole("observed_2", func(f *Feature) int { return f.Classes[1].Observed }),
		measure("correlation", func(f *Feature) float64 { return f.Correlation }),
		measure("difference", func(f *Feature) float64 { return f.Difference }),
		measure("t", func(f *Feature) float64 { return f.T }),
		measure("df", func(f *Feature) float64 { return f.DF }),
		measure("p", func(f *Feature) float64 { return f.P }),
		measure("q", func(f *Feature) float64 { return f.Q }),
		measure("p_complete_case", func(f *Feature) float64 { return f.PCompleteCase }),
		measure("p_naive", func(f *Feature) float64 { return f.PNaive }),
		measure("p_eq16", func(f *Feature) float64 { return f.PEq16 }),
		measure("p_eq27", func(f *Feature) float64 { return f.PEq27 }),
		{Name: "note", Value: (*Feature).note},
		measure("mean_1", func(f *Feature) float64 { return f.Means[0] }),
		measure("mean_2", func(f *Feature) float64 { return f.Means[1] }),
		measure("se", func(f *Feature) float64 { return f.SE }),
		measure("difference_low", func(f *Feature) float64 { return f.DifferenceLow }),
		measure("difference_high", func(f *Feature) float64 { return f.DifferenceHigh }),
		measure("p_permutation", func(f *Feature) float64 { return f.PPermutation }),
		measure("q_permutation", func(f *Feature) float64 { return f.QPermutation }),
		measure("p_missing", func(f *Feature) float64 { return f.PMissing }),
	}, slices.Values(r.Ranked))
}

func (f *Feature) note() string { return strings.Join(f.Notes, "; ") }

// Terminal is the top of the ranking, with what was done and what it means.
func (r *Ranking) Terminal() string {
	const mostRows = 15
	top := r.forReader()[:min(len(r.Ranked), mostRows)]
	text := table.Wrap(r.Describe(), "") + "\n" + r.grid(top).String()
	if len(r.Ranked) > len(top) {
		text += fmt.Sprintf("… and %s more; --out FILE writes them all.\n", table.Grouped(len(r.Ranked)-len(top)))
	}
	text += footnotes(top)
	method := r.method()
	if r.Helpers == nil && slices.ContainsFunc(r.Ranked, (*Feature).HasGaps) {
		method += " " + r.helperAdvice()
	}
	if r.Helpers != nil {
		method += " r is a feature's correlation with the helpers. p_naive, p_eq16 and p_eq27 use class-term " +
			"imputation without noise, as a table with the label in it usually gets."
	}
	return text + "\n" + table.Wrap(r.selection()+" "+r.comparison()+" "+r.untested(), "") + "\n" +
		table.Wrap(method, "")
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

func formatted(name, format string, value func(*Feature) float64) column {
	return column{Name: name, Value: func(f *Feature) string {
		return strings.Replace(fmt.Sprintf(format, value(f)), "NaN", table.NA, 1)
	}}
}

func (r *Ranking) grid(features []*Feature) table.Grid {
	columns := []column{
		{Name: "feature", Value: func(f *Feature) string {
			return shortenInMiddle(f.Name, 18) + strings.Repeat("*", min(len(f.Notes), 1))
		}},
		formatted("gaps", "%.0f%%", func(f *Feature) float64 { return 100 * f.GapShare() }),
		formatted("difference", "%.4g", func(f *Feature) float64 { return f.Difference }),
		formatted("p", "%.2g", func(f *Feature) float64 { return f.P }),
		formatted("q", "%.2g", func(f *Feature) float64 { return f.Q }),
	}
	if r.shuffling.done {
		columns = append(columns, formatted("q_perm", "%.2g", func(f *Feature) float64 { return f.QPermutation }))
	}
	if r.Helpers != nil {
		columns = append(columns, formatted("p_naive", "%.2g", func(f *Feature) float64 { return f.PNaive }),
			formatted("r", "%.2f", func(f *Feature) float64 { return f.Correlation }))
	}
	return table.NewGrid(columns, features)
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
