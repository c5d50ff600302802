package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/plots"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed cards.css
	cards string
	//go:embed listing.js
	listingScript string
	//go:embed hover.js
	hoverScript string
)

// The widths at which a chart is drawn. The narrow one is shown at about its true size on a phone, so that its text
// can be read there.
var wide, narrow = plots.Size{}, plots.Size{Width: 3.6}

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"signature": func() string { return Signature },
	"style":     func() template.CSS { return template.CSS(style) },
	"cards":     func() template.CSS { return template.CSS(cards) },
	"script":    func() template.JS { return template.JS(listingScript + hoverScript) },
	"tones":     func() map[string]string { return tones },
	"prose":     strings.NewReplacer(" ± ", "\u00a0±\u00a0").Replace,
	"measured":  measured.String,
	"class":     class,
	"wide":      chartURL[template.URL](wide),
	"narrow":    chartURL[template.Srcset](narrow),
	"table":     func(s Section) tableView { return newTableView(s.Table, s.RowLinks, len(s.Table.Rows)) },
	"firstRows": func(l Listing) tableView { return newTableView(l.Grid, nil, FirstRows) },
	"hover":     hoverData,
}).Parse(layout))

// WriteHTML writes the page with its style, its script and its figures inside it.
func (p Page) WriteHTML(w io.Writer) error { return pageTemplate.Execute(w, p.shown()) }

// NeedsScript reports whether anything on the page responds to the reader.
func (p Page) NeedsScript() bool {
	return slices.ContainsFunc(slices.Concat(p.Opening, p.Sections), func(s Section) bool {
		return len(s.Listing.Rows) > 0 || slices.ContainsFunc(s.Figures, func(p Picture) bool { return p.Hover != nil })
	})
}

// chartURL returns a function that draws a chart at a size, as an SVG in a data URL.
func chartURL[URL ~string](size plots.Size) func(plots.Chart) (URL, error) {
	return func(chart plots.Chart) (URL, error) {
		var svg bytes.Buffer
		err := plots.Figure{Chart: chart}.Write(&svg, plots.SVG, size)
		return URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
	}
}

// hoverData gives the script the names of a picture's points, and their places in each of its two drawings.
// A place is across and then down, in thousandths of the picture.
func hoverData(p Picture) any {
	dots := slices.DeleteFunc(slices.Clone(p.Hover), func(d plots.Dot) bool { // Those that are not drawn.
		return math.IsNaN(d.X+d.Y) || math.IsInf(d.X+d.Y, 0)
	})
	places := func(size plots.Size) [][2]int {
		locate, all := plots.Figure{Chart: p.Chart}.Locator(size), make([][2]int, len(dots))
		for i, dot := range dots {
			across, down := locate(dot.X, dot.Y)
			all[i] = [2]int{int(math.Round(1000 * across)), int(math.Round(1000 * down))}
		}
		return all
	}
	names := make([]string, len(dots))
	for i, dot := range dots {
		names[i] = dot.Name
	}
	return map[string]any{"names": names, "wide": places(wide), "narrow": places(narrow)}
}
