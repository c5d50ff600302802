// Package page writes a document as HTML that needs no network and no other file, or as Markdown.
//
// A [Page] is plain content: paragraphs, tables and figures, in sections. It knows nothing of what they report.
// All of its text is taken as text, so a user's words can go in as they are.
package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/plots"
)

// Signature is in every page, and tells the program's pages from a user's.
const Signature = "Written by imputesim"

// Page is a document's content, apart from its format. It is shown in the order of its fields.
type Page struct {
	Back    Link // To the page above this one, if there is one.
	Title   string
	Subject string // What the page is about, in a sentence or two under its title. Only in HTML.
	Lead    []string
	Links   []Link // To the files that a reader wants first.
	// Opening holds the sections that come before the contents list.
	Opening  []Section
	Contents bool // List the sections.
	Sections []Section
}

// Section is shown in the order of its fields. One with nothing under its title is left out.
type Section struct {
	ID, Title  string // Without an ID, the title gives one.
	Minor      bool   // It belongs to the last section that is not minor.
	Paragraphs []string
	Table      table.Grid
	RowLinks   []string // If set, each row's first cell links there.
	Listing    Listing  // Only in HTML.
	Figures    []Picture
	Code       string
	Links      []Link
}

// Picture is a figure. In HTML the chart is drawn into the page, once for wide screens and once for phones,
// and its title and caption are text.
type Picture struct {
	plots.Figure
	Alt string // What the chart shows, for a reader who can't see it. By default its title.
	// Path names the figure's own PNG and SVG, without their extension, if it has such files. Markdown needs them.
	Path string
	// Hover lists points of the chart that show their names to a pointer. The arrow keys visit them in this order.
	Hover []plots.Dot
}

// Link points to a file beside the page, or to "#" and a section's ID.
type Link struct{ Text, Path string }

func (s Section) empty() bool {
	return len(s.Paragraphs)+len(s.Table.Rows)+len(s.Listing.Rows)+len(s.Figures)+len(s.Code)+len(s.Links) == 0
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the ID that a repository's web view gives a heading. HTML pages use it too.
func anchor(title string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

// shown is the page without its empty sections, and with a distinct ID for each of the rest.
func (p Page) shown() Page {
	taken := map[string]bool{"": true}
	keep := func(sections []Section) (kept []Section) {
		for i, s := range sections {
			next := slices.IndexFunc(sections[i+1:], func(part Section) bool { return !part.Minor || !part.empty() })
			if hasParts := !s.Minor && next >= 0 && sections[i+1+next].Minor; s.empty() && !hasParts {
				continue
			}
			for s.ID = cmp.Or(s.ID, anchor(s.Title)); taken[s.ID]; {
				s.ID += "-"
			}
			taken[s.ID], kept = true, append(kept, s)
		}
		return kept
	}
	p.Opening, p.Sections = keep(p.Opening), keep(p.Sections)
	return p
}
