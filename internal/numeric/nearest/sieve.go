package nearest

import (
	"math"
	"math/bits"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
)

// Sieve measures every donor in single precision, for eight points at a time. Among a few hundred donors, that is
// several times as fast as an [Index] with several coordinates. It answers only where rounding can't have changed the
// neighbours or their order, so its answers are those of an Index. Call Reset first; it reuses its memory.
type Sieve struct {
	coordinates [][]float64
	k           int
	mask        uint32    // Covers a donor's number.
	donors      []float32 // A column for each coordinate.
	points      [][kernel.Points]float32
	lists       kernel.Shortlists
}

// mostToSieve is the number of donors past which an Index, which passes over the far ones, can be quicker.
const mostToSieve = 1024

// Reset takes in some rows as the donors, or reports false if an Index would serve better.
func (s *Sieve) Reset(coordinates [][]float64, rows []int32, k int) bool {
	if len(coordinates) == 1 || k >= min(kernel.Listed, len(rows)) || len(rows) > mostToSieve {
		return false
	}
	width, count := len(coordinates), kernel.RoundUp(len(rows))
	s.coordinates, s.k, s.mask = coordinates, k, 1<<bits.Len(uint(count-1))-1
	s.donors, s.points = column.Resize(s.donors, width*count), column.Resize(s.points, width)
	for i, coordinate := range coordinates {
		donors := s.donors[i*count:][:count]
		narrow(donors, coordinate, rows)
		for spare := len(rows); spare < count; spare++ {
			donors[spare] = float32(math.Inf(1))
		}
	}
	return true
}

// narrow gathers the values at some rows, in single precision.
func narrow(out []float32, values []float64, rows []int32) {
	out = out[:len(rows)]
	for i, row := range rows {
		out[i] = float32(values[row])
	}
}

// Means sets out[row], for each of up to [kernel.Points] rows, to the mean of values over its k nearest donors,
// summed from the nearest. values has an entry for each donor. It reports whether it was sure of every row, and leaves
// out as it was for the others.
func (s *Sieve) Means(out, values []float64, rows []int32) (all bool) {
	var lengths [kernel.Points]float64 // Squared.
	for i, coordinate := range s.coordinates {
		points := &s.points[i]
		for point, row := range rows {
			x := coordinate[row]
			points[point], lengths[point] = float32(x), lengths[point]+x*x
		}
	}
	kernel.Shortlist(&s.lists, s.points, s.donors, s.mask)
	all = true
	for point, row := range rows {
		if mean, sure := s.mean(values, point, lengths[point]); sure {
			out[row] = mean
		} else {
			all = false
		}
	}
	return all
}

// mean is sure if each of a point's first k entries is less than the next by more than both can be wrong.
//
// With u = 2⁻²⁴, rounding the p coordinates moves a squared distance D by at most about 4u·D + 2u·L, where L is the
// point's squared length, and the arithmetic moves it by (p + 2)·u·D. The 1 below covers squares that underflow.
func (s *Sieve) mean(values []float64, point int, length float64) (mean float64, sure bool) {
	const u = 0x1p-24
	shrink, slack := 1-2*u*float64(len(s.points)+8), 6*u*(length+1)
	sum, mask, entry := 0.0, s.mask, s.lists[0][point]
	for place := range s.k {
		next := s.lists[place+1][point]
		atMost, atLeast := float64(math.Float32frombits(entry|mask)), float64(math.Float32frombits(next&^mask))
		if !(atMost+slack < shrink*atLeast) {
			return 0, false
		}
		sum, entry = sum+values[entry&mask], next
	}
	return sum / float64(s.k), true
}
