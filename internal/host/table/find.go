package table

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/imputesim/internal/host/input"
)

// Name is a field as a name: without padding, and with accents written one way.
func Name(field string) string { return norm.NFC.String(strings.TrimSpace(field)) }

// loosely is the same for names that differ only in letter case, or in the kind of their spaces.
func loosely(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(Name(name)), " "))
}

// names finds columns in maps, since a sample sheet may ask for every one.
type names struct {
	exact  map[string]int // The first column of each name.
	loose  map[string]int // The same, by [loosely]. It is nil until a name has no exact match.
	shared map[string]bool
}

// indexHeader maps the columns' names, and refuses one that is repeated unless the dialect allows that.
func (r *Reader) indexHeader() error {
	r.names = names{exact: make(map[string]int, len(r.Header)), shared: map[string]bool{}}
	for i, name := range r.Header {
		_, repeated := r.names.exact[name]
		switch {
		case !repeated:
			r.names.exact[name] = i
		case name == "" || r.dialect.Repeats:
			r.names.shared[name] = true
		default:
			return r.Fault("two columns are named %s", input.Quote(name))
		}
	}
	return nil
}

// Find is the index of a column, or −1. Letter case counts only where it tells two columns apart.
func (r *Reader) Find(name string) int {
	if index, found := r.names.exact[Name(name)]; found {
		return index
	}
	if r.names.loose == nil {
		r.names.loose = make(map[string]int, len(r.Header))
		for i, column := range slices.Backward(r.Header) {
			r.names.loose[loosely(column)] = i
		}
	}
	if index, found := r.names.loose[loosely(name)]; found {
		return index
	}
	return -1
}

// IsShared reports whether another column has the name of this one.
func (r *Reader) IsShared(index int) bool { return r.names.shared[r.Header[index]] }

// Require is the index of a column that must be there. Its error names the likely cause.
func (r *Reader) Require(name string) (int, error) {
	if index := r.Find(name); index >= 0 {
		return index, nil
	}
	all := strings.Join(r.Header, "")
	cause := input.Nearest(name, r.Header)
	named := len(slices.DeleteFunc(slices.Clone(r.Header), func(column string) bool { return column == "" }))
	switch {
	case strings.Contains(all, "\x00"):
		cause = "the text looks like UTF-16; " + r.cure("use --encoding utf-16le")
	case r.dialect.Wanted != nil && named > 1: // Titles and the usual delimiters have been tried.
	case r.dialect.Wanted != nil && r.dialect.Delimiter == 0:
		cause = "no comma, tab or semicolon parts the header; " + r.cure("use --delimiter to say what does")
	case strings.HasPrefix(all, "sep=") || named == 1 && !strings.ContainsAny(all, ";\t|,"):
		cause = "this line looks like a title, not a header; " +
			r.cure("pass over it with --skip "+strconv.Itoa(r.headerLine))
	case strings.Count(all, ";") >= named:
		cause = "its fields are parted by semicolons; " +
			r.cure("use --delimiter ';', with --decimal ',' if numbers have commas")
	case strings.Count(all, "\t") >= named:
		cause = "its fields are parted by tabs; " + r.cure("use --delimiter tab")
	case named == 1:
		cause = "the header is one field; " +
			r.cure("use --delimiter to say what parts the fields, or --skip LINES to pass over a title")
	}
	return 0, input.At(r.File, r.headerLine, "no column is named %s; %s", input.Quote(name), cause)
}
