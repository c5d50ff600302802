package shuffle_test

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/shuffle"
)

func TestStartWelchCountsTheHitsThatStartDoes(t *testing.T) {
	rand := testkit.Rand(1)
	var plain, quick shuffle.Test
	for seed := range uint64(600) {
		size1, values := 2+int(seed%7), make([]float64, 11+seed%20)
		for row := range values {
			values[row] = 500.25 + math.Exp(rand.NormFloat64())
			if seed%2 == 0 { // Few values make ties, and deals with no variance.
				values[row] = math.Floor(values[row]/502) / 10
			}
		}
		var data shuffle.Deal
		data.SetRows(values, nil, size1)
		plain.Start(values, nil, size1, data.Welch(), seed, (*shuffle.Deal).Welch)
		quick.StartWelch(values, size1, data.Welch(), seed)
		testkit.Must(t, plain.Run(t.Context(), 500))
		testkit.Must(t, quick.Run(t.Context(), 500))
		if quick.Hits != plain.Hits || quick.Shuffles != plain.Shuffles {
			t.Fatalf("%v: %d hits in %d, want %d in %d", values, quick.Hits, quick.Shuffles, plain.Hits, plain.Shuffles)
		}
		plain, quick = quick, plain // Either start must clear what the other left.
	}
}
