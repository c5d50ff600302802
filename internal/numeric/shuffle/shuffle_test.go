package shuffle_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/shuffle"
)

// Class 1 is the first three rows. Each pair of observed values has a sum of its own.
var (
	s       = []float64{16, 8, math.NaN(), 4, 2, 1, math.NaN(), math.NaN()}
	helpers = [][]float64{{1, 2, 3, 4, 5, 6, 7, 9}, {3, 1, 4, 1, 5, 9, 2, 6}}
)

const size1 = 3

func TestEveryDealKeepsTheCountsAndIsEquallyLikely(t *testing.T) {
	const shuffles, pairs = 20_000, 10
	for p := range len(helpers) + 1 {
		deals := map[float64]float64{}
		var test shuffle.Test
		test.Start(s, helpers[:p], size1, 1, 1, func(sample *shuffle.Deal) float64 {
			one, two := sample.Classes[0], sample.Classes[1]
			if counts := [4]float64{one.Observed, one.Missing, two.Observed, two.Missing}; counts != [4]float64{2, 1, 3,
				2} {
				t.Fatalf("with %d helpers, the counts are %v", p, counts)
			}
			deals[math.Round(6*(one.MeanS-two.MeanS))]++
			return 0
		})
		testkit.Must(t, test.Run(t.Context(), shuffles))
		for _, count := range deals {
			testkit.Agrees(t, "a deal's share", count/shuffles, 1.0/pairs, math.Sqrt(0.1*0.9/shuffles))
		}
		if len(deals) != pairs || test.P() != 1.0/(shuffles+1) {
			t.Errorf("with %d helpers, there were %d different deals, and p is %v with no hit", p, len(deals), test.P())
		}
	}
}

func TestTiesAndUndefinedShufflesAreHitsAndTheFiftiethEndsIt(t *testing.T) {
	values, next := []float64{0.9, 1 - 1e-12, math.NaN(), 0}, 0
	var test shuffle.Test
	test.Start(s, nil, size1, 1, 1, func(*shuffle.Deal) float64 {
		next++
		return values[(next-1)%len(values)]
	})
	testkit.Must(t, test.Run(t.Context(), 8))
	testkit.Close(t, "p after 8 shuffles", test.P(), 5.0/9, 1e-12)
	testkit.Must(t, test.Run(t.Context(), 1000))
	testkit.Close(t, "p at the 50th hit", test.P(), 50.0/99, 1e-12)
}

func TestALongTestCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var test shuffle.Test
	test.Start(s, nil, size1, 1, 1, func(*shuffle.Deal) float64 { return 0 })
	if err := test.Run(ctx, math.MaxInt32); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStoppingAtTheNeededShufflesChangesNoPAboveTheFloor(t *testing.T) {
	const most = 3000
	pAfter := func(shuffles, hitEvery int) float64 {
		var test shuffle.Test
		test.Start(s, nil, size1, 1, 1, func(*shuffle.Deal) float64 {
			if (test.Shuffles+1)%hitEvery == 0 {
				return 1
			}
			return 0
		})
		testkit.Must(t, test.Run(t.Context(), shuffles))
		return test.P()
	}
	for _, floor := range []float64{0, 0.001, 0.02, 0.0499, 0.05, 0.05001, 0.3, 1} {
		for hitEvery := 1; hitEvery < 70; hitEvery++ {
			short, full := pAfter(shuffle.Needed(most, floor), hitEvery), pAfter(most, hitEvery)
			if max(short, floor) != max(full, floor) {
				t.Errorf("floor %v, a hit every %d: p is %v, and %v in full", floor, hitEvery, short, full)
			}
		}
	}
}
