package main

import (
	"context"
	"math"
	"slices"
	"sort"

	"example.com/imputesim/estimator"
)

// rankSum is Wilcoxon's test on the completed rows, by the normal approximation with ties allowed for.
func rankSum(_ context.Context, d *estimator.Dataset, _ estimator.Rand) estimator.Outcome {
	sorted := slices.Sorted(slices.Values(d.Completed))
	n, n1 := float64(len(sorted)), float64(d.Size1)
	var inClass1, squares float64
	for row, s := range d.Completed {
		below := sort.SearchFloat64s(sorted, s)
		upTo := sort.SearchFloat64s(sorted, math.Nextafter(s, math.Inf(1)))
		centredRank := (float64(below+upTo) - n) / 2
		squares += centredRank * centredRank
		if row < d.Size1 {
			inClass1 += centredRank
		}
	}
	z := inClass1 / math.Sqrt(squares*n1*(n-n1)/(n*(n-1)))
	return estimator.OnlyP(math.Erfc(math.Abs(z) / math.Sqrt2))
}
