package pipeline

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// nearRows is a faster [neighbours] for the rows of a table that has no more rows than features, with the same results.
// In such a table the distances between all pairs of rows take no more memory than the table, so they are stored. Each
// pair is then measured once and not twice, and gaps are filled column by column, as the values lie in memory.
type nearRows struct {
	present presence
	block   gram.Block
	pairs   []rowPair // In the order of [pairOf].
	nearest [][]int32 // Each row's neighbours, from the nearest.

	others []int32
	sorter column.Sorter
	values []float64
}

// rowPair is the number of features that two rows both have, and the sum of their squared differences there.
type rowPair struct {
	shared  int
	squares float64
}

// pairOf numbers the pairs of a row and an earlier one.
func pairOf(row, earlier int) int { return row*(row-1)/2 + earlier }

// fill fills the job's completed table. Of equally near rows, the earlier in order comes first.
func (n *nearRows) fill(ctx context.Context, job *Job, order []int32, donors int) error {
	if err := n.measure(ctx, &job.packed, job.Observed.Columns); err != nil {
		return err
	}
	n.rank(order)
	n.values = column.Resize(n.values, len(order))
	for feature, values := range job.Observed.Columns {
		completed := job.Completed.Columns[feature]
		job.pattern.Find(values)
		for _, row := range job.pattern.Gaps {
			mean := n.meanOfFirst(donors, values, n.nearest[row])
			if math.IsNaN(mean) {
				mean = n.meanOfFirst(len(order), values, order)
			}
			completed[row] = mean
		}
	}
	return nil
}

// measure sets the pairs.
func (n *nearRows) measure(ctx context.Context, packed *gram.Vectors, columns [][]float64) error {
	rows := len(columns[0])
	n.pairs = column.Zeros(n.pairs, pairOf(rows, 0))
	for some := range slices.Chunk(columns, gram.ColumnsAtOnce) {
		packed.SetRows(some)
		n.present.setRows(some)
		for row := range rows {
			if row%gram.Width == 0 {
				if err := ctx.Err(); err != nil {
					return err
				}
				n.block.Distances(packed, row/gram.Width, packed, min(row+gram.Width, rows))
			}
			own, pairs := n.present.of(row), n.pairs[pairOf(row, 0):]
			for other, squares := range n.block.Row(row % gram.Width)[:row] {
				pairs[other].shared += own.shared(n.present.of(other))
				pairs[other].squares += squares
			}
		}
	}
	return nil
}

// rank sets nearest from the pairs. It sorts by −1/distance, so that it rounds as [neighbours.gather] does.
func (n *nearRows) rank(order []int32) {
	n.nearest = column.Resize(n.nearest, len(order))
	for row := range n.nearest {
		n.others, n.values = n.others[:0], n.values[:0]
		for _, other := range order {
			if int(other) == row {
				continue
			}
			pair := n.pairs[pairOf(max(row, int(other)), min(row, int(other)))]
			if key := -float64(pair.shared) / pair.squares; !math.IsNaN(key) { // It is 0/0 with nothing shared.
				n.others, n.values = append(n.others, other), append(n.values, key)
			}
		}
		n.sorter.Sort(n.values)
		n.nearest[row] = column.Gather(n.nearest[row], n.others, n.sorter.Order)
	}
}

// meanOfFirst walks rows in order, and returns the mean of the first count values that are not gaps, or of all of them
// if there are fewer. It is NaN if there is none.
func (n *nearRows) meanOfFirst(count int, values []float64, rows []int32) float64 {
	const spare = 4 // With these more rows there are usually enough, so the processor can guess where the loop ends.
	found, had, least := n.values, 0, count+spare
	for i, row := range rows {
		if i >= least && had >= count {
			break
		}
		x := values[row]
		found[had] = x
		had += column.OneIf(!math.IsNaN(x))
	}
	found, sum := found[:min(had, count)], 0.0
	for _, x := range found {
		sum += x
	}
	return sum / float64(len(found))
}
