package forest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// plainTree gives every value that a textbook tree could predict for a gap, as its ties fall.
// The sample lists a row as often as it was drawn.
func plainTree(s []float64, predictors [][]float64, sample []int, gap int) (predictions []float64) {
	spread := func(rows []int) (mean, squares float64) {
		var values []float64
		for _, row := range rows {
			values = append(values, s[row])
		}
		mean, variance := stat.PopMeanVariance(values, nil)
		return mean, variance * float64(len(rows))
	}
	mean, best := spread(sample)
	var sides [][]int
	for _, x := range predictors {
		rows := slices.Clone(sample)
		slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
		for cut := 1; cut < len(rows); cut++ {
			_, left := spread(rows[:cut])
			_, right := spread(rows[cut:])
			if x[rows[cut-1]] == x[rows[cut]] || left+right > best+1e-10 {
				continue
			}
			if left+right < best-1e-10 {
				best, sides = left+right, nil
			}
			if x[gap] <= (x[rows[cut-1]]+x[rows[cut]])/2 {
				sides = append(sides, rows[:cut])
			} else {
				sides = append(sides, rows[cut:])
			}
		}
	}
	for _, side := range sides {
		predictions = append(predictions, plainTree(s, predictors, side, gap)...)
	}
	if predictions == nil {
		return []float64{mean}
	}
	return predictions
}

// Trials with one predictor and fine steps take the shortcut of the nearest row, and the rest grow the tree.
func TestATreePredictsAsAPlainOneOnItsSample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var f Forest
	for trial := range 300 {
		rows, steps := 3+random.IntN(25), []float64{2, 1 << 30}[trial%2]
		s, predictors := make([]float64, rows), make([][]float64, []int{1, 2, 3, 5}[trial%4])
		for row := range s {
			s[row] = random.NormFloat64()
			if row%3 == 1 {
				s[row] = math.NaN()
			}
			for i := range predictors {
				predictors[i] = append(predictors[i], math.Round(steps*random.NormFloat64())/steps)
			}
		}
		filled := slices.Clone(s)
		if err := f.Fill(t.Context(), filled, predictors, 1, uint64(trial)); err != nil {
			t.Fatal(err)
		}
		var sample []int
		for place, count := range f.counts {
			sample = append(sample, slices.Repeat([]int{int(f.sorted[0][place])}, int(count))...)
		}
		if len(sample) != len(f.pattern.Observed) {
			t.Fatalf("a sample of %d from %d rows", len(sample), len(f.pattern.Observed))
		}
		for gap := 1; gap < rows; gap += 3 {
			possible := plainTree(s, predictors, sample, gap)
			if !slices.ContainsFunc(possible, func(x float64) bool { return math.Abs(x-filled[gap]) < 1e-9 }) {
				t.Fatalf("trial %d: row %d got %v, want one of %v", trial, gap, filled[gap], possible)
			}
		}
	}
}

func TestEveryRowIsSampledAsABootstrapWould(t *testing.T) {
	const trees = 50_000
	for _, rows := range []int{5, 6} {
		f, absent := Forest{counts: make([]int32, rows)}, make([]float64, rows)
		f.stream.Seek(key, 1)
		for range trees {
			f.resample()
			for row, count := range f.counts {
				absent[row] += float64(1-min(count, 1)) / trees
			}
		}
		want := math.Pow(1-1/float64(rows), float64(rows))
		for row, got := range absent {
			if math.Abs(got-want) > 4.5*math.Sqrt(want*(1-want)/trees) {
				t.Errorf("row %d of %d is left out %v of the time, want %v", row, rows, got, want)
			}
		}
	}
}
