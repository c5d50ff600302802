package pipeline

import (
	"context"
	"math"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// nearRows gives the results of [neighbours] for the rows of a table that has no more rows than features. There
// every pair of rows takes less memory than the table. So each pair is measured once and not twice, and the gaps are
// filled a feature at a time, from values that lie together.
type nearRows struct {
	present presence
	block   gram.Block
	keys    []float64 // For each pair of rows, −1/distance: the least is the nearest.
	nearest [][]int32 // Each row's neighbours, from the nearest.

	others []int32
	sorter column.Sorter
	values []float64
}

// fill fills the job's completed table. Of equally near rows, the earlier in order comes first.
func (n *nearRows) fill(ctx context.Context, job *Job, order []int32, donors int) error {
	if err := n.measure(ctx, &job.packed, job.Observed.Columns); err != nil {
		return err
	}
	n.rank(order)
	n.values = resize(n.values, len(order))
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

// measure sets the keys. That of two rows which share no feature is 0/0.
func (n *nearRows) measure(ctx context.Context, packed *gram.Vectors, columns [][]float64) error {
	rows := len(columns[0])
	packed.SetRows(columns)
	n.present.setRows(columns)
	n.keys = resize(n.keys, rows*rows)
	for row := range rows {
		if row%gram.Width == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			n.block.Distances(packed, row/gram.Width, packed, min(row+gram.Width, rows))
		}
		for other, squares := range n.block.Row(row % gram.Width)[:row+1] {
			key := -float64(n.present.of(row).shared(n.present.of(other))) / squares
			n.keys[row*rows+other], n.keys[other*rows+row] = key, key
		}
	}
	return nil
}

// rank sets nearest from the keys.
func (n *nearRows) rank(order []int32) {
	n.nearest = resize(n.nearest, len(order))
	for row := range n.nearest {
		n.others, n.values = n.others[:0], n.values[:0]
		for _, other := range order {
			if key := n.keys[row*len(order)+int(other)]; int(other) != row && !math.IsNaN(key) {
				n.others, n.values = append(n.others, other), append(n.values, key)
			}
		}
		n.sorter.Sort(n.values)
		n.nearest[row] = column.Gather(n.nearest[row], n.others, n.sorter.Order)
	}
}

// meanOfFirst is the mean of a feature over the first count of some rows that have it, or NaN if none does.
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
