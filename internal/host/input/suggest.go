package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// Nearest asks whether a name was meant, if text is a likely slip for one. Otherwise it gives the names.
func Nearest(text string, names []string) string {
	if name, ok := Slip(text, names); ok {
		return DidYouMean(name)
	}
	const longestList = 400
	return "the choices are " + Shorten(strings.Join(names, ", "), longestList)
}

// NearestFew is [Nearest] for a user's own names, which may be thousands. Of many, it gives only the most like text.
func NearestFew(text string, names []string) string {
	const mostListed, few = 10, 5
	if _, ok := Slip(text, names); ok || len(names) <= mostListed {
		return Nearest(text, names)
	}
	distance := make(map[string]int, len(names))
	for _, name := range names {
		distance[name] = slips(letters(text), letters(name))
	}
	nearest := slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return distance[a] - distance[b] })
	for i := range few {
		nearest[i] = Quote(nearest[i])
	}
	return fmt.Sprintf("the nearest of the %d names are %s", len(names), strings.Join(nearest[:few], ", "))
}

// DidYouMean suggests a name.
func DidYouMean(name string) string { return fmt.Sprintf("did you mean %s?", Quote(name)) }

// Slip finds the one name that text mistypes or abbreviates.
// It allows few slips, since the name nearest to a word such as "power" or "median" may mean something else.
func Slip(text string, names []string) (name string, ok bool) {
	const (
		lettersPerSlip = 4 // A word this long may have one slip, and one twice as long two.
		mostSlips      = 2
		shortestStem   = 3
	)
	typed := letters(text)
	length := utf8.RuneCountInString(typed)
	var bySlips [mostSlips + 2][]string // The last holds the names that text begins.
	for _, name := range names {
		meant := letters(name)
		allowed := min(max(length, utf8.RuneCountInString(meant))/lettersPerSlip, mostSlips)
		if count := slips(typed, meant); count <= allowed {
			bySlips[count] = append(bySlips[count], name)
		} else if length >= shortestStem && strings.HasPrefix(meant, typed) {
			bySlips[mostSlips+1] = append(bySlips[mostSlips+1], name)
		}
	}
	for _, candidates := range bySlips {
		if len(candidates) > 0 {
			return candidates[0], len(candidates) == 1
		}
	}
	return "", false
}

func letters(text string) string {
	return strings.ToLower(strings.TrimSpace(Shorten(text, longestQuoted)))
}

// slips is Levenshtein's distance: the letters added, dropped or changed. But two neighbours that changed places, the
// commonest slip in typing, count as one.
func slips(typed, meant string) int { return edlib.OSADamerauLevenshteinDistance(typed, meant) }
