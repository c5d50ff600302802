package estimator

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"example.com/imputesim/internal/method/fit"
)

// Table is rows of data, held as columns of one length.
type Table struct {
	S       []float64   // A gap is NaN.
	Helpers [][]float64 // A column for each. They have no gaps.
	// Zero is where the user's 0 lies on the scale of S. It is 0 for your own data. A simulation measures
	// S from class 1's mean, so an imputer that depends on the origin, as half the minimum does, needs it.
	Zero float64
}

// observed yields the place and value of each S that is not a gap.
func (t Table) observed() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for row, s := range t.S {
			if !math.IsNaN(s) && !yield(row, s) {
				return
			}
		}
	}
}

// fillGaps gives each gap the value that a function finds for its row.
func (t Table) fillGaps(value func(row int) float64) {
	for row, s := range t.S {
		if math.IsNaN(s) {
			t.S[row] = value(row)
		}
	}
}

// fillGapsUntilDone is fillGaps for a slow function. It reports false if the context ended first.
func (t Table) fillGapsUntilDone(ctx context.Context, value func(row int) float64) bool {
	for row, s := range t.S {
		if !math.IsNaN(s) {
			continue
		}
		if ctx.Err() != nil {
			return false
		}
		t.S[row] = value(row)
	}
	return true
}

// Dataset is the rows of two classes. In a simulation, their order within a class says nothing of the gaps,
// and they have the origin and unit of a [Sample]. One goroutine at a time may use a Dataset.
type Dataset struct {
	Table
	Size1 int // The first Size1 rows are class 1, and the rest class 2.
	// Completed is S with its gaps imputed. They are still NaN if the imputer failed.
	Completed []float64
	Sample    *Sample // The same dataset's moments.

	helpers [][]float64 // Scratch for the helpers as an imputer is shown them.
	class   []float64
}

// Split divides a column between class 1 and class 2.
func (d *Dataset) Split(column []float64) (one, two []float64) {
	return column[:d.Size1:d.Size1], column[d.Size1:]
}

// NewDataset copies the rows of two classes, which have the same helpers. [Method.Impute] then fills its gaps.
func NewDataset(one, two Table) (*Dataset, error) {
	if len(one.Helpers) != len(two.Helpers) {
		return nil, fmt.Errorf("class 1 has %d helpers but class 2 has %d", len(one.Helpers), len(two.Helpers))
	}
	if len(one.Helpers) == 0 {
		return nil, errors.New("a dataset needs a helper; a constant one will do for an imputer that uses none")
	}
	d := &Dataset{Table: Table{S: slices.Concat(one.S, two.S), Zero: one.Zero}, Size1: len(one.S), Sample: new(Sample)}
	for i := range one.Helpers {
		if err := errors.Join(checkRows(0, one.S, one.Helpers[i]), checkRows(1, two.S, two.Helpers[i])); err != nil {
			return nil, fmt.Errorf("helper %d: %w", i+1, err)
		}
		d.Helpers = append(d.Helpers, slices.Concat(one.Helpers[i], two.Helpers[i]))
	}
	d.Completed = slices.Clone(d.S)
	d.sumRows()
	return d, nil
}

// sumRows sets the sample's moments, with nothing imputed.
func (d *Dataset) sumRows() {
	data := d.Sample.data()
	if len(d.Helpers) > 1 {
		data.Wide = new(fit.Wide)
		data.Wide.Reset(len(d.Helpers))
	}
	var values []float64
	for row, s := range d.S {
		class := d.classOf(row)
		data.Classes[class].Add(d.Helpers[0][row], s)
		if data.Wide != nil {
			values = append(d.appendHelpers(values[:0], row), s)
			data.Wide.Add(class, values)
		}
	}
	data.Count()
	data.Fill(false, nil)
}

func (d *Dataset) classOf(row int) int {
	if row < d.Size1 {
		return 0
	}
	return 1
}

func (t Table) appendHelpers(values []float64, row int) []float64 {
	for _, helper := range t.Helpers {
		values = append(values, helper[row])
	}
	return values
}

// scratch lends working memory, so that a replicate allocates nothing.
type scratch[T any] struct{ pool sync.Pool }

func (s *scratch[T]) borrow() *T {
	if memory, ok := s.pool.Get().(*T); ok {
		return memory
	}
	return new(T)
}

func (s *scratch[T]) giveBack(memory *T) { s.pool.Put(memory) }

var columns scratch[[]float64]

// observedValues borrows a column from columns, and puts the observed S in it.
func (t Table) observedValues() *[]float64 {
	values := columns.borrow()
	*values = (*values)[:0]
	for _, s := range t.observed() {
		*values = append(*values, s)
	}
	return values
}

// below draws a whole number from 0 to n − 1.
func below(n int, rand Rand) int { return min(int(rand.Float64()*float64(n)), n-1) }

// seedFrom draws a seed for a method that makes so many draws that it keeps a stream of its own.
func seedFrom(rand Rand) uint64 { return uint64(rand.Float64() * (1 << 53)) }
