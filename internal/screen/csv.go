package screen

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
)

type featureColumn = table.Column[*Feature]

// WriteCSV writes the ranking, with the columns of --keep last.
func (r *Ranking) WriteCSV(w io.Writer) error {
	columns := r.ownColumns()
	for i, name := range r.keptNames() {
		columns = append(columns, featureColumn{
			Name: table.Text(name), Value: func(f *Feature) string { return table.Text(f.Kept[i]) },
		})
	}
	return table.Write(w, columns, slices.Values(r.Ranked))
}

// keptNames head the columns of --keep. One that a column of the ranking already has is marked as the user's.
func (r *Ranking) keptNames() []string {
	names := slices.Clone(r.Kept)
	for i, name := range names {
		if slices.ContainsFunc(r.ownColumns(), func(c featureColumn) bool { return c.Name == name }) {
			names[i] += " (kept)"
		}
	}
	return names
}

func (r *Ranking) ownColumns() []featureColumn {
	measure := table.MeasureColumn[*Feature]
	whole := func(name string, value func(*Feature) int) featureColumn {
		return featureColumn{Name: name, Value: func(f *Feature) string { return table.Count(int64(value(f))) }}
	}
	return []featureColumn{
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
	}
}

func (f *Feature) note() string { return strings.Join(f.Notes, "; ") }
