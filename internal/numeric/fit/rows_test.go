package fit

import (
	"math"
	"testing"
)

func TestSetRowsGivesWhatAddColumnsDoes(t *testing.T) {
	const width = 3
	var matrix []float64
	for i := range 9 {
		matrix = append(matrix, math.Sin(float64(i)), 0.3, math.Cos(float64(i*i)))
	}
	order := []int32{7, 2, 8, 0, 5, 3, 1}
	for count := range len(order) + 1 {
		var got, want Sums
		got.Reset(width)
		want.Reset(width)
		got.SetRows(matrix, order[:count])
		for _, row := range order[:count] {
			values := matrix[row*width:]
			want.AddColumns([][]float64{{values[0]}, {values[1]}, {values[2]}})
		}
		off := math.Abs(got.Count - want.Count)
		for i := range width {
			off += math.Abs(got.Means[i] - want.Means[i])
			for j := range width {
				off += math.Abs(got.Product(i, j) - want.Product(i, j))
			}
		}
		if !(off < 1e-12) || got.Product(1, 1) != 0 {
			t.Errorf("%d rows give %v, want %v", count, got, want)
		}
	}
}
