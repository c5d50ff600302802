package kernel

import "example.com/imputesim/internal/numeric/column"

// Score is Intercept + OnZ·z + OnE·e, for a row with errors z and e.
type Score struct{ Intercept, OnZ, OnE float64 }

// Split takes a row as missing when its score exceeds its threshold. It moves the observed rows to the front of z
// and e, and the other rows' z to the front of missingZ, each in order. Behind them lie some of the same values.
// All four slices must be as long as z.
func (s Score) Split(z, e, thresholds, missingZ []float64) (observed int) {
	e, thresholds, missingZ = e[:len(z)], thresholds[:len(z)], missingZ[:len(z)]
	done := 0
	if useAVX2 {
		done = inGroups(len(z))
		observed = splitAVX2(s.Intercept, s.OnZ, s.OnE, &packings, z[:done], e, thresholds, missingZ)
	}
	// A row is written to both sides, and only the count depends on its fate: no processor could predict a branch.
	for i := done; i < len(z); i++ {
		rowZ, rowE := z[i], e[i]
		kept := column.OneIf(s.Intercept+float64(s.OnZ*rowZ)+float64(s.OnE*rowE) <= thresholds[i])
		z[observed], e[observed], missingZ[i-observed] = rowZ, rowE, rowZ
		observed += kept
	}
	return observed
}

// packings hold, for each set of lanes, the shuffle of 32-bit halves that brings those lanes to the front.
var packings = func() (shuffles [1 << GroupSize][2 * GroupSize]uint32) {
	for set := range shuffles {
		front := shuffles[set][:0]
		for lane := range uint32(GroupSize) {
			if set>>lane&1 == 1 {
				front = append(front, 2*lane, 2*lane+1)
			}
		}
		for len(front) < cap(front) { // Halves of two values could make a NaN, and 0·NaN would spoil a later score.
			front = append(front, 0, 1)
		}
	}
	return shuffles
}()
