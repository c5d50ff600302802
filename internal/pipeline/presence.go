package pipeline

import (
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/internal/numeric/column"
)

// wordBits is the number of places in one word of a [places].
const wordBits = 64

// places is a set of places in a vector, a bit to each. Two features' shared rows then cost a few instructions.
type places []uint64

// shared counts the places that are in both sets.
func (p places) shared(other places) (count int) {
	other = other[:len(p)]
	for i, word := range p {
		count += bits.OnesCount64(word & other[i])
	}
	return count
}

func (p places) has(place int) bool { return p[place/wordBits]>>(place%wordBits)&1 == 1 }

// presence records where each of many vectors has values. Call reset first; it reuses its memory.
type presence struct {
	words   int // For each vector.
	bits    []uint64
	scratch []uint64 // For setRows.
}

// reset makes room for count vectors of a length.
func (p *presence) reset(count, length int) {
	p.words = (length + wordBits - 1) / wordBits
	p.bits = column.Resize(p.bits, count*p.words)
}

// of is the places where a vector has values.
func (p *presence) of(vector int) places { return p.bits[vector*p.words:][:p.words] }

// sharedOver sets divisors[v] to shared/divisors[v], where shared counts the places that vector v has in common with
// own. Given sums of squared differences, that makes each 1/distance. It runs for every pair of features, so vectors of
// up to 64 places, which fit in one word, have a loop of their own.
func (p *presence) sharedOver(own places, divisors []float64) {
	if p.words == 1 {
		first := own[0]
		for vector, word := range p.bits[:len(divisors)] {
			divisors[vector] = float64(bits.OnesCount64(first&word)) / divisors[vector]
		}
		return
	}
	for vector, divisor := range divisors {
		divisors[vector] = float64(own.shared(p.of(vector))) / divisor
	}
}

// set records where a vector's values are not NaN.
func (p *presence) set(vector int, values []float64) {
	words := p.of(vector)
	for i := range words {
		var word uint64
		for _, x := range slices.Backward(values[i*wordBits : min((i+1)*wordBits, len(values))]) {
			word = word<<1 | uint64(column.OneIf(!math.IsNaN(x)))
		}
		words[i] = word
	}
}

// setRows makes the vectors the rows of a table, which is given by its columns.
func (p *presence) setRows(columns [][]float64) {
	p.reset(len(columns[0]), len(columns))
	p.scratch = column.Resize(p.scratch, len(columns[0]))
	words := p.scratch // One of each row, side by side.
	for i := range p.words {
		clear(words)
		for place, values := range columns[i*wordBits : min((i+1)*wordBits, len(columns))] {
			bit := uint64(1) << place
			for row, x := range values[:len(words)] {
				words[row] |= bit & -uint64(column.OneIf(!math.IsNaN(x)))
			}
		}
		for row, word := range words {
			p.of(row)[i] = word
		}
	}
}
