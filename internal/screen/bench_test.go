package screen_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen"
)

// BenchmarkShuffle screens 200 rows of 5,000 features, a tenth of them real and a fifth of their values missing.
func BenchmarkShuffle(b *testing.B) {
	const width, spare = 5000, 5
	text := makeTable(1, 100, 100, numbered(spare+width), each(spare+width,
		func(i, class int, h float64, r estimator.Rand) float64 {
			switch {
			case i < spare:
				return r.NormFloat64()
			case i%10 == 0:
				h += float64(class)
			}
			return gap(h+r.NormFloat64(), 0.2, r)
		}))
	lines := strings.Split(strings.TrimSpace(text), "\n")
	lines[0] += ",site"
	for row := 1; row < len(lines); row++ {
		lines[row] += fmt.Sprint(",site ", row%features.MostLevels)
	}
	text = strings.Join(lines, "\n")
	for _, helpers := range []string{"", "h", "h,x0,x1", "h,x0,x1,x2,x3,x4", "site"} {
		b.Run("helpers="+helpers, func(b *testing.B) {
			scanned := read(b, text, features.Options{Target: "g", Helpers: []string{helpers}})
			for b.Loop() {
				ranking := screen.Rank(scanned, estimator.Eq27(1), 0.05)
				testkit.Must(b, ranking.Shuffle(b.Context(), engine.Pool{}, pipeline.Enough, 1))
			}
		})
	}
}
