// Package forest predicts gaps by a random forest of regression trees (Breiman, 2001).
//
// Each tree is fully grown on a bootstrap sample, tries every predictor at every node, and splits at
// midpoints. No tree is stored: the gaps travel down as it grows, and a branch that no gap takes is
// never grown. The rows are sorted by each predictor once, and every split keeps those orders.
package forest

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/rng"
)

var key = rng.NewKey(0, "", "forest")

// Forest holds the memory that growing needs, for use again.
type Forest struct {
	predictors [][]float64
	sorted     [][]int32 // The observed rows, by each predictor.
	bag        [][]int32 // Those in the tree's sample. A node is one range of every list.
	gaps       []int32
	spill      []int32

	// By row:
	values   []float64 // S, less its observed mean.
	weights  []float64 // Times in the tree's sample.
	totals   []float64 // Of the trees' predictions.
	goesLeft []uint8

	stream rng.Stream
}

// Fill replaces each NaN in s, which has at least one number, with the mean prediction of so many trees.
func (f *Forest) Fill(ctx context.Context, s []float64, predictors [][]float64, trees int, seed uint64) error {
	f.stream.Seek(key, int64(seed))
	mean, err := f.prepare(ctx, s, predictors)
	for tree := 0; tree < trees && err == nil; tree++ {
		f.resample()
		f.grow(ctx, 0, len(f.bag[0]), f.gaps)
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	for _, row := range f.gaps {
		s[row] = mean + f.totals[row]/float64(trees)
	}
	return nil
}

// prepare sorts the observed rows, and returns their mean.
func (f *Forest) prepare(ctx context.Context, s []float64, predictors [][]float64) (mean float64, err error) {
	f.predictors = predictors
	f.values, f.weights = fit.Resize(f.values, len(s)), fit.Resize(f.weights, len(s))
	f.totals, f.goesLeft = fit.Resize(f.totals, len(s)), fit.Resize(f.goesLeft, len(s))
	clear(f.totals)

	observed := f.spill[:0]
	f.gaps = f.gaps[:0]
	for row, value := range s {
		if math.IsNaN(value) {
			f.gaps = append(f.gaps, int32(row))
			continue
		}
		observed = append(observed, int32(row))
		mean += (value - mean) / float64(len(observed))
	}
	for _, row := range observed {
		f.values[row] = s[row] - mean
	}
	f.spill = observed

	f.sorted, f.bag = fit.Resize(f.sorted, len(predictors)), fit.Resize(f.bag, len(predictors))
	for i, x := range predictors {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		f.sorted[i] = append(f.sorted[i][:0], observed...)
		slices.SortFunc(f.sorted[i], func(a, b int32) int { return cmp.Compare(x[a], x[b]) })
	}
	return mean, nil
}

// below draws a whole number from 0 to n − 1.
func (f *Forest) below(n int) int {
	drawn, _ := bits.Mul64(f.stream.Uint64(), uint64(n))
	return int(drawn)
}

// resample draws a tree's bootstrap sample.
func (f *Forest) resample() {
	observed := f.sorted[0]
	clear(f.weights)
	for range observed {
		f.weights[observed[f.below(len(observed))]]++
	}
	for i, rows := range f.sorted {
		bag, size := fit.Resize(f.bag[i], len(rows)), 0
		for _, row := range rows {
			bag[size] = row
			size += int(oneIf(f.weights[row] > 0))
		}
		f.bag[i] = bag[:size]
	}
}

// oneIf spares a loop a branch that no CPU could predict.
func oneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}
