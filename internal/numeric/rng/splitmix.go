package rng

import "math/bits"

// SplitMix is the SplitMix64 generator (Steele, Lea and Flood, 2014): a counter that steps by [Golden], and is
// scrambled. Any value is a good seed, so it serves to stretch one random word into many.
type SplitMix uint64

// Golden is 2⁶⁴ over the golden ratio.
const Golden = 0x9e3779b97f4a7c15

// Next draws 64 random bits.
func (s *SplitMix) Next() uint64 {
	*s += Golden
	return Scramble(uint64(*s))
}

// Uniform draws strictly between 0 and 1.
func (s *SplitMix) Uniform() float64 { return unit(s.Next()) }

// Scramble is SplitMix64's output function. It turns a counter into bits that look random.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// TwoBelow makes two independent whole numbers of one random word: from 0 to m − 1, and from 0 to n − 1.
// They are the word's first two digits in those bases, so each pair's chance is right to a factor of 1 ± m·n/2⁶⁴.
func TwoBelow(word uint64, m, n int) (first, second int) {
	high, rest := bits.Mul64(word, uint64(m))
	low, _ := bits.Mul64(rest, uint64(n))
	return int(high), int(low)
}
