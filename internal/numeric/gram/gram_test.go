package gram

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func randomColumns(random *rand.Rand, count, length int, missing float64) [][]float64 {
	columns := make([][]float64, count)
	for i := range columns {
		for range length {
			x := random.NormFloat64()
			if random.Float64() < missing {
				x = math.NaN()
			}
			columns[i] = append(columns[i], x)
		}
	}
	return columns
}

func transposed(columns [][]float64) [][]float64 {
	rows := make([][]float64, len(columns[0]))
	for _, column := range columns {
		for i, x := range column {
			rows[i] = append(rows[i], x)
		}
	}
	return rows
}

// withEachPath runs a test on this processor's loops, and on their portable twins.
func withEachPath(t *testing.T, test func(*testing.T)) {
	t.Run("own", test)
	products, distances, most, rough := productTile, distanceTile, greatest, roughProducts
	defer func() { productTile, distanceTile, greatest, roughProducts = products, distances, most, rough }()
	productTile, distanceTile, greatest = portableProducts, portableDistances, portableGreatest
	roughProducts = portableRoughProducts
	t.Run("portable", test)
}

func TestEveryResultHasTheBitsOfAPlainLoop(t *testing.T) {
	withEachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 0))
		var xs, ys Vectors // Reused, so that what one shape leaves behind meets the next.
		var block Block
		for _, length := range append(random.Perm(60), stretch-1, 2*stretch+2) {
			length, missing := length+1, 0.3*float64(random.IntN(2))
			x := randomColumns(random, 1+random.IntN(20), length, missing)
			y := randomColumns(random, 1+random.IntN(30), length, missing)
			xs.SetColumns(x)
			ys.SetRows(transposed(y))
			for i := range x {
				products, distances := plainResults(x[i], y)
				block.Distances(&xs, i/Width, &ys, len(y))
				if got := block.Row(i % Width); !slices.Equal(got, distances) {
					t.Fatalf("distances %v, want %v", got, distances)
				}
				block.Products(&xs, i/Width, &ys, len(y))
				if got := block.Row(i % Width); !floats.Same(got, products) {
					t.Fatalf("products %v, want %v", got, products)
				}
			}
		}
	})
}

func plainResults(x []float64, ys [][]float64) (products, distances []float64) {
	for _, y := range ys {
		var product, distance float64
		for k := range x {
			product += float64(x[k] * y[k])
			if d := x[k] - y[k]; !math.IsNaN(d) {
				distance += float64(d * d)
			}
		}
		products, distances = append(products, product), append(distances, distance)
	}
	return products, distances
}

func TestDescendingAgreesWithAStableSort(t *testing.T) {
	withEachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(2, 0))
		var xs, ys Vectors
		var block Block
		xs.SetColumns([][]float64{{0}, {1}})
		for range 200 {
			scores := randomColumns(random, 1, 1+random.IntN(400), 0.2)[0]
			coarseness := []float64{1, 4, 1e9}[random.IntN(3)]
			var got, want []int
			for i, score := range scores {
				if scores[i] = math.Round(coarseness * score); !math.IsNaN(score) {
					want = append(want, i)
				}
			}
			slices.SortStableFunc(want, func(i, j int) int {
				return cmp.Compare(math.Abs(scores[j]), math.Abs(scores[i]))
			})
			ys.SetRows([][]float64{scores})
			block.Products(&xs, 0, &ys, len(scores))
			for place, score := range block.Descending(1) {
				if got = append(got, place); score != scores[place] {
					t.Fatalf("place %d came with %v, want %v", place, score, scores[place])
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v came as %v, want %v", scores, got, want)
			}
		}
	})
}

func TestEigenAgreesWithAFullDecomposition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	same := randomColumns(random, 1, 9, 0)[0]
	var eigen Eigen
	for name, c := range map[string]struct {
		columns    [][]float64
		rank, want int
	}{
		"random":       {randomColumns(random, 37, 200, 0), 5, 5},
		"two":          {randomColumns(random, 2, 5, 0), 1, 1},
		"one":          {randomColumns(random, 1, 5, 0), 3, 1},
		"equal values": {[][]float64{{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 2, 0}, {0, 0, 0, 1}}, 3, 3},
		"rank one":     {slices.Repeat([][]float64{same}, 6), 3, 1},
		"zero":         {[][]float64{{0, 0}, {0, 0}, {0, 0}}, 2, 0},
		"tiny":         {[][]float64{{1e-30, 2e-30}, {3e-30, 1e-30}, {0, 1e-30}}, 2, 2},
	} {
		var vectors Vectors
		vectors.SetColumns(c.columns)
		eigen.Reset(len(c.columns))
		eigen.Add(&vectors)
		eigen.Find(c.rank)
		if len(eigen.Vectors) != c.want {
			t.Fatalf("%s: %d vectors, want %d", name, len(eigen.Vectors), c.want)
		}
		n := len(c.columns)
		var matrix mat.SymDense
		matrix.SymOuterK(1, mat.NewDense(n, len(c.columns[0]), slices.Concat(c.columns...)))
		var full mat.EigenSym
		full.Factorize(&matrix, false)
		for i, vector := range eigen.Vectors {
			value, image := full.Values(nil)[n-1-i], mat.NewVecDense(n, nil)
			image.MulVec(&matrix, mat.NewVecDense(n, vector))
			image.ScaleVec(1/value, image)
			if math.Abs(eigen.Values[i]/value-1) > 1e-12 || !floats.EqualApprox(image.RawVector().Data, vector, 1e-12) {
				t.Errorf("%s: pair %d is %v and %v; want the value %v", name, i, eigen.Values[i], vector, value)
			}
			for j, other := range eigen.Vectors[:i+1] {
				if product := floats.Dot(vector, other); !(math.Abs(product-float64(max(1+j-i, 0))) < 1e-12) {
					t.Errorf("%s: vectors %d and %d have the product %v", name, i, j, product)
				}
			}
		}
	}
}

func TestEigenOfManyEqualVectors(t *testing.T) {
	// Each step of the reduction leaves only the rounding of the step before, down to numbers near underflow.
	for count := 2; count < 120; count++ {
		var vectors Vectors
		var eigen Eigen
		vectors.SetColumns(slices.Repeat([][]float64{{0.1, 0.7}}, count))
		eigen.Reset(count)
		eigen.Add(&vectors)
		eigen.Find(3)
		if len(eigen.Values) != 1 || math.Abs(eigen.Values[0]/(0.5*float64(count))-1) > 1e-12 {
			t.Errorf("%d vectors have the eigenvalues %v", count, eigen.Values)
		}
	}
}

// BenchmarkGram finds the lower triangle of the Gram matrix of 500 vectors of length 60.
func BenchmarkGram(b *testing.B) {
	const count, length = 500, 60
	columns := randomColumns(rand.New(rand.NewPCG(4, 0)), count, length, 0)
	b.Run("tiles", func(b *testing.B) {
		var vectors Vectors
		var block Block
		for b.Loop() {
			vectors.SetColumns(columns)
			for panel := range roundUp(count) / Width {
				block.Products(&vectors, panel, &vectors, min((panel+1)*Width, count))
			}
		}
	})
	b.Run("Dsyrk", func(b *testing.B) {
		values, out := slices.Concat(columns...), make([]float64, count*count)
		for b.Loop() {
			blas64.Dsyrk(blas.Lower, blas.NoTrans, count, length, 1, values, length, 0, out, count)
		}
	})
}
