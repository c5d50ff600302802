package figures

import (
	"fmt"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/plots"
)

// OfClaim draws each of a claim's measurements against the range in which the claim holds.
func OfClaim(claim claims.Checked) Figure {
	chart := plots.Lollipop{XLabel: claim.Axis, Marks: plots.Marks{Band: "Where the claim holds"}, Panels: make([]plots.LollipopPanel, 1)}
	for _, row := range claim.Rows {
		low, high := row.Observed.Interval(measure.DecisiveZ)
		chart.Rows = append(chart.Rows, fmt.Sprintf("%s; %s: %s", row.Subject, row.Setting, row.Finding))
		style := plots.Style(10) // Grey.
		if statistic := method.Standard.Statistic(row.Subject); statistic != nil {
			style = plots.Style(statistic.Style)
		}
		chart.Panels[0].Stems = append(chart.Panels[0].Stems, plots.Stem{
			Value: row.Observed.Value, Low: low, High: high, Style: style,
			Target: plots.Target{Reference: row.Claimed.Neutral, Low: row.Claimed.Low, High: row.Claimed.High},
		})
	}
	return Figure{Name: fmt.Sprintf("claim-%02d", claim.Number), Figure: plots.Figure{
		Title:   fmt.Sprintf("Claim %d: %s", claim.Number, claim.Title),
		Caption: claim.Design + " Brackets span 4.5 Monte Carlo SEs on each side.",
		Chart:   chart,
	}}
}
