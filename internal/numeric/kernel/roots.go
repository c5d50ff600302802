package kernel

import "math"

// Roots sets out to the square root of each x. They must be equally long.
func Roots(out, x []float64) {
	out = out[:len(x)]
	done := 0
	if useAVX2 {
		done = inGroups(len(x))
		rootsAVX2(out, x[:done])
	}
	for i := done; i < len(x); i++ {
		out[i] = math.Sqrt(x[i])
	}
}
