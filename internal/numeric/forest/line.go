package forest

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// line is the forest of one predictor without ties. There a fully grown tree cuts midway between each two neighbours
// in its sample, whatever their values. So it gives a gap the value of the nearest row in the sample, and need not be
// grown. Rows are numbered in the order of the predictor.
type line struct {
	x, values []float64
	gapX      []float64
	gapRanks  []int32 // How many rows lie below each gap.
	totals    []float64

	sample      []leaf  // With a leaf that is never the nearer at each end.
	sampleRanks []int32 // How many rows of the sample lie below each row.
}

type leaf struct{ halfX, value float64 }

// reset takes a forest's rows, whose sorter holds the predictor.
func (l *line) reset(f *Forest) {
	sorted := f.sorter.Sorted
	l.x, l.values = sorted, column.Gather(l.values, f.values, f.sorted[0])
	l.gapX = column.Gather(l.gapX, f.predictors[0], f.pattern.Gaps)
	l.gapRanks = column.Resize(l.gapRanks, len(l.gapX))
	l.totals = column.Zeros(l.totals, len(l.gapX))
	for gap, x := range l.gapX {
		l.gapRanks[gap] = int32(f.sorter.CountBelow(x))
	}
	l.sample = column.Resize(l.sample, len(sorted)+2)
	l.sampleRanks = column.Resize(l.sampleRanks, len(sorted)+1)
}

// addTree adds the predictions of a tree whose bootstrap sample has row i counts[i] times.
func (l *line) addTree(counts []int32) {
	sample, ranks, values, size := l.sample, l.sampleRanks, l.values, 0
	for row, x := range l.x {
		ranks[row], sample[size+1] = int32(size), leaf{x / 2, values[row]}
		size += column.OneIf(counts[row] > 0)
	}
	ranks[len(l.x)] = int32(size)
	sample[0].halfX, sample[size+1].halfX = math.Inf(-1), math.Inf(1)

	totals, gapRanks := l.totals, l.gapRanks
	for gap, x := range l.gapX {
		around := sample[ranks[gapRanks[gap]]:][:2]
		totals[gap] += around[column.OneIf(x > around[0].halfX+around[1].halfX)].value
	}
}
