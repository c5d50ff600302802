package engine

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/measure"
)

// External stands for the imputer of another program, and for its test of a table.
const External = "external"

// Versus names the reference from which each statistic's paired difference is taken.
type Versus struct {
	// Statistic and Imputation are as the user gave them. An empty one means each statistic's own.
	Statistic, Imputation string
	Names                 []string // Of the scenario's statistics, by index.
	// Cell maps a cell's index to that of its reference cell, which has the same datasets but the reference's imputer.
	Cell func(cell int) int
}

// withReferences is some cells followed by any others that their references are in. A worker computes those
// for itself, so a difference doesn't depend on which cells its shard or its group happens to hold.
func (v *Versus) withReferences(cells []int) []int {
	if v == nil {
		return cells
	}
	all := slices.Clone(cells)
	for _, cell := range cells {
		if !slices.Contains(all, v.Cell(cell)) {
			all = append(all, v.Cell(cell))
		}
	}
	return all
}

// entry is one statistic of a result, by its index in [measure.Cell.At].
type entry struct {
	*Scored
	index int
}

// pair calls subtract for each statistic in results that has a reference, with the tally to add the difference to. all
// is results followed by those of their reference cells. On a nil Versus it does nothing.
func (v *Versus) pair(results, all []Scored, subtract func(tally *measure.Statistic, own, reference entry)) {
	if v == nil {
		return
	}
	for i := range results {
		result := &results[i]
		cell := &all[slices.IndexFunc(all, func(s Scored) bool { return s.Cell == v.Cell(result.Cell) })]
		for index := range result.Tally.Len() {
			own := entry{result, index}
			if reference, found := v.reference(own, cell); found {
				subtract(result.Tally.At(index), own, reference)
			}
		}
	}
}

// reference finds the statistic to subtract from own. cell is the result of own's reference cell. The reference is one
// of the scenario's statistics in cell, or else one that the other program reported, which is in own's result.
func (v *Versus) reference(own entry, cell *Scored) (reference entry, found bool) {
	wanted, outside := v.Statistic, own.index >= len(v.Names)
	if outside {
		wanted = cmp.Or(wanted, own.Tally.Outside[own.index-len(v.Names)].Name)
	} else {
		wanted = cmp.Or(wanted, v.Names[own.index])
	}
	// A program that is a whole pipeline has only one test, which then stands for all.
	isWanted := func(o measure.Outside) bool {
		return o.Name == wanted || o.Name == External && v.Statistic == "" && v.Imputation == External
	}
	ours, theirs := slices.Index(v.Names, wanted), slices.IndexFunc(own.Tally.Outside, isWanted)
	switch {
	case v.Imputation == External, outside && v.Imputation == "" && theirs >= 0: // The program is the reference.
	case !outside && v.Statistic == "": // By index, since a name is shared by each of its α's.
		return entry{cell, own.index}, true
	case ours >= 0, v.Statistic == "": // The program's statistic may have no counterpart after the reference's imputer.
		return entry{cell, ours}, ours >= 0
	}
	return entry{own.Scored, len(v.Names) + theirs}, theirs >= 0
}
