package estimator_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/sim"
)

// benchDatasets have half of S missing. There are too many for a processor to learn their branches.
func benchDatasets(b *testing.B, n, helpers int) (datasets []*estimator.Dataset) {
	random := sim.NewRand(1)
	for range 100 {
		var classes [2]estimator.Table
		for class := range classes {
			c := &classes[class]
			c.Helpers = make([][]float64, helpers)
			for row := range n {
				for i := range c.Helpers {
					c.Helpers[i] = append(c.Helpers[i], random.NormFloat64())
				}
				c.S = append(c.S, 0.8*c.Helpers[0][row]+0.6*random.NormFloat64())
				if random.Float64() < 0.5 {
					c.S[row] = math.NaN()
				}
			}
		}
		d, err := estimator.NewDataset(classes[0], classes[1])
		testkit.Must(b, err)
		datasets = append(datasets, d)
	}
	return datasets
}

// BenchmarkRows is for profiling the methods that read rows; make bench gives the ratios that count.
func BenchmarkRows(b *testing.B) {
	random, work := sim.NewRand(2), map[string]func(*estimator.Dataset){}
	for _, m := range []estimator.Method{
		estimator.Median(), estimator.Minimum(), estimator.Downshift(), estimator.HotDeck(), estimator.PMM(5),
		estimator.KNN(5), estimator.KNN(5).ClassTerm(), estimator.Forest(100), estimator.Forest(100).ClassTerm(),
	} {
		work[m.Name] = func(d *estimator.Dataset) { m.Impute(b.Context(), d, random) }
	}
	for _, test := range []estimator.Test{estimator.RubinPMM(20, 5), estimator.Permutation(999, 0.05)} {
		work[test.Name] = func(d *estimator.Dataset) { test.Run(b.Context(), d, random) }
	}
	for _, size := range [][2]int{{50, 1}, {1000, 1}, {50, 11}} {
		datasets := benchDatasets(b, size[0], size[1])
		for name, once := range work {
			b.Run(fmt.Sprintf("n=%d,helpers=%d/%s", size[0], size[1], name), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					once(datasets[i%len(datasets)])
				}
			})
		}
	}
}
