package tune

import (
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

type column = table.Column[*Row]

var (
	number      = table.MeasureColumn[*Row]
	levelColumn = number("level", func(r *Row) float64 { return r.Level })
)

func cellOf(r *Row) *scenario.Cell { return r.Cell }

func keyValue(r *Row, key *scenario.Key) scenario.Value { return key.Resolved(r.Cell) }

// WriteCSV writes tune.csv.
func (t *Tuning) WriteCSV(w io.Writer) error {
	note := func(r *Row) string {
		var texts []string
		for _, remark := range t.remarks(r) {
			texts = append(texts, remark.text)
		}
		return strings.Join(texts, "; ")
	}
	return table.Write(w, summary.InReleaseOrder(
		summary.ColumnsOfKeys(t.Keys(), cellOf, keyValue),
		summary.Since(1,
			levelColumn,
			number("alpha", func(r *Row) float64 { return r.Alpha }),
			number("alpha_low", func(r *Row) float64 { return r.Low }),
			number("alpha_high", func(r *Row) float64 { return r.High }),
			number("alpha_variance", func(r *Row) float64 { return r.AlphaVariance }),
			number("alpha_theory", (*Row).AlphaTheory),
			number("rejection_rate", Tuned.value),
			number("rejection_mcse", Tuned.mcse),
			column{Name: "note", Value: note},
			number("common_alpha", func(r *Row) float64 { return t.Common[r.levelIndex] }),
			number("common_rejection_rate", Common.value),
		),
		summary.Since(2,
			number("alpha_auto", (*Row).AlphaAuto),
			number("auto_rejection_rate", Auto.value),
			number("alpha_over_total", (*Row).OverTotal),
			number("auto_rejection_mcse", Auto.mcse),
			column{Name: "auto_verdict", Value: func(r *Row) string { return string(Auto.Verdict(r)) }},
			number("total_rejection_rate", Total.value),
			number("naive_rejection_rate", Naive.value),
		),
	), slices.Values(t.Rows))
}
