package shuffle_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/shuffle"
)

// exactP enumerates the deals, with the data's t² taken from the true classes.
func exactP(t *testing.T, s []float64, helpers [][]float64, size1 int, statistic shuffle.Statistic) float64 {
	var data shuffle.Deal
	data.SetRows(s, helpers, size1)
	var test shuffle.Test
	test.Start(s, helpers, size1, statistic(&data), 1, statistic)
	testkit.Must(t, test.Enumerate(t.Context()))
	if float64(test.Shuffles) != test.Deals() || !test.Done() {
		t.Fatalf("%d deals were tried, of %v", test.Shuffles, test.Deals())
	}
	return test.P()
}

func TestNoShiftOrScaleBreaksATie(t *testing.T) {
	levels := []float64{1, 2, 3, 3, 2, 1, 3, 3, 4, 2, 4, 3, 4, 3}
	for _, origin := range []float64{0, 0.1, 500.25, -7e4, 3.3e7} {
		for _, unit := range []float64{1, 0.1, 1e-4, -1.0 / 3, 1e7} {
			s := slices.Clone(levels)
			for i := range s {
				s[i] = origin + unit*s[i]
			}
			// The classes are equal in size, so t² rises with the difference of their sums, which is a whole number.
			testkit.Close(t, fmt.Sprint("p at ", origin, " in units of ", unit),
				exactP(t, s, nil, 7, (*shuffle.Deal).Welch), 186.0/3432, 1e-12)
		}
	}
}

// byBruteForce is the share of hits among all the sets of rows that have class 1's counts.
func byBruteForce(s []float64, helpers [][]float64, size1 int, statistic shuffle.Statistic) float64 {
	of := func(class1 uint) (tSquared float64, counts [2]float64) {
		columns := make([][]float64, len(helpers)+1)
		for _, inClass1 := range []uint{1, 0} {
			for row := range s {
				for j, values := range append(slices.Clip(helpers), s) {
					if class1>>row&1 == inClass1 {
						columns[j] = append(columns[j], values[row])
					}
				}
			}
		}
		var d shuffle.Deal
		d.SetRows(columns[len(helpers)], columns[:len(helpers)], size1)
		return statistic(&d), [2]float64{d.Classes[0].Observed, d.Classes[0].Missing}
	}
	data, want := of(1<<size1 - 1)
	var hits, deals float64
	for class1 := range uint(1 << len(s)) {
		if bits.OnesCount(class1) != size1 {
			continue
		}
		if tSquared, counts := of(class1); counts == want {
			hits, deals = hits+float64(column.OneIf(!(tSquared < data*(1-1e-9)))), deals+1
		}
	}
	return hits / deals
}

func TestEveryWayOfSummingGivesTheExactP(t *testing.T) {
	gap := math.NaN()
	s := []float64{3.1, gap, 1.4, gap, 4.2, 1.5, 5.9, 2.6, 9.3, 2.8, gap, 6.4, 5.5, 3.7}
	x := []float64{2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5, 9, 0}
	a := []float64{0, 2, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 2, 0}
	b := []float64{1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 1}
	rare := []float64{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}
	for name, helpers := range map[string][][]float64{
		"one helper": {x}, "several": {x, a}, "three levels": {a, b}, "a rare level": {a, rare, b},
	} {
		for _, statistic := range []shuffle.Statistic{(*shuffle.Deal).TwoPhase, (*shuffle.Deal).UsableTwoPhase} {
			want := byBruteForce(s, helpers, 8, statistic)
			testkit.Close(t, "p with "+name, exactP(t, s, helpers, 8, statistic), want, 1e-12)
		}
	}
}
