package features

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestPlainDecimalAgreesWithStrconv(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		field := make([]byte, random.IntN(18))
		for i := range field {
			field[i] = "01234567890123456789.-"[random.IntN(22)]
		}
		if got, k := plainDecimal(string(field)); k != text {
			accepted++
			if want, err := strconv.ParseFloat(string(field), 64); err != nil || got != want {
				t.Fatalf("%q gives %v, want %v, %v", field, got, want, err)
			}
		}
	}
	if accepted < 50_000 {
		t.Errorf("only %d fields took the quick way", accepted)
	}
}
