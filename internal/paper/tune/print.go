package tune

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/study/summary"
)

// Terminal is what the command prints. csvPath is where the whole table is.
func (t *Tuning) Terminal(csvPath string) string {
	const mostRows = 40
	text := table.Wrap(t.title(), "") + "\n"
	for _, rule := range t.Rules() {
		text += table.Wrap(rule, "  ")
	}
	text += "\n" + table.Wrap(t.conditions(), "")
	text += "\nEq. 27 is " + equation + ".\n" + table.Wrap(terms, "") + "\n"
	text += table.Wrap(t.ImputerText()+" "+t.design(), "")
	text += "\n" + t.narrowGrid(t.Rows[:min(len(t.Rows), mostRows)]).String()
	if len(t.Rows) > mostRows {
		text += table.Wrap(fmt.Sprintf("… and %s more in %s", table.Grouped(len(t.Rows)-mostRows), csvPath), "")
	}
	for _, note := range t.Notes() {
		text += "\n" + table.Wrap(note, "")
	}
	return text
}

func (t *Tuning) title() string { return t.Name + ": the α that calibrates eq. 27" }

func (t *Tuning) setting() string {
	return t.ImputerText() + " " + t.DataBrief() + " " + t.design()
}

func (t *Tuning) design() string {
	text := fmt.Sprintf("Each cell is tuned on %s and validated on as many fresh ones, with seed %d",
		table.Plural(t.Replicates, "replicate"), t.Seed)
	if len(t.Levels) == 1 {
		text += fmt.Sprintf(", at level %v", t.Levels[0])
	}
	return text + "."
}

func (r *Row) withInterval() string {
	if !r.isTuned() {
		return table.NA
	}
	return fmt.Sprintf("%s (%s, %s)", table.Brief(r.Alpha), table.Brief(r.Low), table.Brief(r.High))
}

var (
	tunedColumn = column{
		Name: "α (95% interval)", Value: (*Row).withInterval, Number: func(r *Row) float64 { return r.Alpha },
	}
	overTotalColumn = table.RoundedColumn("α/N", twoPlaces, (*Row).OverTotal)
	formulaColumn   = table.BriefColumn("formula", (*Row).AlphaAuto)
)

// readersColumns are the columns that say which the rows are, some more, and one for any notes on them.
func (t *Tuning) readersColumns(rows []*Row, which []column, more ...column) []column {
	if len(t.Levels) > 1 {
		which = append(slices.Clip(which), levelColumn)
	}
	tags := column{Name: "note", Value: t.tags}
	if slices.ContainsFunc(rows, func(r *Row) bool { return t.tags(r) != "" }) {
		more = append(more, tags)
	}
	return slices.Concat(which, more)
}

func (t *Tuning) tags(r *Row) string {
	var tags []string
	for _, remark := range t.remarks(r) {
		if remark.tag != notNeeded {
			tags = append(tags, remark.tag)
		}
	}
	return strings.Join(tags, "; ")
}

// narrowGrid fits a terminal. It gives up the tuned α's own rate before it gives up the swept keys.
func (t *Tuning) narrowGrid(rows []*Row) table.Grid {
	autoRate := table.BriefColumn("its rate", Auto.value)
	all := []column{tunedColumn, overTotalColumn, table.BriefColumn("rate", Tuned.value), formulaColumn, autoRate}
	for _, columns := range [][]column{all, {tunedColumn, overTotalColumn, formulaColumn, autoRate}} {
		grid := table.NewGrid(t.readersColumns(rows, summary.CellColumns(t.Scenario, cellOf), columns...), rows)
		if grid.Fits() {
			return grid
		}
	}
	return table.NewGrid(t.readersColumns(rows, summary.NumberColumn(cellOf), all...), rows)
}
