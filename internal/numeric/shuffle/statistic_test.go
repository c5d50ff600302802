package shuffle_test

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/shuffle"
)

func TestADealLeavesOutTheHelpersThatItCannotFit(t *testing.T) {
	s := []float64{3, math.NaN(), 1, 4, 1, 5, 9, 2, math.NaN(), 6, 5, math.NaN(), 3}
	useful := []float64{2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5, 9}
	rare := []float64{1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0} // Constant over class 2's observed rows.
	deal := func(helpers ...[]float64) *shuffle.Deal {
		d := new(shuffle.Deal)
		d.SetRows(s, helpers, 6)
		return d
	}
	if t2 := deal(rare, useful).TwoPhase(); !math.IsNaN(t2) {
		t.Errorf("with every helper, t² is %v", t2)
	}
	testkit.Close(t, "t² with one usable helper", deal(rare, useful).UsableTwoPhase(), deal(useful).TwoPhase(), 1e-12)
	// The classes' observed values have the means 2.8 and 5, and the variances 3.2 and 7.5.
	testkit.Close(t, "t² with none", deal(rare, rare).UsableTwoPhase(), 2.2*2.2/(10.7/5), 1e-12)
}
