package fit

import (
	"math"
	"slices"
	"testing"
)

var (
	gap = math.NaN()
	// The first six rows are class 1.
	someS       = []float64{3, gap, 1, 4, 1, 5, 9, 2, gap, 6, 5, gap, 3}
	someHelpers = [][]float64{{2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5, 9}, {1, 6, 1, 8, 0, 3, 3, 9, 8, 8, 7, 4, 9}}
)

func TestAClassKeepsItsDigitsBesideALargeMean(t *testing.T) {
	const origin = 1e12
	var c Class
	c.Set([]float64{origin + 1, origin + 5, origin + 3, origin + 9}, []float64{origin + 2, gap, origin + 6, gap})
	want := Class{
		Observed: 2, Missing: 2, MeanS: origin + 4, MeanH: origin + 2, SS: 8, SH: 4, HH: 2,
		MissingMeanH: origin + 7, MissingHH: 8,
	}
	if c != want {
		t.Errorf("got %+v, want %+v", c, want)
	}
	if c.Set(nil, []float64{0.1, 0.1, gap, 0.1}); c != (Class{Observed: 3, Missing: 1, MeanS: 0.1}) {
		t.Errorf("a constant gives %+v", c)
	}
}

func TestImputingACopyLeavesTheOriginalsSlopes(t *testing.T) {
	var original, other Data
	original.SetRows(someS, someHelpers, 6)
	original.Impute(&Imputer{Method: Pooled}, nil)
	before := slices.Clone(original.Wide.Slopes[0])
	other.CopyFrom(&original, new(Wide))
	other.Impute(&Imputer{Method: ByClass}, nil)
	if !slices.Equal(original.Wide.Slopes[0], before) || slices.Equal(other.Wide.Slopes[0], before) {
		t.Errorf("the slopes were %v, and are %v and %v in the copy", before, original.Wide.Slopes, other.Wide.Slopes)
	}
}
