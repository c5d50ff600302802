package table

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/imputesim/internal/host/input"
)

// Name is a field as a name: without padding, and with accents written one way.
func Name(field string) string { return norm.NFC.String(strings.TrimSpace(field)) }

// Loosely is the same for names that differ only in letter case, or in the kind of their spaces.
func Loosely(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(Name(name)), " "))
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
	named := slices.DeleteFunc(slices.Clone(r.Header), func(column string) bool { return column == "" })
	switch {
	case strings.Contains(strings.Join(named, ""), "\x00"):
		cause = "the text looks like UTF-16; save it as UTF-8 or, for a table of features, use --encoding utf-16le"
	case len(named) == 1:
		cause = "the header is one field; part it with commas or, for a table of features, see --delimiter and --skip"
	}
	return input.At(r.File, r.headerLine, "no column is named %s; %s", input.Quote(name), cause)
}
