package fit

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Selection cuts a dataset's helpers down to those that can be fitted in each class. A real table needs it, where a
// rare level of a categorical helper is absent from one class's observed rows. It reuses its memory.
type Selection struct {
	Kept []int // The helpers that the last call to Of kept.
	wide Wide

	solvers [2]Solver
}

// Of gives the moments without each helper that, over either class's observed rows, is constant or follows from the
// helpers before it. They last until the next call.
func (s *Selection) Of(all *Wide) *Wide {
	s.Kept = s.Kept[:0]
	size := triangle(all.Helpers())
	for class := range s.solvers {
		s.solvers[class].matrix = column.Resize(s.solvers[class].matrix, size)
	}
	for helper := range all.Helpers() {
		if s.extend(0, all, helper) && s.extend(1, all, helper) {
			s.Kept = append(s.Kept, helper)
		}
	}
	s.wide.Reset(len(s.Kept))
	withS := append(s.Kept, all.Helpers()) //nolint:gocritic // Kept keeps its length.
	for class := range 2 {
		s.wide.Observed[class].pick(&all.Observed[class], withS)
		s.wide.Missing[class].pick(&all.Missing[class], s.Kept)
	}
	return &s.wide
}

// extend writes a helper as the next row of a class's Cholesky factor, and reports whether it adds anything.
func (s *Selection) extend(class int, all *Wide, helper int) bool {
	solver, sums, last := &s.solvers[class], &all.Observed[class], len(s.Kept)
	row := solver.row(last)
	for i, kept := range s.Kept {
		row[i] = sums.Product(helper, kept)
	}
	squares := sums.Product(helper, helper)
	left := squares - solver.forward(row[:last])
	row[last] = math.Sqrt(left)
	return left > collinear*squares
}

func (s *Sums) pick(from *Sums, columns []int) {
	s.Count = from.Count
	for i, column := range columns {
		s.Means[i] = from.Means[column]
		for j, other := range columns[:i+1] {
			s.SetProduct(i, j, from.Product(column, other))
		}
	}
}
