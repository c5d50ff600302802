package forest

import (
	"context"
	"math"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
)

const (
	// largeNode is the rows from which a node's work is worth a look at the context.
	largeNode = 4096
	// tieMargin is how near two splits' scores are when they differ only by rounding.
	tieMargin = 1e-12
)

// term is what a row adds to a node. Its Weight is its times in the tree's sample,
// and its Excess is Weight·(its value − the node's mean).
type term = kernel.Term

// split sends the first rows of a node, in the order of a predictor, to the left.
type split struct{ predictor, left int }

// node is the rows from start up to end of each list in a bag.
type node struct{ bag, start, end int }

// rows are a node's, in the order of a predictor.
func (f *Forest) rows(n node, predictor int) []int32 {
	list := predictor * len(f.counts)
	return f.bags[n.bag][list+n.start : list+n.end]
}

// grow predicts the gaps that reach a node, of which there is at least one.
func (f *Forest) grow(ctx context.Context, n node, gaps []int32) {
	if n.end-n.start >= largeNode && ctx.Err() != nil {
		return
	}
	rows, terms, values := f.rows(n, 0), f.terms, f.values
	weight, sum, pure := 0.0, 0.0, true
	for _, row := range rows {
		weight += terms[row].Weight
		sum += terms[row].Weight * values[row]
		pure = pure && values[row] == values[rows[0]]
	}
	mean := sum / weight
	f.tied = f.tied[:0]
	if !pure {
		for _, row := range rows {
			terms[row].Excess = terms[row].Weight * (values[row] - mean)
		}
		f.findBestSplits(n, weight)
	}
	if len(f.tied) == 0 {
		f.predict(gaps, mean)
		return
	}

	best := f.tied[f.below(len(f.tied))]
	x, ordered := f.predictors[best.predictor], f.rows(n, best.predictor)
	leftGaps := divideGaps(gaps, x, x[ordered[best.left-1]]/2+x[ordered[best.left]]/2)
	left, right := node{1 - n.bag, n.start, n.start + best.left}, node{1 - n.bag, n.start + best.left, n.end}
	growLeft, growRight := best.left > 1 && leftGaps > 0, best.left < len(rows)-1 && leftGaps < len(gaps)
	first, last := f.values[ordered[0]], f.values[ordered[len(rows)-1]]
	if growLeft || growRight {
		f.divideRows(n, best)
	}
	if growLeft {
		f.grow(ctx, left, gaps[:leftGaps])
	} else {
		f.predict(gaps[:leftGaps], first)
	}
	if growRight {
		f.grow(ctx, right, gaps[leftGaps:])
	} else {
		f.predict(gaps[leftGaps:], last)
	}
}

func (f *Forest) predict(gaps []int32, value float64) {
	for _, gap := range gaps {
		f.totals[gap] += value
	}
}

// findBestSplits lists in f.tied the splits that most lower the sum of squares. With W the node's weight, and w and E
// the weight and the excess on the left, that sum falls by W·E²/(w·(W − w)), and a split's score is that over W.
// In a small node many predictors do equally well, and taking the first would favour it.
func (f *Forest) findBestSplits(n node, weight float64) {
	low, high := f.boundScores(n, weight), 0.0 // The scores that tie with the best.
	terms, tied := f.terms, f.tied
	for predictor, x := range f.predictors {
		if f.tops[predictor] < low {
			continue
		}
		rows := f.rows(n, predictor)
		var left term
		for next := 0; ; {
			next, left = scan(rows, terms, next, left, weight, low)
			if next == len(rows) {
				break
			}
			if x[rows[next-1]] == x[rows[next]] {
				continue
			}
			score := left.Excess * left.Excess / (left.Weight * (weight - left.Weight))
			if score > high {
				low, high, tied = score*(1-tieMargin), score*(1+tieMargin), tied[:0]
			}
			tied = append(tied, split{predictor, next})
		}
	}
	f.tied = tied
}

// boundScores sets f.tops, four predictors at a time, and returns a score that the best split surely reaches.
// Then few predictors need a scan. A top may belong to a split between equal values, which is not allowed.
func (f *Forest) boundScores(n node, weight float64) (reached float64) {
	last := len(f.tops) - kernel.GroupSize
	if last < 0 || n.end-n.start == 2 { // With two rows, all predictors tie.
		for i := range f.tops {
			f.tops[i] = math.Inf(1)
		}
		return 0
	}
	for next := 0; next < len(f.tops); next += kernel.GroupSize {
		first := min(next, last)
		lists := f.bags[n.bag][first*len(f.counts)+n.start:]
		kernel.TopScores(f.tops[first:], lists, len(f.counts), n.end-n.start, f.terms, weight)
	}
	for predictor, top := range f.tops {
		if top > reached && !f.hasTies[predictor] {
			reached = top
		}
	}
	return reached * (1 - 2*tieMargin)
}

// scan moves rows from next on to the left side, until the split after one scores at least low.
// It returns how many are then on the left, or len(rows) if no split does.
func scan(rows []int32, terms []term, next int, left term, weight, low float64) (int, term) {
	for next < len(rows)-1 {
		t := &terms[rows[next]]
		left.Weight += t.Weight
		left.Excess += t.Excess
		next++
		if left.Excess*left.Excess >= low*left.Weight*(weight-left.Weight) {
			return next, left
		}
	}
	return len(rows), left
}

// divideRows copies a node's rows to the other bag, those that go left first, keeping their order in every list.
func (f *Forest) divideRows(n node, by split) {
	goesLeft := f.goesLeft
	for i, row := range f.rows(n, by.predictor) {
		goesLeft[row] = uint8(column.OneIf(i < by.left))
	}
	from, to, size := f.bags[n.bag], f.bags[1-n.bag], n.end-n.start
	for start := n.start; start < len(from); start += len(f.counts) {
		divide(to[start:], from[start:start+size], goesLeft, by.left)
	}
}

// divide copies the rows that go left to the front, and the others to the places from right on.
// It is kept apart so that its loop stays in registers.
//
//go:noinline
func divide(to, rows []int32, goesLeft []uint8, right int) {
	left := 0
	for _, row := range rows {
		isLeft, place := int(goesLeft[row]), right
		if isLeft != 0 {
			place = left
		}
		to[place] = row
		left, right = left+isLeft, right+1-isLeft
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
