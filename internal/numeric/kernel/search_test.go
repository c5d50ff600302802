package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// bothWays checks a kernel against plain arithmetic, on the processor's path and on the twin.
// The two give the same bits as that arithmetic does, and so as each other.
func bothWays(t *testing.T, check func(t *testing.T, seed uint64)) {
	t.Run("chosen", func(t *testing.T) {
		for seed := range uint64(200) {
			check(t, seed)
		}
	})
	t.Run("portable", func(t *testing.T) {
		for seed := range uint64(200) {
			portably(func() { check(t, seed) })
		}
	})
}

func TestDotsAndAffineKeepTheirOrderOfRounding(t *testing.T) {
	bothWays(t, func(t *testing.T, seed uint64) {
		rows, count := int(seed%23), int(seed%10)
		x, totals := draws(Normal(), seed, rows), draws(Normal(), seed+1, count+1)
		want := slices.Clone(totals)
		var columns [][]float64
		for j := range count {
			columns = append(columns, draws(T5(), seed+uint64(j), rows))
			var lanes [GroupSize]float64
			for i := range x {
				lane := i % GroupSize
				if i >= inGroups(rows) {
					lane = 0
				}
				lanes[lane] += float64(x[i] * columns[j][i])
			}
			want[j] += (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
		}
		if AddDots(totals, x, columns); !sameBits(totals, want) {
			t.Fatalf("%d dots of %d rows give %v, want %v", count, rows, totals, want)
		}
		out := make([]float64, rows+1)
		Affine(out, x, 0.3, 0.7)
		for i := range x {
			x[i] = float64(0.3*x[i]) + 0.7
		}
		if !sameBits(out, append(x, 0)) {
			t.Fatalf("an affine map gives %v, want %v", out, x)
		}
	})
}

func TestTopScoresAreTheBestSplits(t *testing.T) {
	bothWays(t, func(t *testing.T, seed uint64) {
		size, random := 2+int(seed%9), rand.New(rand.NewPCG(seed, 1))
		stride, terms, weight := size+int(seed%3), make([]Term, size), 0.0
		for i := range terms {
			terms[i] = Term{Weight: float64(1 + random.IntN(3)), Excess: random.NormFloat64()}
			weight += terms[i].Weight
		}
		lists, got, want := make([]int32, GroupSize*stride), make([]float64, GroupSize), make([]float64, GroupSize)
		for list := range want {
			var left Term
			for i, row := range random.Perm(size) {
				lists[list*stride+i] = int32(row)
				if left = (Term{left.Weight + terms[row].Weight, left.Excess + terms[row].Excess}); i < size-1 {
					want[list] = max(want[list], left.Excess*left.Excess/(left.Weight*(weight-left.Weight)))
				}
			}
		}
		if TopScores(got, lists, stride, size, terms, weight); !sameBits(got, want) {
			t.Fatalf("the top scores are %v, want %v", got, want)
		}
	})
}

func TestDistancesAndTheirBound(t *testing.T) {
	bothWays(t, func(t *testing.T, seed uint64) {
		runs, k, point := 1+int(seed%8), 1+int(seed%11), draws(Normal(), seed, 1+int(seed%5))
		blocks, got, want := make([]Block, runs*len(point)), make([]Block, runs), make([]Block, runs)
		least := slices.Repeat([]float64{math.Inf(1)}, 11)
		for i := range blocks {
			blocks[i] = Block(draws(Normal(), 1000*seed+uint64(i), len(Block{})))
		}
		blocks[len(blocks)-1][7] = math.NaN()
		for i, block := range blocks {
			for j, x := range block {
				gap := x - point[i%len(point)]
				want[i/len(point)][j] += float64(gap * gap)
			}
		}
		for _, block := range want {
			for j, distance := range block {
				if distance < least[j] {
					least[j] = distance
				}
			}
		}
		slices.Sort(least)
		bound := Distances(got, blocks, point, k)
		if fmt.Sprint(got) != fmt.Sprint(want) || bound != least[k-1] {
			t.Fatalf("got %v within %v, want %v within %v", got, bound, want, least[k-1])
		}
		for i, set := 0, AtMost(got, bound); i < 64; i++ {
			if near := i/8 < runs && got[i/8][i%8] <= bound; near != (set>>i&1 == 1) {
				t.Fatalf("bit %d of %b is wrong", i, set)
			}
		}
	})
}

func TestShortlistsHoldTheLeastEntries(t *testing.T) {
	bothWays(t, func(t *testing.T, seed uint64) {
		const mask = 63
		count, random := GroupSize*(2+int(seed%9)), rand.New(rand.NewPCG(seed, 2))
		points, donors := make([][Points]float32, 1+seed%7), []float32(nil)
		for i := range points {
			for point := range Points {
				points[i][point] = random.Float32()
			}
			for range count {
				donors = append(donors, random.Float32())
			}
		}
		var lists Shortlists
		Shortlist(&lists, points, donors, mask)
		for point := range Points {
			var got, want []uint32
			for donor := range count {
				var distance float32
				for i := range points {
					gap := points[i][point] - donors[i*count+donor]
					distance += float32(gap * gap)
				}
				want = append(want, math.Float32bits(distance)&^mask+uint32(donor))
			}
			for place := range lists {
				got = append(got, lists[place][point])
			}
			if slices.Sort(want); !slices.Equal(got, want[:Listed]) {
				t.Fatalf("point %d has the list %v, want %v", point, got, want[:Listed])
			}
		}
	})
}

func TestShiftedSumsAreThoseOfTheShiftedValues(t *testing.T) {
	bothWays(t, func(t *testing.T, seed uint64) {
		x := draws(Normal(), seed, int(seed%23))
		got, want := make([]float64, len(x)), make([]float64, len(x))
		Affine(want, x, 1, -0.3)
		wantSum, wantSquares := Sum(want)
		if sum, squares := Shift(got, x, -0.3); !sameBits(got, want) || sum != wantSum || squares != wantSquares {
			t.Fatalf("got %v with the sums %v and %v, want %v", got, sum, squares, want)
		}
		wantCount := float64(len(x))
		for i := range x {
			if x[i] > 0.5 {
				x[i], want[i], wantCount = math.NaN(), 0, wantCount-1
			}
		}
		wantSum, wantSquares = Sum(want)
		if count, sum, squares := SumObserved(x, 0.3); count != wantCount || sum != wantSum || squares != wantSquares {
			t.Fatalf("%v has the count %v and the sums %v and %v", x, count, sum, squares)
		}
	})
}
