package scan

// waitingRow waits to be taken into the features.
type waitingRow struct {
	class, line int
	fields      []string
	variables   []float64 // The helpers', as they were for this row.
	values      []float64 // By feature, once it is taken in.
}

// batch lets rows wait, so that a feature takes in several while its sums are in the processor's cache.
// A wide table's sums are far larger than that cache.
type batch struct {
	rows    []waitingRow
	waiting int
}

func newBatch(columns, features int) batch {
	const mostRows, mostFields = 8, 1 << 19
	rows := make([]waitingRow, min(max(mostFields/columns, 1), mostRows))
	for i := range rows {
		rows[i].values = make([]float64, features)
	}
	return batch{rows: rows}
}

// add copies a row, and reports whether the batch is then full.
func (b *batch) add(class, line int, record []string, variables []float64) (full bool) {
	next := &b.rows[b.waiting]
	next.class, next.line = class, line
	next.fields = append(next.fields[:0], record...)
	next.variables = append(next.variables[:0], variables...)
	b.waiting++
	return b.waiting == len(b.rows)
}

// take empties the batch. Its rows last until the next is added.
func (b *batch) take() []waitingRow {
	rows := b.rows[:b.waiting]
	b.waiting = 0
	return rows
}
