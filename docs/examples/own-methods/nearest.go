package main

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/estimator"
)

// fillFromNearest gives each gap the value of the observed row whose helpers are nearest its own.
func fillFromNearest(_ context.Context, table estimator.Table, _ estimator.Rand) bool {
	given := slices.Clone(table.S) // So that a filled gap is no donor.
	for gap := range given {
		if !math.IsNaN(given[gap]) {
			continue
		}
		nearest := math.Inf(1)
		for donor, s := range given {
			if d := distance(table, gap, donor); !math.IsNaN(s) && d < nearest {
				nearest, table.S[gap] = d, s
			}
		}
	}
	return true
}

func distance(table estimator.Table, a, b int) (squared float64) {
	for _, helper := range table.Helpers {
		squared += (helper[a] - helper[b]) * (helper[a] - helper[b])
	}
	return squared
}
