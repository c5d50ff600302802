package pipeline

import (
	"fmt"
	"testing"
)

// BenchmarkTable times each method on a table with 30% gaps, from the filter to the q-values.
func BenchmarkTable(b *testing.B) {
	for _, size := range [][2]int{{60, 500}, {100, 5000}} {
		table := randomTable(1, size[0]/2, size[1], 0.3)
		for _, p := range []Pipeline{
			{None, Moderated}, {SampleKNN(5), Moderated}, {FeatureKNN(5), Moderated}, {LowRank(3), Moderated},
			{SampleDownshift, Moderated}, {None, Learned}, {None, WelchPermutation(0.05, 0.05, Enough)},
		} {
			b.Run(fmt.Sprintf("%dx%d/%s/%s", size[0], size[1], p.Imputer.Name, p.Test.Name), func(b *testing.B) {
				worker := NewWorker(Plan{Pipelines: []Pipeline{p}})
				for b.Loop() {
					if err := worker.Run(b.Context(), table, 0, func(int, *Result) {}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
