package scenario

import (
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/source/population"
)

// Repeats reports whether a series' rows in a table's cell only repeat those of another cell, since its test ignores
// the imputer. The cell that doesn't repeat is the one with no imputer, or else the first.
func (s *Scenario) Repeats(cell *Cell, series Series) bool {
	return cell.repeatsTests && series.Method.Table != nil && series.Method.Table.IgnoresImputer
}

// markRepeats finds the cells in which a test that ignores the imputer does what it does in another cell.
func (r *reader) markRepeats() {
	if !r.OfTables() {
		return
	}
	// sameTables is equal for cells whose methods are given the same tables, and the same values of the user's keys.
	type sameTables struct {
		table       population.Table
		minObserved float64
		parameters  string
	}
	type sameTests struct {
		sameTables
		imputations, donors, permutations int
	}
	seenTables, seenTests := map[sameTables]bool{}, map[sameTests]bool{}
	for _, withImputer := range []bool{false, true} {
		for i := range r.Cells {
			cell := &r.Cells[i]
			data := sameTables{cell.Table, cell.MinObserved, cell.Settings.Parameters}
			key := sameTests{data, cell.Settings.Imputations, 0, cell.Settings.Permutations}
			if r.statisticTakes(method.Donors) {
				key.donors = cell.Settings.Donors
			}
			if (cell.Imputation.Name != pipeline.None.Name) == withImputer {
				cell.repeatsTables, cell.repeatsTests = seenTables[data], seenTests[key]
				seenTables[data], seenTests[key] = true, true
			}
		}
	}
}
