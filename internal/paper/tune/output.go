package tune

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Observed is the cell's expected n_o.
func (r *Row) Observed() float64 {
	return r.Cell.Population.ExpectedObserved(0) + r.Cell.Population.ExpectedObserved(1)
}

// OverTotal is α/N.
func (r *Row) OverTotal() float64 { return r.Alpha / float64(r.Cell.Population.Size()) }

// remark is something to know about a row, as a tag for a table and as a sentence.
type remark struct{ tag, text string }

func (r *Row) remarks(t *Tuning) (remarks []remark) {
	if r.biased {
		remarks = append(remarks, remark{"bias", "the fault is a bias, which no α cures: an α that fits here fails at any other n or shift"})
	}
	switch {
	case r.defined < 2:
		return []remark{{"undefined", "fewer than 2 replicates were defined"}}
	case r.noEffect:
		return append(remarks, remark{"no effect", "α has no effect, as nothing is missing or the helper is perfect"})
	case r.unreachable:
		return append(remarks, remark{"no α", "no α reaches the level, as α has no effect on the many datasets with nothing missing"})
	case r.lost:
		remarks = append(remarks, remark{"unusable", "no correction is needed, and this α is unusable: it is so negative that some variances are not positive"})
	case r.High < -r.Observed():
		remarks = append(remarks, remark{"not needed", "no correction is needed: the interval lies under α = −n_o, so even the naive test rejects less than the level"})
	case r.needed > 0:
		remarks = append(remarks, remark{"too few", fmt.Sprintf("too few replicates: this level needs at least %d", r.needed)})
	case r.Low <= -r.Observed():
		remarks = append(remarks, remark{"not needed", "no correction is needed: the interval reaches α = −n_o, where eq. 27 is the naive test"})
	}
	if r.defined < t.Replicates {
		remarks = append(remarks, remark{"some NA", "some replicates were undefined, and α is tuned on the rest"})
	}
	if theory.UnreliableRatio(&r.Cell.Population, r.Cell.Imputation.Fit, t.Replicates) {
		remarks = append(remarks, remark{"few rows", "alpha_variance is unreliable, as a slope may be fitted on very few rows"})
	}
	return remarks
}

func (t *Tuning) remarkColumn(name string, part func(remark) string) table.Column[*Row] {
	return table.Column[*Row]{Name: name, Value: func(r *Row) string {
		var parts []string
		for _, remark := range r.remarks(t) {
			parts = append(parts, part(remark))
		}
		return strings.Join(parts, "; ")
	}}
}

func cellOf(r *Row) *scenario.Cell { return r.Cell }

var levelColumn = table.MeasureColumn("level", func(r *Row) float64 { return r.Level })

// WriteCSV writes tune.csv.
func (t *Tuning) WriteCSV(w io.Writer) error {
	measure := table.MeasureColumn[*Row]
	keys := summary.KeyColumns(cellOf, func(r *Row, key *scenario.Key) scenario.Value { return key.Resolved(r.Cell) })
	released := summary.Since(1, levelColumn,
		measure("alpha", func(r *Row) float64 { return r.Alpha }),
		measure("alpha_low", func(r *Row) float64 { return r.Low }),
		measure("alpha_high", func(r *Row) float64 { return r.High }),
		measure("alpha_variance", func(r *Row) float64 { return r.AlphaVariance }),
		measure("alpha_theory", func(r *Row) float64 { return r.AlphaTheory }),
		measure("rejection_rate", func(r *Row) float64 { return r.Validated.Value }),
		measure("rejection_mcse", func(r *Row) float64 { return r.Validated.MCSE }),
		t.remarkColumn("note", func(r remark) string { return r.text }),
		measure("common_alpha", func(r *Row) float64 { return t.Common[r.levelIndex] }),
		measure("common_rejection_rate", func(r *Row) float64 { return r.AtCommon.Value }),
	)
	return table.Write(w, summary.InReleaseOrder(keys, released, summary.Since(2,
		measure("alpha_auto", func(r *Row) float64 { return r.AlphaAuto }),
		measure("auto_rejection_rate", func(r *Row) float64 { return r.AtAuto.Value }),
		measure("alpha_over_total", (*Row).OverTotal),
		measure("auto_rejection_mcse", func(r *Row) float64 { return r.AtAuto.MCSE }),
		table.Column[*Row]{Name: "auto_verdict", Value: func(r *Row) string { return string(r.AutoVerdict) }},
	)), slices.Values(t.Rows))
}

// Grid tabulates at most so many rows. A wide grid has every column; a narrow one fits a terminal.
func (t *Tuning) Grid(most int, wide bool) table.Grid {
	brief := func(name string, value func(*Row) float64) table.Column[*Row] {
		return table.Column[*Row]{Name: name, Value: func(r *Row) string { return table.Brief(value(r)) }}
	}
	var columns []table.Column[*Row]
	if len(t.Levels) > 1 {
		columns = append(columns, levelColumn)
	}
	columns = append(columns, table.Column[*Row]{Name: "α (95% interval)", Value: func(r *Row) string {
		if math.IsNaN(r.Alpha) {
			return table.NA
		}
		return fmt.Sprintf("%s (%s, %s)", table.Brief(r.Alpha), table.Brief(r.Low), table.Brief(r.High))
	}}, brief("theory", func(r *Row) float64 { return r.AlphaTheory }))
	rate := brief("rate", func(r *Row) float64 { return r.Validated.Value })
	if wide {
		columns = append(columns, brief("variance-matching α", func(r *Row) float64 { return r.AlphaVariance }),
			brief("rate at the single α", func(r *Row) float64 { return r.AtCommon.Value }))
		rate = table.Column[*Row]{Name: "fresh rate ± MCSE", Value: func(r *Row) string { return table.PlusMinus(r.Validated.Value, r.Validated.MCSE) }}
	}
	columns = append(columns, rate, t.remarkColumn("note", func(r remark) string { return r.tag }))
	rows := t.Rows[:min(len(t.Rows), most)]
	if grid := table.NewGrid(append(summary.CellColumns(t.Scenario, cellOf), columns...), rows); len(t.Axes) > 0 && (wide || grid.Fits()) {
		return grid
	}
	return table.NewGrid(append(summary.NumberColumn(cellOf), columns...), rows)
}

// Findings says in plain words what the tuning found, a paragraph each.
func (t *Tuning) Findings() (paragraphs []string) {
	counts := map[remark]int{}
	var order []remark
	for _, row := range t.Rows {
		for _, remark := range row.remarks(t) {
			if counts[remark]++; counts[remark] == 1 && len(order) < 12 {
				order = append(order, remark)
			}
		}
	}
	for _, remark := range order {
		paragraphs = append(paragraphs, fmt.Sprintf("In %s (%q), %s.", table.Plural(counts[remark], "row"), remark.tag, remark.text))
	}
	const mostLevels = 5
	for level, common := range t.Common[:min(len(t.Common), mostLevels)] {
		if !math.IsNaN(common) {
			paragraphs = append(paragraphs, t.commonFinding(level))
		}
	}
	if !t.Sets("imputation") {
		paragraphs = append(paragraphs, "imputation was left at its default, pooled, which is blind to the class. "+
			"An imputer that sees the class (class-term, by-class, class-mean) needs a very different α, near N = n_1 + n_2.")
	}
	return paragraphs
}

func (t *Tuning) commonFinding(level int) string {
	var lowest *Row
	uncovered, caveat := 0, ""
	for cell := range t.Cells {
		row := t.Row(cell, level)
		if lowest == nil || math.IsNaN(lowest.AtCommon.Value) || row.AtCommon.Value < lowest.AtCommon.Value {
			lowest = row
		}
		if row.biased {
			caveat = " Where there is a bias it only masks it, in exactly these settings."
		}
		_, most := measure.BradleyBand(row.Level)
		if row.needed > 0 || math.IsInf(row.High, 1) || (row.noEffect || row.unreachable) && row.Validated.Low > most {
			uncovered++
		}
	}
	cells := "every cell"
	if uncovered > 0 {
		cells = "every cell but " + table.Grouped(uncovered) + " (where α can't be tuned)"
	}
	return fmt.Sprintf("The single α that keeps %s at or under level %v is %s, the highest end of any interval. "+
		"What it costs: on fresh datasets the rate falls as low as %s, in %s.%s",
		cells, t.Levels[level], table.Measure(math.Ceil(t.Common[level]*10)/10), table.Brief(lowest.AtCommon.Value), t.CellName(lowest.Cell.Number-1), caveat)
}

// Setting states the tuning's design.
func (t *Tuning) Setting() string {
	text := fmt.Sprintf("%s %s Tuned on %s a cell, and validated on as many fresh ones; seed %d",
		t.ImputerText(), t.PopulationText(), table.Plural(t.Replicates, "replicate"), t.Seed)
	if len(t.Levels) == 1 {
		text += fmt.Sprintf(", level %v", t.Levels[0])
	}
	return text + "."
}

// Terminal is what the command prints. csvPath is where the whole table is.
func (t *Tuning) Terminal(csvPath string) string {
	const mostRows = 40
	text := table.Wrap(t.Name+": the α that calibrates eq. 27. "+t.Setting(), "") + "\n" + t.Grid(mostRows, false).String()
	if len(t.Rows) > mostRows {
		text += table.Wrap(fmt.Sprintf("… and %s more in %s", table.Grouped(len(t.Rows)-mostRows), csvPath), "")
	}
	for _, paragraph := range t.Findings() {
		text += "\n" + table.Wrap(paragraph, "")
	}
	return text
}
