package gram

import (
	"iter"
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Descending gives the places and results of row i, from the greatest magnitude down. Of equal ones the earlier comes
// first, and a NaN never comes. It overwrites each result that it has given with NaN.
//
// Callers stop after the first few of hundreds or thousands, so it sorts nothing. It is a tournament in two rounds:
// each heat of 32 results has its winner, the best of the winners comes next, and only that heat is run again.
func (b *Block) Descending(i int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		row := b.results[i*b.stride:][:b.stride]
		b.runHeats(row)
		for heat := greatest(b.winners); heat != none; heat = greatest(b.winners) {
			place, result := b.places[heat], b.winners[heat]
			row[place] = math.NaN()
			if !yield(place, result) {
				return
			}
			b.runHeat(row, heat)
		}
	}
}

const (
	heatSize = 32
	// none is the place of the greatest where all are NaN.
	none = -1
)

func (b *Block) runHeats(row []float64) {
	heats := (len(row) + heatSize - 1) / heatSize
	b.winners, b.places = column.Resize(b.winners, roundUp(heats)), column.Resize(b.places, heats)
	setNaN(row[b.count:])
	setNaN(b.winners[heats:])
	for heat := range heats {
		b.runHeat(row, heat)
	}
}

func (b *Block) runHeat(row []float64, heat int) {
	first := heat * heatSize
	b.winners[heat] = math.NaN()
	if place := greatest(row[first:min(first+heatSize, len(row))]); place != none {
		b.winners[heat], b.places[heat] = row[first+place], first+place
	}
}

func setNaN(values []float64) {
	for i := range values {
		values[i] = math.NaN()
	}
}
