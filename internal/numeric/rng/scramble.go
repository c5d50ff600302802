package rng

import "math/bits"

// Scramble is SplitMix64's output function. It turns a counter into bits that look random.
func Scramble(x uint64) uint64 { return splitmix64(x) }

// TwoBelow makes two independent whole numbers of one random word: from 0 to m − 1, and from 0 to n − 1.
// They are the word's first two digits in those bases, so each pair's chance is right to a factor of 1 ± m·n/2⁶⁴.
func TwoBelow(word uint64, m, n int) (first, second int) {
	high, rest := bits.Mul64(word, uint64(m))
	low, _ := bits.Mul64(rest, uint64(n))
	return int(high), int(low)
}
