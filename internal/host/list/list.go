// Package list picks items from a slice and leaves it as it is, which the standard package slices doesn't do.
package list

// Where lists the items that pass a test, in order. It is nil if none does.
func Where[S ~[]T, T any](items S, passes func(T) bool) (kept S) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Distinct lists the items without their repeats, in the order in which they first appear.
func Distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return Where(items, func(item T) bool {
		isFirst := !seen[item]
		seen[item] = true
		return isFirst
	})
}
