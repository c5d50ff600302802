package nearest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// indexOf gives each donor its row as its value.
func indexOf(coordinates [][]float64) *Index {
	values := make([]float64, len(coordinates[0]))
	rows := make([]int32, len(values))
	for row := range values {
		values[row], rows[row] = float64(row), int32(row)
	}
	index := new(Index)
	index.Reset(values, coordinates, rows, 1)
	return index
}

func TestNearestAgreesWithMeasuringEveryDonor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 3000 {
		width, donors, k := 1+trial%3, 1+random.IntN(200), 1+random.IntN(8+trial%2*32)
		steps := []float64{1, 4, 1 << 20}[trial/3%3] // Coarse steps make ties.
		draw := func() float64 { return math.Round(steps*random.NormFloat64()) / steps }
		coordinates, point, distances := make([][]float64, width), make([]float64, width), make([]float64, donors)
		for i := range coordinates {
			point[i] = draw() + draw()/2
			for row := range donors {
				coordinates[i] = append(coordinates[i], draw())
				gap := coordinates[i][row] - point[i]
				distances[row] += gap * gap
			}
		}
		rows := slices.Compact(slices.Sorted(slices.Values(indexOf(coordinates).Nearest(k, point))))
		var got []float64
		for _, row := range rows {
			got = append(got, distances[int(row)])
		}
		slices.Sort(got)
		slices.Sort(distances)
		if want := distances[:min(k, donors)]; !slices.Equal(got, want) {
			t.Fatalf("trial %d: the distinct donors found are at %v, want %v", trial, got, want)
		}
	}
}

// Of four donors, one is at the point itself.
// Each of the nine tied ones must be among the others a third of the time.
func TestTiedDonorsAreEquallyLikely(t *testing.T) {
	const searches, share = 20_000, 1.0 / 3
	line := []float64{0, -1, 1, 1, -1, 1, 1, 1, -1, 1, 2, -2}
	for _, coordinates := range [][][]float64{{line}, {line, line}} {
		index, point, counts := indexOf(coordinates), make([]float64, len(coordinates)), make([]float64, len(line))
		for range searches {
			for _, row := range index.Nearest(4, point) {
				counts[int(row)]++
			}
		}
		for row, count := range counts {
			want := []float64{1, share, 0}[int(math.Abs(line[row]))]
			if math.Abs(count/searches-want) > 4.5*math.Sqrt(want*(1-want)/searches) {
				t.Errorf("%d coordinates: row %d is found %v of the time, want %v",
					len(point), row, count/searches, want)
			}
		}
	}
}
