package forest

import (
	"context"

	"example.com/imputesim/internal/method/column"
)

const (
	// largeNode is the rows from which a node's work is worth a look at the context.
	largeNode = 4096
	// tieMargin is how near two splits' scores are when they differ only by rounding.
	tieMargin = 1e-12
)

// split sends the rows whose predictor is at most threshold to the left.
type split struct {
	predictor int
	threshold float64
	left      int // Rows that go there. It is 0 for no split.
}

// grow predicts the gaps that reach the node of the bag's rows from start up to end.
func (f *Forest) grow(ctx context.Context, start, end int, gaps []int32) {
	if len(gaps) == 0 || end-start >= largeNode && ctx.Err() != nil {
		return
	}
	rows := f.bag[0][start:end]
	weight, sum, pure := 0.0, 0.0, true
	for _, row := range rows {
		weight += f.weights[row]
		sum += f.weights[row] * f.values[row]
		pure = pure && f.values[row] == f.values[rows[0]]
	}
	var best split
	if !pure {
		best = f.bestSplit(start, end, weight, sum)
	}
	if best.left == 0 {
		for _, gap := range gaps {
			f.totals[gap] += sum / weight
		}
		return
	}
	f.divideRows(start, end, best)
	leftGaps := divideGaps(gaps, f.predictors[best.predictor], best.threshold)
	f.grow(ctx, start, start+best.left, gaps[:leftGaps])
	f.grow(ctx, start+best.left, end, gaps[leftGaps:])
}

// bestSplit finds the split that most lowers the sum of squares. Among equals it picks at random,
// since in a small node many predictors do equally well.
func (f *Forest) bestSplit(start, end int, weight, sum float64) (best split) {
	mean := sum / weight
	var low, high float64 // The scores that tie with the best.
	ties := 0
	for predictor, x := range f.predictors {
		rows := f.bag[predictor][start:end]
		var leftWeight, leftExcess float64
		for i, row := range rows[:len(rows)-1] {
			leftWeight += f.weights[row]
			leftExcess += f.weights[row] * (f.values[row] - mean)
			// The fall in the sum of squares is in proportion to squared/balance.
			squared, balance := leftExcess*leftExcess, leftWeight*(weight-leftWeight)
			if squared < low*balance || x[row] == x[rows[i+1]] {
				continue
			}
			score := squared / balance
			if score > high {
				low, high, ties = score*(1-tieMargin), score*(1+tieMargin), 0
			}
			ties++
			if ties == 1 || f.below(ties) == 0 {
				best = split{predictor, x[row]/2 + x[rows[i+1]]/2, i + 1}
			}
		}
	}
	return best
}

// divideRows moves the rows that go left to the front of the node in every list, keeping their order.
func (f *Forest) divideRows(start, end int, by split) {
	for i, row := range f.bag[by.predictor][start:end] {
		f.goesLeft[row] = uint8(column.OneIf(i < by.left))
	}
	for predictor := range f.bag {
		if predictor == by.predictor {
			continue
		}
		rows, left := f.bag[predictor][start:end], 0
		for i, row := range rows {
			rows[left], f.spill[i-left] = row, row
			left += int(f.goesLeft[row])
		}
		copy(rows[left:], f.spill)
	}
}

// divideGaps moves the gaps that go left to the front, and counts them.
func divideGaps(gaps []int32, x []float64, threshold float64) (left int) {
	for i, gap := range gaps {
		gaps[i], gaps[left] = gaps[left], gap
		left += column.OneIf(x[gap] <= threshold)
	}
	return left
}
