package rng

// Scramble is SplitMix64's output function. It turns a counter into bits that look random.
func Scramble(x uint64) uint64 { return splitmix64(x) }
