package pipeline

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// SampleKNN fills a gap with its feature's mean over the k nearest rows that have that feature, where k is donors. See
// [neighbours] for the distance. It is scikit-learn's KNNImputer, the usual choice in Python. Ties among rows are
// broken at random, since the rows are sorted by class and their order would give it away.
func SampleKNN(donors int) Imputer {
	fill := func(ctx context.Context, job *Job) error {
		n, columns := &job.neighbours, job.Completed.Columns
		n.order = column.Counting(n.order, job.Observed.Rows())
		for i := range n.order { // Fisher and Yates's shuffle.
			other := int(job.Rand.Float64() * float64(i+1))
			n.order[i], n.order[other] = n.order[other], n.order[i]
		}
		if len(n.order) <= len(columns) {
			return job.nearRows.fill(ctx, job, n.order, donors)
		}
		rows := n.transpose(columns)
		err := n.fill(ctx, &job.packed, donors)
		for feature, values := range columns {
			for i, row := range n.order {
				values[row] = rows[i*len(columns)+feature]
			}
		}
		return err
	}
	return Imputer{Name: "sample-knn", Settings: fmt.Sprint(donors), Fill: fill}
}

// FeatureKNN is [SampleKNN] on the transposed table: a gap gets its row's mean over the k nearest features that have a
// value in that row, where k is donors. That is the idea of Bioconductor's impute.knn (Troyanskaya and others, 2001).
// Ties go by name.
func FeatureKNN(donors int) Imputer {
	fill := func(ctx context.Context, job *Job) error {
		n := &job.neighbours
		n.order, n.vectors = job.byName(n.order), n.vectors[:0]
		for _, feature := range n.order {
			n.vectors = append(n.vectors, job.Completed.Columns[feature])
		}
		return n.fill(ctx, &job.packed, donors)
	}
	return Imputer{Name: "feature-knn", Settings: fmt.Sprint(donors), Fill: fill}
}

// neighbours fills the gaps of vectors from the nearest others, whether they are a table's rows or its features.
// Distance is the mean squared difference over the places that both have, and two that share none are not neighbours.
// A gap with no donor gets the mean of its place over all the vectors.
type neighbours struct {
	vectors [][]float64 // A tie goes to the earlier.
	order   []int32     // The row or feature that each is.
	rows    []float64   // Behind the vectors, where they are rows.

	present presence

	block gram.Block
	// These describe the vector at hand, place by place.
	open   places // The gaps that still lack donors.
	sums   []float64
	donors []int32
}

// transpose makes the vectors a table's rows, in the order that was set, and returns them end to end.
func (n *neighbours) transpose(columns [][]float64) []float64 {
	rows := column.Resize(n.rows, len(n.order)*len(columns))
	for feature, values := range columns {
		for i, row := range n.order {
			rows[i*len(columns)+feature] = values[row]
		}
	}
	n.rows, n.vectors = rows, slices.AppendSeq(n.vectors[:0], slices.Chunk(rows, len(columns)))
	return rows
}

// fill fills the vectors' gaps in place, each from up to donors neighbours. It records the gaps first, so a value that
// was filled in is never used to fill another.
func (n *neighbours) fill(ctx context.Context, packed *gram.Vectors, donors int) error {
	packed.SetColumns(n.vectors)
	n.describe()
	for vector, values := range n.vectors {
		if vector%gram.Width == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			n.block.Distances(packed, vector/gram.Width, packed, len(n.vectors))
		}
		own := n.present.of(vector)
		n.gather(own, vector%gram.Width, int32(donors))
		for word, has := range own {
			for gaps := n.gapsIn(word, has); gaps != 0; gaps &= gaps - 1 {
				place := word*wordBits + bits.TrailingZeros64(gaps)
				if found := n.donors[place]; found > 0 {
					values[place] = n.sums[place] / float64(found)
				} else {
					values[place] = n.mean(place)
				}
			}
		}
	}
	return nil
}

// describe records the vectors as they are before any is filled.
func (n *neighbours) describe() {
	length := len(n.vectors[0])
	n.present.reset(len(n.vectors), length)
	for vector, values := range n.vectors {
		n.present.set(vector, values)
	}
	n.open = column.Resize(n.open, n.present.words)
	n.sums, n.donors = column.Resize(n.sums, length), column.Resize(n.donors, length)
}

// mean is that of a place over the vectors that had it, or NaN if none did.
func (n *neighbours) mean(place int) float64 {
	var sum, count float64
	for vector, values := range n.vectors {
		if n.present.of(vector).has(place) {
			sum, count = sum+values[place], count+1
		}
	}
	return sum / count
}

// gapsIn returns the bits of a vector's gaps in one word of its [places]. has is that word. Bits past the end of the
// vector are cleared.
func (n *neighbours) gapsIn(word int, has uint64) uint64 {
	spare := max((word+1)*wordBits-len(n.sums), 0)
	return ^has & (math.MaxUint64 >> spare)
}

// gather sets sums and donors for each gap of a vector, whose squared differences from the others are a row of the
// block. It goes down one list of neighbours for all the gaps, and only as far as they need.
func (n *neighbours) gather(own places, row int, donors int32) {
	for word, has := range own {
		n.open[word] = n.gapsIn(word, has)
	}
	clear(n.sums)
	clear(n.donors)
	closeness := n.block.Row(row) // One over the distance. With no shared place it is 0/0, which never comes up.
	n.present.sharedOver(own, closeness)
	// Some gaps have only far donors, or too few. Dropping the vectors that can't help spares a walk past them all.
	for n.takeNearest(row, donors) {
		for other := range closeness {
			if n.open.shared(n.present.of(other)) == 0 {
				closeness[other] = math.NaN()
			}
		}
	}
}

// takeNearest takes the next few dozen neighbours as donors, and reports whether more are wanted and may be left.
func (n *neighbours) takeNearest(row int, donors int32) (goOn bool) {
	left := 64
	for other := range n.block.Descending(row) {
		if left--; !n.take(other, donors) || left == 0 {
			break
		}
	}
	return left == 0 && n.open.shared(n.open) > 0
}

// take makes a vector a donor to each open gap that it has a value for, and reports whether any is still open.
func (n *neighbours) take(donor int, most int32) (anyOpen bool) {
	values, left := n.vectors[donor], uint64(0)
	for word, has := range n.present.of(donor) {
		open := n.open[word]
		for gives := open & has; gives != 0; gives &= gives - 1 {
			bit := bits.TrailingZeros64(gives)
			place := word*wordBits + bit
			n.sums[place] += values[place]
			n.donors[place]++
			open &^= uint64(column.OneIf(n.donors[place] == most)) << bit
		}
		n.open[word], left = open, left|open
	}
	return left != 0
}
