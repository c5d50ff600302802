package claims

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// Findings has the claim's finding in each setting. A claim in two halves needs both.
func (c Checked) Findings() (findings []Finding) {
	size := 1
	if c.halves {
		size = 2
	}
	for rows := range slices.Chunk(c.Rows, size) {
		finding := Holds
		for _, row := range rows {
			if row.Finding != Holds && finding != Fails {
				finding = row.Finding
			}
		}
		findings = append(findings, finding)
	}
	return findings
}

// Outcome sums up a claim's findings, as in "holds" or "holds in 4, fails in 2".
func (c Checked) Outcome() string {
	counts := map[Finding]int{}
	for _, finding := range c.Findings() {
		counts[finding]++
	}
	var parts []string
	for _, finding := range []Finding{Holds, Fails, Inconclusive} {
		if counts[finding] > 0 && len(counts) == 1 {
			return string(finding)
		} else if counts[finding] > 0 {
			parts = append(parts, fmt.Sprintf("%s in %d", finding, counts[finding]))
		}
	}
	return strings.Join(parts, ", ")
}

// Overview has a row for each claim.
func Overview(claims []Checked) table.Grid {
	grid := table.Grid{Header: []string{"#", "claim", "finding, by setting"}}
	for _, claim := range claims {
		grid.Rows = append(grid.Rows, []string{strconv.Itoa(claim.Number), claim.Title, claim.Outcome()})
	}
	return grid
}

// Grid has a row for each of the claim's measurements.
func (c Checked) Grid() table.Grid {
	grid := table.Grid{Header: []string{"setting", "measure", "claimed", "observed ± MCSE", "finding"}}
	for _, row := range c.Rows {
		grid.Rows = append(grid.Rows, []string{
			row.Setting, row.Measure, row.Claimed.String(), table.PlusMinus(row.Observed.Value, row.Observed.MCSE), string(row.Finding),
		})
	}
	return grid
}

// Terminal gives the claim with all its measurements.
func (c Checked) Terminal() string {
	text := table.Wrap(fmt.Sprintf("Claim %d. %s", c.Number, c.Statement), "")
	for _, row := range c.Grid().Rows {
		text += table.Wrap(fmt.Sprintf("- %s (%s): %s is %s; claimed %s.", row[4], row[0], row[1], row[3], row[2]), "  ")
	}
	return text
}

// CSV returns the writer of claims.csv.
func CSV(claims []Checked) func(io.Writer) error {
	type line struct {
		Claim
		Row
	}
	columns := []table.Column[line]{
		{Name: "claim", Value: func(l line) string { return strconv.Itoa(l.Number) }},
		{Name: "statement", Value: func(l line) string { return l.Statement }},
		{Name: "setting", Value: func(l line) string { return l.Setting }},
		{Name: "measure", Value: func(l line) string { return l.Measure }},
		{Name: "claimed", Value: func(l line) string { return l.Claimed.String() }},
		table.MeasureColumn("observed", func(l line) float64 { return l.Observed.Value }),
		table.MeasureColumn("mcse", func(l line) float64 { return l.Observed.MCSE }),
		{Name: "finding", Value: func(l line) string { return string(l.Finding) }},
	}
	return func(w io.Writer) error {
		var lines []line
		for _, claim := range claims {
			for _, row := range claim.Rows {
				lines = append(lines, line{claim.Claim, row})
			}
		}
		return table.Write(w, columns, slices.Values(lines))
	}
}
