package claims

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// Summary counts the claims by how they fare in the paper's own setting.
func Summary(claims []Checked) string {
	var clauses []string
	for _, standing := range Standings {
		var numbers []string
		for _, claim := range claims {
			if claim.Standing() == standing {
				numbers = append(numbers, strconv.Itoa(claim.Number))
			}
		}
		if len(numbers) > 0 {
			clauses = append(clauses, standing.of(numbers))
		}
	}
	return "Judged in the paper's own setting, " + strings.Join(clauses, "; ") + "."
}

// of words the standing of some claims, as in "claims 3 and 4 fail as stated".
func (s Standing) of(numbers []string) string {
	if len(numbers) == 1 {
		return "claim " + numbers[0] + " " + strings.Replace(string(s), "inconclusive", "is inconclusive", 1)
	}
	plural := strings.NewReplacer("holds", "hold", "fails", "fail", "inconclusive", "are inconclusive")
	return "claims " + table.List(numbers) + " " + plural.Replace(string(s))
}

// Brief prints each claim's outcome, and then their summary.
func Brief(claims []Checked) string {
	var text string
	for _, claim := range claims {
		text += table.Wrap(fmt.Sprintf("%d. %s: %s.", claim.Number, claim.Title, claim.Outcome()), "    ")
	}
	return text + "\n" + table.Wrap(Summary(claims), "")
}

// Grid has a row for each of the claim's measurements.
func (c Checked) Grid() table.Grid {
	grid := table.Grid{Header: []string{"setting", "the paper's", "measure", "claimed", "observed ± MCSE", "finding"}}
	for _, row := range c.Rows {
		own := "no"
		if row.OwnSetting {
			own = "yes"
		}
		grid.Rows = append(grid.Rows, []string{
			row.Setting, own, row.Measure, row.Claimed.String(), row.observed(), string(row.Finding),
		})
	}
	return grid
}

func (r Row) observed() string { return table.PlusMinus(r.Observed.Value, r.Observed.MCSE) }

// Terminal gives the claim with its outcome and all its measurements.
func (c Checked) Terminal() string {
	text := table.Wrap(fmt.Sprintf("Claim %d. %s", c.Number, c.Statement), "")
	text += table.Wrap("Finding: "+c.Outcome()+".", "") + "In the paper's own setting:\n"
	for i, row := range c.Rows {
		if !row.OwnSetting && c.Rows[i-1].OwnSetting {
			text += "Beyond it, which counts neither for nor against the paper:\n"
		}
		text += table.Wrap(fmt.Sprintf("- %s (%s): %s is %s; claimed %s.",
			row.Finding, row.Setting, row.Measure, row.observed(), row.Claimed), "  ")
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
		{Name: "own_setting", Value: func(l line) string { return strconv.FormatBool(l.OwnSetting) }},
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
