package scan

// batch lets rows wait, once they are read as numbers, until each feature can take in many at once.
type batch struct {
	samples
	rows    [][]float64 // By feature. The first count() are waiting.
	feature []float64   // Scratch.
}

func newBatch(features int) batch {
	const mostRows, mostValues = 64, 1 << 20 // 8 MB.
	rows := make([][]float64, min(max(mostValues/max(features, 1), 1), mostRows))
	for i := range rows {
		rows[i] = make([]float64, features)
	}
	return batch{rows: rows, feature: make([]float64, len(rows))}
}

// addRow returns the place for a new row's values.
func (b *batch) addRow(class int, variables []float64) []float64 {
	b.add(class, variables)
	return b.rows[b.count()-1]
}

func (b *batch) isFull() bool { return b.count() == len(b.rows) }

// valuesOf is a feature's value in each waiting row. It lasts until the next call.
func (b *batch) valuesOf(feature int) []float64 {
	values := b.feature[:b.count()]
	for i := range values {
		values[i] = b.rows[i][feature]
	}
	return values
}
