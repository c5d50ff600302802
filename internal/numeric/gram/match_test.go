package gram

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/kernel"
)

// setUnits makes count vectors that lie about spread from a centre. Some are 0, and some repeat or mirror another.
func setUnits(u *Units, random *rand.Rand, count int, centre []float64, spread float64) {
	u.Reset(count, len(centre))
	for i, vector := range randomColumns(random, count, len(centre), 0) {
		floats.AddScaledTo(vector, centre, spread, vector)
		floats.Scale(1/floats.Norm(vector, 2), vector)
		if i > 0 && random.IntN(5) == 0 {
			floats.ScaleTo(vector, float64(random.IntN(3)-1), u.Vector(random.IntN(i)))
		}
		u.Set(i, vector)
	}
}

func TestBestMatchesAreThoseOfTheExactProducts(t *testing.T) {
	withEachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 0))
		var xs, ys Units // Reused, so that what one shape leaves behind meets the next.
		var matcher Matcher
		for trial := range 300 {
			centre := randomColumns(random, 1, 1+random.IntN(40), 0)[0]
			spread := []float64{100, 0.01, 1e-5}[trial%3] // The small ones leave the rough order wrong.
			setUnits(&xs, random, 1+random.IntN(Width), centre, 1)
			setUnits(&ys, random, trial%100, centre, spread)
			matcher.Compare(&xs, &ys)
			for i := range xs.count {
				count, skip := 1+random.IntN(12), random.IntN(ys.count+1)-1
				var want []Match
				for place := range ys.count {
					product := []float64{0}
					if kernel.AddDots(product, xs.Vector(i), [][]float64{ys.Vector(place)}); place != skip {
						want = append(want, Match{place, product[0]})
					}
				}
				slices.SortStableFunc(want, func(a, b Match) int {
					return cmp.Compare(math.Abs(b.Product), math.Abs(a.Product))
				})
				if got := matcher.Best(i, count, skip); !slices.Equal(got, want[:min(count, len(want))]) {
					t.Fatalf("trial %d: the best %d are %v, want the first of %v", trial, count, got, want)
				}
			}
		}
	})
}

func TestRoughProductsHaveTheBitsOfTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	var xs, ys Units
	for length := 1; length < 20; length++ {
		setUnits(&xs, random, Width, make([]float64, length), 1)
		setUnits(&ys, random, 3*Width, make([]float64, length), 1)
		got, want := make([]float64, Width*ys.count), make([]float64, Width*ys.count)
		roughProducts(got, ys.count, xs.rough, ys.rough)
		if portableRoughProducts(want, ys.count, xs.rough, ys.rough); !slices.Equal(got, want) {
			t.Fatalf("length %d gives %v, want %v", length, got, want)
		}
	}
}
