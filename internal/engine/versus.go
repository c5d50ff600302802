package engine

import (
	"cmp"
	"iter"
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
	// Cell gives the cell that has the same datasets, and the reference's imputer.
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

// entry is one statistic of a result: one of its own, or one of another program's.
type entry struct {
	of      *Scored
	outside bool
	index   int
}

func (e entry) tally() *measure.Statistic {
	if e.outside {
		return &e.of.Tally.Outside[e.index].Statistic
	}
	return &e.of.Tally.Statistics[e.index]
}

// pairs yields each statistic of some results that has a reference, with that reference, which is among all.
func (v *Versus) pairs(results, all []Scored) iter.Seq2[entry, entry] {
	return func(yield func(own, reference entry) bool) {
		for i := range results {
			result := &results[i]
			var entries []entry
			for index := range result.Tally.Statistics {
				entries = append(entries, entry{result, false, index})
			}
			for index := range result.Tally.Outside {
				entries = append(entries, entry{result, true, index})
			}
			cell := &all[slices.IndexFunc(all, func(s Scored) bool { return s.Cell == v.Cell(result.Cell) })]
			for _, own := range entries {
				if reference := v.reference(own, cell); reference.index >= 0 && !yield(own, reference) {
					return
				}
			}
		}
	}
}

// reference finds own's reference, given the result of its reference cell. The index is −1 if there is none.
func (v *Versus) reference(own entry, cell *Scored) entry {
	wanted := v.Statistic
	if own.outside {
		wanted = cmp.Or(wanted, own.of.Tally.Outside[own.index].Name)
	} else {
		wanted = cmp.Or(wanted, v.Names[own.index])
	}
	// A program that is a whole pipeline has only one test, which then stands for all.
	isWanted := func(o measure.Outside) bool {
		return o.Name == wanted || o.Name == External && v.Statistic == "" && v.Imputation == External
	}
	theirs := entry{own.of, true, slices.IndexFunc(own.of.Tally.Outside, isWanted)}
	switch {
	case v.Imputation == External, own.outside && v.Imputation == "" && theirs.index >= 0:
		return theirs
	case !own.outside && v.Statistic == "": // By index, since a name is shared by each of its α's.
		return entry{cell, false, own.index}
	}
	if index := slices.Index(v.Names, wanted); index >= 0 {
		return entry{cell, false, index}
	}
	if v.Statistic == "" { // The program's statistic has no counterpart after the reference's imputer.
		theirs.index = -1
	}
	return theirs
}
