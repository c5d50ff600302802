package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/plots"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed listing.js
	script string
)

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"signature": func() string { return Signature },
	"style":     func() template.CSS { return template.CSS(style) },
	"script":    func() template.JS { return template.JS(script) },
	"tones":     func() map[string]string { return tones },
	"prose":     strings.NewReplacer(" ± ", "\u00a0±\u00a0").Replace,
	"class":     class,
	"wide":      chartURL[template.URL](plots.Size{}),
	// At this width a chart is shown at about its true size on a phone, so that its text can be read there.
	"narrow": chartURL[template.Srcset](plots.Size{Width: 3.6}),
}).Parse(layout))

// WriteHTML writes the page with its style, its script and its figures inside it.
func (p Page) WriteHTML(w io.Writer) error { return pageTemplate.Execute(w, p.shown()) }

// NeedsScript reports whether anything on the page responds to the reader.
func (p Page) NeedsScript() bool {
	return slices.ContainsFunc(slices.Concat(p.Opening, p.Sections), func(s Section) bool {
		return len(s.Listing.Rows) > 0
	})
}

// tones gives the CSS class that colours a verdict, in a cell such as "liberal" or "liberal: 0.12".
var tones = map[string]string{
	"calibrated": "good", "holds": "good", "safe": "good",
	"liberal": "bad", "fails": "bad", "unsafe": "bad",
	"conservative": "low",
}

// measured matches a number, alone or with its MCSE or its percentage.
var measured = regexp.MustCompile(`^[-−+]?\d[\d.,e+-]*( ± \S+| \(\S+%\))?$`)

// class is a cell's CSS class.
func class(cell string) string {
	if measured.MatchString(cell) {
		return "number"
	}
	word, _, _ := strings.Cut(cell, ": ")
	return tones[word]
}

// chartURL returns a function that draws a chart at a size, as an SVG in a data URL.
func chartURL[URL ~string](size plots.Size) func(plots.Chart) (URL, error) {
	return func(chart plots.Chart) (URL, error) {
		var svg bytes.Buffer
		err := plots.Figure{Chart: chart}.Write(&svg, plots.SVG, size)
		return URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
	}
}
