package tables

import (
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
)

// Markdown writes the title, the table and its notes.
func (t Table) Markdown() string {
	grid := table.Grid{Header: slices.Concat(t.keys, t.statistics)}
	if t.measures > 1 {
		grid.Header = slices.Insert(grid.Header, 0, "measure")
	}
	for _, r := range t.rows {
		var line []string
		if t.measures > 1 {
			line = append(line, r.measure)
		}
		line = append(line, r.keys...)
		for _, c := range r.cells {
			line = append(line, c.String())
		}
		grid.Rows = append(grid.Rows, line)
	}
	return page.MarkdownText(t.title) + "\n\n" + page.MarkdownTable(grid, nil) + "\n\n" +
		page.MarkdownText(t.notes) + "\n"
}
