// Package kernel has the loops that take most of a simulation's time: it draws and sums columns in bulk, for stream
// version 2, and searches for neighbours and for a tree's splits.
//
// Each loop exists twice: in AVX2 assembly, and as a portable twin in Go.
// The processor decides between them at start-up, and GODEBUG=cpu.avx2=off forces the twin. Both give the same bits
// on every machine, which three rules ensure:
//
//   - Work comes in groups of four, a value to a lane, and the twin adds in the order that the lanes do.
//   - A draw is a function of one 64-bit word, so the order in which rare cases are settled doesn't matter.
//   - Only +, -, *, / and the square root round. Go may fuse x*y + z into one rounding, on arm64 and with GOAMD64=v3,
//     so a product that is added to is converted explicitly. The standard exp and log differ by processor, so the
//     package has its own.
package kernel

// GroupSize is how many values the loops take at a time: the float64s in an AVX2 register.
const GroupSize = 4

// inGroups rounds n down to a multiple of [GroupSize].
func inGroups(n int) int { return n &^ (GroupSize - 1) }

// RoundUp rounds n up to a multiple of [GroupSize].
func RoundUp(n int) int { return inGroups(n + GroupSize - 1) }
