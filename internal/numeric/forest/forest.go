// Package forest predicts gaps by a random forest of regression trees (Breiman, 2001).
//
// Each tree is fully grown on a bootstrap sample, tries every predictor at every node, and splits at
// midpoints. No tree is stored: the gaps travel down as it grows, and a branch that no gap takes is
// never grown. The rows are sorted by each predictor once, and every split keeps those orders.
package forest

import (
	"context"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/rng"
)

var key = rng.NewKey(0, "", "forest")

// Forest holds the memory that growing needs, for use again.
type Forest struct {
	predictors [][]float64
	pattern    column.Pattern
	sorted     [][]int32 // The observed rows, by each predictor.
	counts     []int32   // Times in the tree's sample, in the order of the first predictor.
	// bags list the rows in the tree's sample, by each predictor in turn. A node is one range of every list.
	// A split copies its rows from one bag to the other.
	bags    [2][]int32
	keys    []float64
	hasTies []bool    // Of each predictor, among the observed rows.
	tops    []float64 // Each predictor's best score in a node, or more.
	tied    []split
	sorter  column.Sorter
	line    line

	// By row:
	values   []float64 // S, less its observed mean.
	terms    []term    // Of the tree's sample.
	totals   []float64 // Of the trees' predictions.
	goesLeft []uint8

	stream rng.Stream
}

// Fill replaces each NaN in s, which has at least one number, with the mean of the trees' predictions.
func (f *Forest) Fill(ctx context.Context, s []float64, predictors [][]float64, trees int, seed uint64) error {
	f.stream.Seek(key, int64(seed))
	mean, err := f.prepare(ctx, s, predictors)
	if err != nil {
		return err
	}
	onLine := len(predictors) == 1 && !f.hasTies[0]
	if onLine {
		f.line.reset(f)
	}
	for range trees {
		f.resample()
		if onLine {
			f.line.addTree(f.counts)
		} else {
			f.grow(ctx, f.root(), f.pattern.Gaps)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for gap, row := range f.pattern.Gaps {
		total := f.totals[row]
		if onLine {
			total = f.line.totals[gap]
		}
		s[row] = mean + total/float64(trees)
	}
	return nil
}

// prepare sorts the observed rows, and returns their mean.
func (f *Forest) prepare(ctx context.Context, s []float64, predictors [][]float64) (mean float64, err error) {
	f.predictors = predictors
	f.pattern.Find(s)
	observed := f.pattern.Observed
	f.values = column.Resize(f.values, len(s))
	f.terms = column.Resize(f.terms, len(s))
	f.totals = column.Zeros(f.totals, len(s))
	f.goesLeft = column.Resize(f.goesLeft, len(s))
	f.counts = column.Resize(f.counts, len(observed))
	for i := range f.bags {
		f.bags[i] = column.Resize(f.bags[i], len(predictors)*len(observed))
	}
	f.tops = column.Resize(f.tops, len(predictors))
	for i, row := range observed {
		mean += (s[row] - mean) / float64(i+1)
	}
	for _, row := range observed {
		f.values[row] = s[row] - mean
	}

	f.sorted = column.Resize(f.sorted, len(predictors))
	for i, x := range predictors {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		f.keys = column.Gather(f.keys, x, observed)
		f.sorter.Sort(f.keys)
		f.hasTies = append(f.hasTies[:i], f.sorter.HasTies())
		f.sorted[i] = column.Gather(f.sorted[i], observed, f.sorter.Order)
	}
	return mean, nil
}

// below draws a whole number from 0 to n − 1.
func (f *Forest) below(n int) int {
	drawn, _ := rng.TwoBelow(f.stream.Uint64(), n, 1)
	return drawn
}

// resample draws a tree's bootstrap sample.
func (f *Forest) resample() {
	counts := f.counts
	clear(counts)
	for range len(counts) / 2 {
		first, second := rng.TwoBelow(f.stream.Uint64(), len(counts), len(counts))
		counts[first]++
		counts[second]++
	}
	if len(counts)%2 == 1 {
		counts[f.below(len(counts))]++
	}
}

// root lists the rows of the sample by each predictor.
func (f *Forest) root() (root node) {
	terms := f.terms
	for place, row := range f.sorted[0] {
		terms[row] = term{Weight: float64(f.counts[place])}
	}
	for predictor, rows := range f.sorted {
		bag, size := f.bags[0][predictor*len(rows):], 0
		for _, row := range rows {
			bag[size] = row
			size += column.OneIf(terms[row].Weight > 0)
		}
		root.end = size
	}
	return root
}
