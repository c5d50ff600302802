package rng_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/rng"
)

func newStream(purpose string) *rng.Stream {
	stream := new(rng.Stream)
	stream.Seek(rng.NewKey(1, "test", purpose), 0)
	return stream
}

// checkLaw compares the share of draws under each quantile, from far in one tail to far in the other.
func checkLaw(t *testing.T, name string, draws int, quantile func(float64) float64, fill func([]float64)) {
	t.Helper()
	shares := []float64{5e-6, 2e-5, 1e-4, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.48}
	for _, p := range slices.Backward(shares) {
		shares = append(shares, 1-p)
	}
	edges, counts, buffer := make([]float64, len(shares)), make([]float64, len(shares)+1), make([]float64, 1000)
	for i, p := range shares {
		edges[i] = quantile(p)
	}
	for range draws / len(buffer) {
		fill(buffer)
		for _, x := range buffer {
			bin, _ := slices.BinarySearch(edges, x)
			counts[bin]++
		}
	}
	below, n := 0.0, float64(draws)
	for i, p := range shares {
		below += counts[i]
		testkit.Agrees(t, fmt.Sprintf("%s: share under the %v quantile", name, p), below/n, p, math.Sqrt(p*(1-p)/n))
	}
}

func oneByOne(draw func() float64) func([]float64) {
	return func(out []float64) {
		for i := range out {
			out[i] = draw()
		}
	}
}

func TestErrorLaws(t *testing.T) {
	t.Parallel()
	const draws = 20_000_000
	s := newStream("errors")
	checkLaw(t, "normal, filled", draws, distuv.UnitNormal.Quantile, s.FillNormal)
	checkLaw(t, "normal, one by one", draws, distuv.UnitNormal.Quantile, oneByOne(s.NormFloat64))
	checkLaw(t, "t5", draws, distuv.StudentsT{Sigma: math.Sqrt(0.6), Nu: 5}.Quantile, s.FillT5)
	checkLaw(t, "exponential", draws, func(p float64) float64 { return -math.Log1p(-p) - 1 }, s.FillExponential)
	checkLaw(t, "uniform", draws, distuv.Uniform{Min: -math.Sqrt(3), Max: math.Sqrt(3)}.Quantile, s.FillUniform)
	lognormal := distuv.LogNormal{Sigma: 1}
	standardised := func(p float64) float64 { return (lognormal.Quantile(p) - lognormal.Mean()) / lognormal.StdDev() }
	checkLaw(t, "lognormal", draws, standardised, s.FillLognormal)
}

func TestChiSquared(t *testing.T) {
	t.Parallel()
	s := newStream("chi-squared")
	for _, df := range []int{1, 2, 3, 10, 69, 2047, 2048, 100_000} {
		fill := oneByOne(func() float64 { return s.ChiSquared(df) })
		checkLaw(t, fmt.Sprint("df ", df), 5_000_000, distuv.ChiSquared{K: float64(df)}.Quantile, fill)
	}
	if s.ChiSquared(0) != 0 || s.ChiSquared(-1) != 0 {
		t.Error("χ² with no df is not 0")
	}
}

func TestBinomial(t *testing.T) {
	const draws = 100_000
	s := newStream("binomial")
	for _, law := range []distuv.Binomial{
		{N: 6, P: 0.6}, {N: 17, P: 0.5}, {N: 100, P: 0.01}, {N: 1000, P: 0.97}, {N: 2e9, P: 0.3},
	} {
		counts := make([]float64, draws)
		oneByOne(func() float64 { return float64(s.Binomial(int(law.N), law.P)) })(counts)
		mean, variance := stat.MeanVariance(counts, nil)
		testkit.Agrees(t, fmt.Sprint(law.N, " mean"), mean, law.Mean(), law.StdDev()/math.Sqrt(draws))
		testkit.Agrees(t, fmt.Sprint(law.N, " variance"), variance/law.Variance(), 1, math.Sqrt((2+law.ExKurtosis())/draws))
	}
}

// Three draws share two words, and neighbouring replicates differ only by a counter.
func TestNeighboursAreIndependent(t *testing.T) {
	const replicates = 200_000
	key, stream := rng.NewKey(1, "test", "neighbours"), new(rng.Stream)
	var columns [8][]float64 // Three draws of a replicate and the first of the next, then their squares.
	for replicate := range int64(replicates) {
		var z [4]float64
		stream.Seek(key, replicate)
		stream.FillNormal(z[:3])
		stream.Seek(key, replicate+1)
		stream.FillNormal(z[3:])
		for i, x := range z {
			columns[i], columns[i+4] = append(columns[i], x), append(columns[i+4], x*x)
		}
	}
	for i := range columns {
		for j := i - i%4; j < i; j++ {
			correlation := stat.Correlation(columns[i], columns[j], nil)
			testkit.Agrees(t, fmt.Sprint("correlation ", i, j), correlation, 0, 1/math.Sqrt(replicates))
		}
	}
}

func TestABundleGivesWhatSingleDrawsGive(t *testing.T) {
	key := rng.NewKey(1, "", "bundle")
	var bundle rng.Bundle
	for _, df := range [][6]int{
		{69, 68, 29, 69, 68, 29}, {2, 3, 4, 5, 6, 7}, {9, 1, 9, 0, -1, 9}, {1e9, 2048, 2047, 9, 9, 9},
	} {
		bundle.SetDF(df)
		for replicate := range int64(100_000) {
			var bundled, single rng.Stream
			bundled.Seek(key, replicate)
			single.Seek(key, replicate)
			bundle.Draw(&bundled)
			var normals [9]float64
			var squares [6]float64
			single.FillNormal(normals[:])
			for i := range squares {
				squares[i] = single.ChiSquared(df[i])
			}
			if bundle.Normals != normals || bundle.Squares != squares || bundled != single {
				t.Fatalf("df %v, replicate %d: got %v and %v, want %v and %v",
					df, replicate, bundle.Normals, bundle.Squares, normals, squares)
			}
		}
	}
}
