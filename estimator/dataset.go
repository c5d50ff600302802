package estimator

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/imputesim/internal/numeric/column"
)

// Table is rows of data, held as columns of one length.
type Table struct {
	S       []float64   // A gap is NaN.
	Helpers [][]float64 // A column for each. They have no gaps.
	// Zero is where the user's 0 lies on the scale of S. It is 0 for your own data. A simulation measures
	// S from class 1's mean, so an imputer that depends on the origin, as half the minimum does, needs it.
	// It is −Inf where S is a base 2 logarithm.
	Zero float64
}

// Dataset is the rows of two classes. In a simulation, their order within a class says nothing of the gaps,
// and they have the origin and unit of a [Sample]. One goroutine at a time may use a Dataset.
type Dataset struct {
	Table
	Size1 int // The first Size1 rows are class 1, and the rest class 2.
	// Completed is S with its gaps imputed. They are still NaN if the imputer failed.
	Completed []float64
	Sample    *Sample // The same dataset's moments.

	// The rest is scratch.
	helpers       [][]float64 // As an imputer is shown them.
	class         []float64   // As a helper.
	pattern       column.Pattern
	values, noise []float64
	model         Model // What a user's Fit sets.
}

// Split divides a column between class 1 and class 2.
func (d *Dataset) Split(values []float64) (one, two []float64) {
	return values[:d.Size1:d.Size1], values[d.Size1:]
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
	d.Sample.Internal().SetRows(d.S, d.Helpers, d.Size1)
	d.Sample.Internal().Fill(false, nil) // Nothing is imputed yet.
	return d, nil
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

// below draws a whole number from 0 to n − 1.
func below(n int, rand Rand) int { return min(int(rand.Float64()*float64(n)), n-1) }

// seedFrom draws a seed for a method that keeps a stream of its own, which is quicker than calls to a Rand.
func seedFrom(rand Rand) uint64 { return uint64(rand.Float64() * (1 << 53)) }
