// Package page writes a document as HTML that needs no network and no other file, or as Markdown.
//
// A [Page] is plain content: paragraphs, tables and figures, in sections. It knows nothing of what they report.
// All of its text is taken as text, so a user's words can go in as they are.
package page

import (
	"cmp"
	"fmt"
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
	Back  Link // To the page above this one, if there is one.
	Title string
	Lead  []string
	Links []Link // To the files that a reader wants first.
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
	Matrix     bool     // The table is read down as well as across, so it stays a table on a phone. Keep it narrow.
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
}

// Link points to a file beside the page, or to "#" and a section's ID.
type Link struct{ Text, Path string }

// The limits of a [Listing].
const (
	MostRows  = 50_000 // The most rows that a page holds, so that it opens at once.
	FirstRows = 200    // The rows that it shows at first, and to a reader without script.
)

// Listing is a long table that the reader can filter and sort. Give its rows with the most important first.
// A cell that starts with a number, as "0.05 ± 0.001" does, sorts and compares as that number.
type Listing struct {
	table.Grid
	Total int    // How many rows there are, if Grid has only the first of them. Grid needs no more than [MostRows].
	Order string // Ends the sentence "Rows are …", as "in order of p" does.
	File  string // Where all rows are.
}

func (l Listing) total() int { return max(l.Total, len(l.Rows)) }

// Held is the rows that the page holds as data, for its script.
func (l Listing) Held() [][]string { return l.Rows[:min(len(l.Rows), MostRows)] }

// Shown is the rows that the page holds as a plain table.
func (l Listing) Shown() Section {
	return Section{Table: table.Grid{Header: l.Header, Rows: l.Rows[:min(len(l.Rows), FirstRows)]}}
}

// WithoutScript tells a reader whose browser runs no script that rows are hidden, if any are.
func (l Listing) WithoutScript() string {
	if len(l.Rows) <= FirstRows {
		return ""
	}
	return fmt.Sprintf("Without script, only the first %d of %s are shown.", FirstRows, table.Plural(l.total(), "row"))
}

// Note gives the order of the rows, and says how many the page leaves out.
func (l Listing) Note() (note string) {
	if l.Order != "" {
		note = "Rows are " + l.Order + "."
	}
	if held := len(l.Held()); held < l.total() {
		note += fmt.Sprintf(" This page holds the first %s of %s, and leaves out the other %s.",
			table.Grouped(held), table.Plural(l.total(), "row"), table.Grouped(l.total()-held))
		if l.File != "" {
			note += " All are in " + l.File + "."
		}
	}
	return strings.TrimSpace(note)
}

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
