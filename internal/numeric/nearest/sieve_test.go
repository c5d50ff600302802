package nearest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/imputesim/internal/numeric/kernel"
)

func TestTheSieveAnswersAsAnIndexDoesOrNotAtAll(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var sieve Sieve // Reused, so that what one shape leaves behind meets the next.
	for name, c := range map[string]struct {
		draw      func() float64
		leastSure float64 // As a share of the points.
	}{
		"normal":     {random.NormFloat64, 0.98},
		"tied":       {func() float64 { return float64(random.IntN(20)) }, 0.1},
		"near ties":  {func() float64 { return float64(random.IntN(20)) + 1e-7*random.NormFloat64() }, 0.1},
		"far from 0": {func() float64 { return 1e6 + random.NormFloat64() }, 0},
		"huge":       {func() float64 { return 1e19 * random.NormFloat64() }, 0},
		"tiny":       {func() float64 { return 1e-22 * random.NormFloat64() }, 0},
	} {
		var asked, sure float64
		for range 200 {
			k, points := 1+random.IntN(kernel.Listed-1), 1+random.IntN(kernel.Points)
			donors, coordinates := k+1+random.IntN(150), make([][]float64, 2+random.IntN(11))
			var rows []int32
			var values []float64
			for row := range donors + points {
				rows, values = append(rows, int32(row)), append(values, random.NormFloat64())
				for i := range coordinates {
					coordinates[i] = append(coordinates[i], c.draw())
				}
			}
			var index Index
			index.Reset(values, coordinates, rows[:donors], 1)
			if !sieve.Reset(coordinates, rows[:donors], k) {
				t.Fatalf("%s: it refused %d of %d donors", name, k, donors)
			}
			means := slices.Repeat([]float64{math.NaN()}, len(rows))
			if all := sieve.Means(means, values, rows[donors:]); all == slices.ContainsFunc(means[donors:], math.IsNaN) {
				t.Fatalf("%s: it reports %v of %v", name, all, means[donors:])
			}
			for _, row := range rows[donors:] {
				if asked++; math.IsNaN(means[row]) {
					continue
				}
				if sure++; means[row] != meanAround(&index, coordinates, row, k) {
					t.Fatalf("%s: the mean is %v, want %v", name, means[row], meanAround(&index, coordinates, row, k))
				}
			}
		}
		if sure < c.leastSure*asked {
			t.Errorf("%s: it is sure of only %v points in %v", name, sure, asked)
		}
	}
}

func meanAround(index *Index, coordinates [][]float64, row int32, k int) float64 {
	var point []float64
	for _, coordinate := range coordinates {
		point = append(point, coordinate[row])
	}
	sum := 0.0
	for _, value := range index.Nearest(k, point) {
		sum += value
	}
	return sum / float64(k)
}

func TestASkippedSearchLeavesLaterTiesAsTheyWere(t *testing.T) {
	tied := [][]float64{make([]float64, 50), make([]float64, 50)}
	searched, skipped, point := indexOf(tied), indexOf(tied), []float64{1, 1}
	searched.Nearest(5, point)
	skipped.Skip()
	if got, want := skipped.Nearest(5, point), searched.Nearest(5, point); !slices.Equal(got, want) {
		t.Errorf("the donors are %v, want %v", got, want)
	}
}
