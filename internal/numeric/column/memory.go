package column

import "slices"

// A replicate must not allocate, so each of these works in the memory of old if that is large enough.

// Room is an empty slice with room for n elements. One that grew bit by bit would leave several times that as garbage.
func Room[T any](old []T, n int) []T { return slices.Grow(old[:0], n) }

// Resize gives n elements. Those that old had room for keep their values, so a slice of slices keeps all its memory.
func Resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

// Zeros gives n elements of the zero value.
func Zeros[T any](old []T, n int) []T {
	zeros := Resize(old, n)
	clear(zeros)
	return zeros
}

// Counting gives the numbers from 0 to n − 1.
func Counting(old []int32, n int) []int32 {
	numbers := Resize(old, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
