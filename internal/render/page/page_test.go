package page

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/plots"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text bytes.Buffer
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expect(t *testing.T, text string, parts map[string]bool) {
	t.Helper()
	for part, wanted := range parts {
		if strings.Contains(text, part) != wanted {
			t.Errorf("holds %q: want %v", part, wanted)
		}
	}
}

func TestAUsersTextStaysText(t *testing.T) {
	const text = `</script><i>a|b*_[c]`
	grid := table.Grid{Header: []string{text}, Rows: [][]string{{text}}}
	picture := Picture{Figure: plots.Figure{Title: text, Caption: text, Chart: plots.Curves{}}, Path: "figure"}
	p := Page{Title: text, Lead: []string{text}, Contents: true, Sections: []Section{
		{Title: text, Paragraphs: []string{text}, Table: grid, Listing: Listing{Grid: grid},
			Figures: []Picture{picture}},
	}}
	expect(t, written(t, p.WriteHTML), map[string]bool{"<i>": false, "<h1>&lt;/script&gt;&lt;i&gt;a|b*_[c]</h1>": true})
	markdown := written(t, p.WriteMarkdown)
	expect(t, markdown, map[string]bool{"a|b": false, `| \</script>\<i>a\|b\*\_\[c] |`: true})
}

func TestAnEmptySectionIsLeftOut(t *testing.T) {
	p := Page{Contents: true, Sections: []Section{
		{Title: "Hollow"}, {Title: "Hollow part", Minor: true},
		{Title: "Same"}, {Title: "Same", Minor: true, Paragraphs: []string{"0.05 ± 0.01"}},
	}}
	expect(t, written(t, p.WriteHTML), map[string]bool{
		"Hollow": false, "<script": false, "0.05\u00a0±\u00a00.01": true,
		`href="#same"`: true, `id="same"`: true, `href="#same-"`: true, `id="same-"`: true,
	})
}

func TestMarkdownLinksToAHeading(t *testing.T) {
	claim := Section{ID: "claim-1", Title: "Claim 1. var(Δ)", Code: "x"}
	p := Page{Links: []Link{{"There", "#claim-1"}}, Sections: []Section{claim}}
	expect(t, written(t, p.WriteMarkdown), map[string]bool{"[There](#claim-1-varδ)": true})
}

func TestAListingSaysWhatItLeavesOut(t *testing.T) {
	rows := make([]int, MostRows+7)
	for i := range rows {
		rows[i] = i
	}
	listing := NewListing([]table.Column[int]{{Name: "row", Value: strconv.Itoa}}, rows, "", "all.csv")
	html := written(t, Page{Sections: []Section{{Title: "Rows", Listing: listing}}}.WriteHTML)
	expect(t, html, map[string]bool{
		"holds the first 50,000 of 50,007 rows, and leaves out the other 7. All are in all.csv.": true,
		"Without script, only the first 200 of 50,007 rows":                                      true,
		">199</td>": true, ">200</td>": false,
	})
	_, data, _ := strings.Cut(html, `<script type="application/json">`)
	var held struct {
		Rows [][]string `json:"rows"`
	}
	if err := json.NewDecoder(strings.NewReader(data)).Decode(&held); err != nil || len(held.Rows) != MostRows {
		t.Errorf("the script gets %d rows: %v", len(held.Rows), err)
	}
}
