package page

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/plots"
)

//go:embed page.html page.css listing.js
var parts embed.FS

// WriteHTML writes the page with its style, its script and its figures inside it.
func (p Page) WriteHTML(w io.Writer) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"signature": func() string { return Signature },
		"style":     embedded[template.CSS]("page.css"),
		"script":    embedded[template.JS]("listing.js"),
		"prose":     strings.NewReplacer(" ± ", "\u00a0±\u00a0").Replace,
		"share":     share,
		"class":     class,
		"tones":     func() map[string]string { return tones },
		"linked":    func(grid table.Grid, links []string) linkedGrid { return linkedGrid{grid, links} },
		"listing":   newListingView,
		"picture":   newPictureView,
		"needsScript": func() bool {
			return slices.ContainsFunc(slices.Concat(p.Opening, p.Sections), func(s Section) bool {
				return len(s.Listing.Rows) > 0
			})
		},
	}).ParseFS(parts, "page.html")
	if err != nil {
		return err
	}
	return page.Execute(w, p.shown())
}

func embedded[T ~string](name string) func() (T, error) {
	return func() (T, error) {
		text, err := parts.ReadFile(name)
		return T(text), err
	}
}

// tones colour a cell by its word, alone or before a colon, which always says the same as the colour.
var tones = map[string]string{
	"calibrated": "good", "holds": "good", "safe": "good",
	"liberal": "bad", "fails": "bad", "unsafe": "bad",
	"conservative": "low",
}

// measured matches a number, alone or with its MCSE.
var measured = regexp.MustCompile(`^[-−+]?\d[\d.,e+-]*( ± \S+)?$`)

var counted = regexp.MustCompile(`^[\d,]+ \(<?(\d+%)\)$`)

// share is the percentage in a cell such as "445 (61%)", which is drawn as a bar behind it.
func share(cell string) string {
	if match := counted.FindStringSubmatch(cell); match != nil {
		return match[1]
	}
	return ""
}

// class is a cell's CSS class.
func class(cell string) string {
	if measured.MatchString(cell) || share(cell) != "" {
		return "number"
	}
	word, _, _ := strings.Cut(cell, ": ")
	return tones[word]
}

type linkedGrid struct {
	table.Grid
	Links []string
}

// listingView has a listing's first rows for the markup, and all that the page holds for the script.
type listingView struct {
	Note, Count string
	First       linkedGrid
	Rows        [][]string
}

func newListingView(l Listing) listingView {
	view := listingView{
		Note: l.note(MostRows), First: linkedGrid{Grid: l.first(FirstRows)}, Rows: l.first(MostRows).Rows,
	}
	if len(view.Rows) > FirstRows {
		view.Count = "Without script, only the first " + table.Grouped(FirstRows) + " of " +
			table.Plural(l.total(), "row") + " are shown."
	}
	return view
}

// phoneWidth, in inches, is drawn at about its true size on a phone, so that its text can be read there.
const phoneWidth = 3.6

type pictureView struct {
	Picture
	Wide   template.URL
	Narrow template.Srcset
}

func newPictureView(p Picture) (pictureView, error) {
	wide, err := dataURL(p.Chart, plots.Size{})
	if err != nil {
		return pictureView{}, err
	}
	narrow, err := dataURL(p.Chart, plots.Size{Width: phoneWidth})
	p.Alt = cmp.Or(p.Alt, p.Title)
	return pictureView{p, template.URL(wide), template.Srcset(narrow)}, err
}

func dataURL(chart plots.Chart, size plots.Size) (string, error) {
	var svg bytes.Buffer
	err := plots.Figure{Chart: chart}.Write(&svg, plots.SVG, size)
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()), err
}
