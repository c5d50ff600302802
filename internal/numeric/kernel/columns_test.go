package kernel

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestSums(t *testing.T) {
	for length := range 40 {
		x, y := draws(Uniform(), 1, length), draws(Uniform(), 2, length)
		floats.AddConst(2, x) // Positive terms, so that no total cancels.
		floats.AddConst(3, y)
		xx := floats.Dot(x, x)
		want := []float64{floats.Sum(x), xx, floats.Sum(x), floats.Sum(y), xx, floats.Dot(x, y), floats.Dot(y, y)}
		for i, got := range sums(x, y) {
			near(t, fmt.Sprintf("sum %d of %d rows", i, length), got, want[i], 1e-14)
		}
	}
}

func TestSplitKeepsEveryRowInOrder(t *testing.T) {
	for length := range 80 {
		z, e, thresholds := draws(Normal(), 1, length), draws(Normal(), 2, length), draws(Logistic(), 3, length)
		var observedZ, observedE, missingZ []float64
		for i := range z {
			if 0.5+2*z[i]-e[i] > thresholds[i] {
				missingZ = append(missingZ, z[i])
			} else {
				observedZ, observedE = append(observedZ, z[i]), append(observedE, e[i])
			}
		}
		got := splitRows(Score{Intercept: 0.5, OnZ: 2, OnE: -1}, z, e, thresholds, make([]float64, length))
		if want := slices.Concat(observedZ, observedE, missingZ); !sameBits(got, want) {
			t.Fatalf("%d rows split as %v, want %v", length, got, want)
		}
	}
}
