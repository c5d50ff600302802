// Package report writes the pages that explain results: HTML that needs no network, and Markdown.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/figures"
)

// Signature is in every page, and tells the program's pages from a user's.
const Signature = "Written by imputesim"

// Origin is what made a page.
type Origin struct{ Version, Command string }

// Page is a report's content, apart from its format.
type Page struct {
	Title    string
	Lead     []string
	Sections []Section
}

// Section is shown in the order of its fields.
type Section struct {
	ID, Title  string
	Minor      bool
	Paragraphs []string
	Table      table.Grid
	RowLinks   []string // If set, each row's first cell links there.
	Figures    []Picture
	Code       string
	Links      []Link
}

// Picture is a figure's files, without their extension, and the words that stand for it.
type Picture struct{ Path, Alt string }

// Link points to a file beside the page.
type Link struct{ Text, Path string }

func pictures(folder string, drawn ...figures.Figure) (all []Picture) {
	for _, figure := range drawn {
		all = append(all, Picture{folder + figure.Name, figure.Title})
	}
	return all
}

//go:embed page.html
var pageTemplate string

// tone picks a cell's colour from its words, which always say the same thing.
func tone(text string) string {
	switch text {
	case "calibrated", "holds":
		return "good"
	case "liberal", "fails":
		return "bad"
	case "conservative":
		return "low"
	}
	return ""
}

// WriteHTML writes the page with its style inside it.
func (p Page) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{"tone": tone, "signature": func() string { return Signature }}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

var markdownEscaper = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`, "_", `\_`)

// WriteMarkdown writes the page for a repository's web view, where there are no HTML or SVG files to link to.
func (p Page) WriteMarkdown(w io.Writer) error {
	blocks := []string{"# " + p.Title}
	addParagraphs := func(paragraphs []string) {
		for _, paragraph := range paragraphs {
			blocks = append(blocks, markdownEscaper.Replace(paragraph))
		}
	}
	addParagraphs(p.Lead)
	for _, s := range p.Sections {
		heading := "## "
		if s.Minor {
			heading = "### "
		}
		blocks = append(blocks, heading+markdownEscaper.Replace(s.Title))
		addParagraphs(s.Paragraphs)
		if len(s.Table.Rows) > 0 {
			blocks = append(blocks, markdownTable(s.Table, s.RowLinks))
		}
		for _, picture := range s.Figures {
			blocks = append(blocks, "!["+picture.Alt+"]("+picture.Path+".png)")
		}
		if s.Code != "" {
			blocks = append(blocks, "```\n"+s.Code+"\n```")
		}
		for _, link := range s.Links {
			blocks = append(blocks, markdownLink(link.Text, link.Path))
		}
	}
	_, err := io.WriteString(w, strings.Join(append(blocks, Signature+"; edits here are overwritten."), "\n\n")+"\n")
	return err
}

func markdownLink(text, path string) string {
	if strings.HasPrefix(path, "#") {
		return markdownEscaper.Replace(text)
	}
	return "[" + markdownEscaper.Replace(text) + "](" + strings.TrimSuffix(path, "report.html") + ")"
}

func markdownTable(grid table.Grid, links []string) string {
	lines := []string{"| " + strings.Join(grid.Header, " | ") + " |", strings.Repeat("| --- ", len(grid.Header)) + "|"}
	for i, row := range grid.Rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = markdownEscaper.Replace(cell)
		}
		if links != nil {
			cells[0] = markdownLink(row[0], links[i])
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}
