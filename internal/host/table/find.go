package table

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
)

// Name is a field as a name: without padding, and with accents written one way.
func Name(field string) string { return norm.NFC.String(strings.TrimSpace(field)) }

// Spaced is a name with one plain space between its words.
func Spaced(name string) string { return strings.Join(strings.Fields(name), " ") }

// Loosely is the same for names that differ only in letter case, or in the kind of their spaces.
func Loosely(name string) string { return strings.ToLower(Spaced(Name(name))) }

// Phrases yields the start and the end of each part of a name that has at most longest bytes, and that splits no run
// of letters and digits. So c1 is a phrase of "Area c1.raw", but not of c10.
func Phrases(name string, longest int) iter.Seq2[int, int] {
	const longestName = 400 // A path to a file is shorter, and longer text would take long.
	return func(yield func(start, end int) bool) {
		if len(name) > longestName {
			return
		}
		edges := wordEdges(name)
		for i, start := range edges {
			for _, end := range edges[i+1:] {
				if end-start > longest {
					break
				}
				if !yield(start, end) {
					return
				}
			}
		}
	}
}

// wordEdges are the places in a name that don't lie between two letters or digits.
func wordEdges(name string) (edges []int) {
	afterWord := false
	for i, r := range name {
		inWord := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
		if !afterWord || !inWord {
			edges = append(edges, i)
		}
		afterWord = inWord
	}
	return append(edges, len(name))
}

// LooseSet holds the names as [Loosely] gives them.
func LooseSet(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[Loosely(name)] = true
	}
	return set
}

// indexHeader maps the columns' names, and refuses one that is repeated unless the dialect allows that.
func (r *Reader) indexHeader() error {
	r.exact, r.shared = make(map[string]int, len(r.Header)), map[string]bool{}
	for i, name := range slices.Backward(r.Header) {
		if _, repeated := r.exact[name]; repeated {
			r.shared[name] = true
		}
		if r.shared[name] && name != "" && !r.dialect.Repeats {
			return r.Fault("two columns are named %s", input.Quote(name))
		}
		r.exact[name] = i
	}
	return nil
}

// Find is the index of a column, or −1. Letter case counts only where it tells two columns apart.
func (r *Reader) Find(name string) int {
	if index, found := r.exact[Name(name)]; found {
		return index
	}
	if r.loose == nil { // It is seldom needed, and costs a wide table megabytes.
		r.loose = map[string]int{}
		for i, column := range slices.Backward(r.Header) {
			r.loose[Loosely(column)] = i
		}
	}
	if index, found := r.loose[Loosely(name)]; found {
		return index
	}
	return -1
}

// Has reports whether there is such a column.
func (r *Reader) Has(name string) bool { return r.Find(name) >= 0 }

// Require is the index of a column that must be there, and be the only one of its name.
func (r *Reader) Require(name string) (int, error) {
	index := r.Find(name)
	switch {
	case index < 0:
		return 0, r.NoColumn(name)
	case r.shared[r.Header[index]]:
		return 0, input.At(r.File, 0, "two columns are named %s; rename the one that is not meant", input.Quote(name))
	}
	return index, nil
}

// NoColumn is the error for a name that no column has. It gives the likely cause.
func (r *Reader) NoColumn(name string) error {
	cause := input.NearestFew(name, r.Header)
	named := list.Where(r.Header, func(column string) bool { return column != "" })
	switch {
	case strings.Contains(strings.Join(named, ""), "\x00"):
		cause = "the text looks like UTF-16; save it as UTF-8 or, for a table of features, use --encoding utf-16le"
	case len(named) == 1:
		cause = "the header is one field; part it with commas or, for a table of features, see --delimiter and --skip"
	}
	return input.At(r.File, r.headerLine, "no column is named %s; %s", input.Quote(name), cause)
}
