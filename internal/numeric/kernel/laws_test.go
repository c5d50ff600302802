package kernel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/rng"
)

// agrees fails the test unless got is within 4.5 standard errors of want.
func agrees(t *testing.T, what string, got, want, se float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 4.5*se) {
		t.Errorf("%s is %v, want %v: z = %.1f", what, got, want, (got-want)/se)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

var (
	t5       = distuv.StudentsT{Sigma: math.Sqrt(0.6), Nu: 5}
	logistic = distuv.Logistic{S: 1}
)

var quantiles = map[string]func(float64) float64{
	"normal":      distuv.UnitNormal.Quantile,
	"t5":          t5.Quantile,
	"exponential": func(p float64) float64 { return -math.Log1p(-p) - 1 },
	"uniform":     distuv.Uniform{Min: -math.Sqrt(3), Max: math.Sqrt(3)}.Quantile,
	"logistic":    logistic.Quantile,
	"lognormal": func(p float64) float64 {
		law := distuv.LogNormal{Sigma: 1}
		return (law.Quantile(p) - law.Mean()) / law.StdDev()
	},
}

// checkShares compares the share of n draws under each quantile, out to where 25 draws are expected in a tail.
func checkShares(t *testing.T, n int, quantile func(float64) float64, fill func([]float64)) {
	t.Helper()
	shares := []float64{0.1, 0.2, 0.3, 0.4, 0.48, 0.499}
	for p := 0.05; p*float64(n) >= 25; p /= 3 {
		shares = slices.Insert(shares, 0, p)
	}
	for _, p := range slices.Backward(shares) {
		shares = append(shares, 1-p)
	}
	edges, counts := make([]float64, len(shares)), make([]float64, len(shares)+1)
	for i, p := range shares {
		edges[i] = quantile(p)
	}
	buffer := make([]float64, 1000)
	for range n / len(buffer) {
		fill(buffer)
		for _, x := range buffer {
			bin, _ := slices.BinarySearch(edges, x)
			counts[bin]++
		}
	}
	below := 0.0
	for i, p := range shares {
		below += counts[i] / float64(n)
		agrees(t, fmt.Sprintf("the share under the %.8g quantile", p), below, p, math.Sqrt(p*(1-p)/float64(n)))
	}
}

// scaled is fewer draws under -short, which is for emulators.
func scaled(n int) int {
	if testing.Short() {
		return n / 20
	}
	return n
}

func TestBodiesAndTails(t *testing.T) {
	for name, law := range allLaws {
		t.Run(name, func(t *testing.T) {
			lanes := seeded(1)
			checkShares(t, scaled(20_000_000), quantiles[name], func(out []float64) { lanes.Fill(law(), out) })
		})
	}
}

// curved are the laws with a curved density, and their survival functions before any transform.
var curved = map[string]func(float64) float64{
	"normal":      func(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 },
	"t5":          t5.Survival,
	"exponential": func(x float64) float64 { return math.Exp(-x) },
	"logistic":    func(x float64) float64 { return 1 / (1 + math.Exp(x)) },
}

// Plain draws seldom get past the base layer, so this takes only words that do. It reaches a chance of about 1e-9.
func TestFarTails(t *testing.T) {
	for name, survival := range curved {
		t.Run(name, func(t *testing.T) {
			z, words := allLaws[name]().ziggurat, rng.SplitMix(1)
			checkShares(t, scaled(1_000_000), func(p float64) float64 { return p }, func(out []float64) {
				for i := 0; i < len(out); {
					word := words.Next() >> layerBits
					x, inside := z.try(word)
					if !inside {
						fromTail := math.Copysign(1, x) * z.draw(word)
						out[i] = survival(fromTail) / survival(z.tailStart)
						i++
					}
				}
			})
		})
	}
}

// Draws can't show a fault in a sliver that holds a millionth of the law, so the areas are checked one by one.
func TestLayersHaveEqualAreasAndFollowTheCurve(t *testing.T) {
	densities := map[string]func(float64) float64{
		"normal": distuv.UnitNormal.Prob, "t5": t5.Prob,
		"exponential": curved["exponential"], "logistic": logistic.Prob,
	}
	for name, density := range densities {
		z, peak := allLaws[name]().ziggurat, density(0)
		base := z.tailStart*z.heights[1] + curved[name](z.tailStart)/peak
		near(t, name+": the base layer's area", base, z.layerArea, 1e-9)
		for i := range layers {
			near(t, fmt.Sprint(name, ": area ", i), z.widths[i]*(z.heights[i+1]-z.heights[i]), z.layerArea, 1e-9)
			near(t, fmt.Sprint(name, ": corner ", i), z.heights[i+1], density(z.widths[i+1])/peak, 1e-12)
			near(t, fmt.Sprint(name, ": density ", i), z.density(z.widths[i]), density(z.widths[i])/peak, 1e-12)
		}
	}
}

// A point in the sliver beside the layer above must be kept just when it is under the curve.
func TestSliversKeepTheirShareUnderTheCurve(t *testing.T) {
	for name := range curved {
		z, words := allLaws[name]().ziggurat, rng.SplitMix(2)
		var kept, expected, variance [2]float64 // In the inner and the outer half of the slivers.
		for range scaled(20_000_000) {
			word := words.Next()
			x, inside := z.try(word)
			layer := layerOf(word)
			if inside || layer == 0 {
				continue
			}
			chance := (z.density(math.Abs(x)) - z.heights[layer]) / (z.heights[layer+1] - z.heights[layer])
			half := int(2 * (1 - chance))
			expected[half] += chance
			variance[half] += chance * (1 - chance)
			if z.draw(word) == x {
				kept[half]++
			}
		}
		for half := range kept {
			agrees(t, name+": points kept", kept[half], expected[half], math.Sqrt(variance[half]))
		}
	}
}

// Two groups of draws from each of several seeds that differ by a bit or a count: no two may be related, in value or
// in size. Seeds in use are hashed, and so are further apart than these.
func TestLanesStepsAndSeedsAreIndependent(t *testing.T) {
	const each = 2 * GroupSize
	trials := scaled(100_000)
	var values, squares [3 * each][]float64
	for trial := range uint64(trials) {
		for s, seed := range [][2]uint64{{2 * trial, 2 * trial}, {2*trial + 1, 2 * trial}, {2 * trial, 2*trial + 1}} {
			var lanes Lanes
			var z [each]float64
			lanes.Seed(seed[0], seed[1]+1<<40)
			lanes.Fill(Normal(), z[:])
			for i, x := range z {
				column := s*each + i
				values[column], squares[column] = append(values[column], x), append(squares[column], x*x)
			}
		}
	}
	se := 1 / math.Sqrt(float64(trials))
	for i := range values {
		agrees(t, fmt.Sprint("the mean of draw ", i), stat.Mean(values[i], nil), 0, se)
		agrees(t, fmt.Sprint("the variance of draw ", i), stat.Mean(squares[i], nil), 1, math.Sqrt2*se)
		for j := range i {
			pair := fmt.Sprintf("draws %d and %d", i, j)
			agrees(t, "the correlation of "+pair, stat.Correlation(values[i], values[j], nil), 0, se)
			agrees(t, "that of the squares of "+pair, stat.Correlation(squares[i], squares[j], nil), 0, se)
		}
	}
}

func TestCuttingAFillChangesNoDraw(t *testing.T) {
	whole, pieces, lanes := draws(Normal(), 1, 10_000), make([]float64, 10_000), seeded(1)
	for piece := range slices.Chunk(pieces, 7*GroupSize) {
		lanes.Fill(Normal(), piece)
	}
	if !sameBits(whole, pieces) {
		t.Error("the draws differ")
	}
}

func TestExpAndLog(t *testing.T) {
	for _, u := range draws(Uniform(), 1, 20_000) {
		for _, x := range []float64{u / 1e6, u, 10 * u, 400 * u} {
			near(t, fmt.Sprint("exp ", x), exp(x), math.Exp(x), (2+math.Abs(x))*0x1p-52)
			near(t, fmt.Sprint("log of exp ", x), log(exp(x)), math.Log(exp(x)), 0x1p-50)
		}
	}
}
