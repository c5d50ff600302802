package claims

import (
	"fmt"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/plots"
)

const (
	ownStyle   plots.Style = 1
	otherStyle plots.Style = 3
)

// Figure draws each of the claim's measurements against the range in which the claim holds.
func (c Checked) Figure() figures.Figure {
	chart := plots.Lollipop{XLabel: c.Axis, Marks: plots.Marks{Band: "Where the claim holds"}}
	var stems []plots.Stem
	for _, row := range c.Rows {
		stem := plots.Stem{
			Value: row.Observed.Value, Style: ownStyle,
			Target: plots.Target{Reference: row.Claimed.Neutral, Low: row.Claimed.Low, High: row.Claimed.High},
		}
		stem.Low, stem.High = row.Observed.Interval(measure.DecisiveZ)
		if !row.OwnSetting {
			stem.Style, stem.Hollow, chart.Marks.Hollow = otherStyle, true, "Not the paper's setting"
		}
		stems = append(stems, stem)
		chart.Rows = append(chart.Rows, fmt.Sprintf("%s; %s: %s", row.Subject, row.Setting, row.Finding))
	}
	chart.Panels = []plots.LollipopPanel{{Stems: stems}}
	return figures.Figure{
		Name: fmt.Sprintf("claim-%02d", c.Number),
		Alt: fmt.Sprintf("The measurements of claim %d, each against the range that is claimed: %s.",
			c.Number, c.Outcome()),
		Figure: plots.Figure{
			Title:   fmt.Sprintf("Claim %d: %s", c.Number, c.Title),
			Caption: c.Design + " Brackets span 4.5 Monte Carlo SEs on each side.",
			Chart:   chart,
		},
	}
}
