package gram

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
)

// one is what 1 becomes in a rough copy. The product of two rough unit vectors then fits in 32 bits.
const one = math.MaxInt16

// Units is a set of vectors whose Euclidean length is 1 or 0. Call Reset first; it reuses its memory.
type Units struct {
	count, length int
	exact         []float64 // End to end.
	rough         []pairs   // Panel by panel, in whole multiples of 1/one.
}

// pairs is two coordinates of each vector of a panel.
type pairs [Width][2]int16

// Reset makes room for count vectors of length coordinates. Each must then be set.
func (u *Units) Reset(count, length int) {
	u.count, u.length, u.exact = count, length, column.Resize(u.exact, count*length)
	u.rough = column.Zeros(u.rough, roundUp(count)/Width*u.depth())
}

// depth is the number of pairs in a panel.
func (u *Units) depth() int { return (u.length + 1) / 2 }

// Vector is vector i. It is read-only.
func (u *Units) Vector(i int) []float64 { return u.exact[i*u.length:][:u.length] }

// Set copies values into vector i.
func (u *Units) Set(i int, values []float64) {
	const lift = one + 1 // A conversion cuts towards 0, so it rounds only what is positive.
	copy(u.Vector(i), values)
	panel, lane := u.rough[i/Width*u.depth():], uint(i)%Width
	for k, x := range values {
		panel[k/2][lane][k%2] = int16(int32(one*x+(lift+0.5)) - lift)
	}
}

// Match is a vector, by its place in its set, and its product with another.
type Match struct {
	Place   int
	Product float64
}

// Matcher finds the unit vectors whose products with some others are the greatest in magnitude. It takes all the
// products roughly, in 16 bits, which is four times as fast, and then exactly for the few that could be among the best.
// It reuses its memory.
type Matcher struct {
	xs, ys *Units
	block  Block

	places   []int
	vectors  [][]float64
	products []float64
	best     []Match
}

// Compare prepares for [Matcher.Best]. There are from 1 to [Width] xs.
func (m *Matcher) Compare(xs, ys *Units) {
	m.xs, m.ys = xs, ys
	m.block.reset(ys.count)
	if len(ys.rough) > 0 {
		roughProducts(m.block.results, m.block.stride, xs.rough, ys.rough)
	}
}

// Best gives the count best matches of vector i of the xs, from the best, or all if there are fewer. Of equal ones the
// earlier comes first. It passes over the place skip, unless that is negative. Call it once for each i.
// The result lasts until the next call.
func (m *Matcher) Best(i, count, skip int) []Match {
	m.shortlist(i, count, skip)
	m.vectors, m.products, m.best = m.vectors[:0], column.Zeros(m.products, len(m.places)), m.best[:0]
	for _, place := range m.places {
		m.vectors = append(m.vectors, m.ys.Vector(place))
	}
	kernel.AddDots(m.products, m.xs.Vector(i), m.vectors)
	for j, product := range m.products { // They are nearly in order, so insertion is quick.
		if math.IsNaN(product) {
			continue
		}
		match, at := Match{m.places[j], product}, len(m.best)
		for m.best = append(m.best, match); at > 0 && match.beats(m.best[at-1]); at-- {
			m.best[at] = m.best[at-1]
		}
		m.best[at] = match
		m.best = m.best[:min(count, len(m.best))]
	}
	return m.best
}

func (m Match) beats(other Match) bool {
	own, others := math.Abs(m.Product), math.Abs(other.Product)
	return own > others || own == others && m.Place < other.Place
}

// shortlist sets places to the count best by their rough products, and all that rounding may have kept from being so.
//
// Rounding moves a vector of n coordinates by at most e = √n/2, and so a rough product by at most 2·one·e + e².
func (m *Matcher) shortlist(i, count, skip int) {
	if skip >= 0 {
		m.block.Row(i)[skip] = math.NaN()
	}
	e := math.Sqrt(float64(m.xs.length)) / 2
	doubt, least := 2*(2*one*e+e*e), 0.0
	isZero := !slices.ContainsFunc(m.xs.Vector(i), func(x float64) bool { return x != 0 })
	m.places = m.places[:0]
	for place, rough := range m.block.Descending(i) {
		if math.Abs(rough) < least {
			break
		}
		if m.places = append(m.places, place); len(m.places) == count {
			if isZero { // All tie exactly, so the first will do.
				break
			}
			least = math.Abs(rough) - doubt
		}
	}
}
