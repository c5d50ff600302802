package gram

import "math"

// Best picks the greatest few of a row of scores. It reuses its memory.
type Best struct {
	places     []int32
	magnitudes []float64
}

// Of gives the places of the most scores of greatest magnitude, from the greatest down, or of all if there are fewer.
// Of equal ones the earlier comes first, and a NaN is never picked. The list lasts until the next call.
//
// It keeps a short list in order. Among n scores in no order, only about most·ln(n/most) ever enter a full list, so
// nearly all the work is the scan for the next one that beats its last.
func (b *Best) Of(scores []float64, most int) []int32 {
	places, magnitudes, floor := b.places[:0], b.magnitudes[:0], -1.0
	for next := nextAbove(scores, floor); next < len(scores); next += 1 + nextAbove(scores[next+1:], floor) {
		if len(places) < most {
			places, magnitudes = append(places, 0), append(magnitudes, 0)
		}
		magnitude, at := math.Abs(scores[next]), len(places)-1
		for ; at > 0 && magnitudes[at-1] < magnitude; at-- {
			places[at], magnitudes[at] = places[at-1], magnitudes[at-1]
		}
		places[at], magnitudes[at] = int32(next), magnitude
		if len(places) == most {
			floor = magnitudes[most-1]
		}
	}
	b.places, b.magnitudes = places, magnitudes
	return places
}
