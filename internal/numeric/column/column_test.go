package column

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortIsAStableSortAndCountBelowASearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(values ...float64) func() float64 {
		return func() float64 { return values[random.IntN(len(values))] }
	}
	var sorter Sorter
	for name, draw := range map[string]func() float64{
		"normal":   random.NormFloat64,
		"skewed":   func() float64 { return math.Exp(5 * random.NormFloat64()) },
		"tied":     func() float64 { return math.Round(2 * random.NormFloat64()) },
		"constant": oneOf(3),
		"huge":     oneOf(-math.MaxFloat64, 0, 1, math.MaxFloat64, math.Inf(1)),
		"tiny":     oneOf(0, 5e-324, 1e-323),
	} {
		for n := range 200 {
			keys, want := make([]float64, n), make([]int32, n)
			for i := range keys {
				keys[i], want[i] = draw(), int32(i)
			}
			slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
			sorter.Sort(keys)
			if !slices.Equal(sorter.Order, want) || !slices.Equal(sorter.Sorted, Gather(nil, keys, want)) {
				t.Fatalf("%s: %v sorts as %v, at %v", name, keys, sorter.Sorted, sorter.Order)
			}
			x := draw() * 2
			if below, _ := slices.BinarySearch(sorter.Sorted, x); sorter.CountBelow(x) != below {
				t.Fatalf("%s: CountBelow(%v, %v) is not %d", name, sorter.Sorted, x, below)
			}
		}
	}
}

func TestPattern(t *testing.T) {
	var p Pattern
	nan := math.NaN()
	p.Find([]float64{nan, 1, 2, nan, nan, 0})
	if !slices.Equal(p.Observed, []int32{1, 2, 5}) || !slices.Equal(p.Gaps, []int32{0, 3, 4}) {
		t.Errorf("the pattern is %v", p)
	}
}

func TestMeanSD(t *testing.T) {
	if mean, sd := MeanSD([]float64{1e9 + 1, 1e9 + 5, 1e9 + 3}); mean != 1e9+3 || sd != 2 {
		t.Errorf("the mean is %v and the SD %v", mean, sd)
	}
	if _, sd := MeanSD([]float64{0.1, 0.1, 0.1}); sd != 0 {
		t.Errorf("a constant has the SD %v", sd)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := Median([]float64{1, 2, 9}), Median([]float64{1, 2, 5, 9}); odd != 2 || even != 3.5 {
		t.Errorf("the medians are %v and %v", odd, even)
	}
}

func TestResizeKeepsOldValuesAndZerosClearsThem(t *testing.T) {
	old := Counting(nil, 3)
	if got := Resize(old[:1], 100); !slices.Equal(got[:3], []int32{0, 1, 2}) {
		t.Errorf("resized, it starts with %v", got[:3])
	}
	if got := Zeros(old, 2); !slices.Equal(got, []int32{0, 0}) || &got[0] != &old[0] {
		t.Errorf("got %v, or new memory", got)
	}
}
