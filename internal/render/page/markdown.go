package page

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
)

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "_", `\_`, "[", `\[`, "`", "\\`", "&", `\&`, "$", `\$`, "~", `\~`,
)

// MarkdownText is text that Markdown shows as it is, on one line.
func MarkdownText(text string) string { return markdownEscaper.Replace(table.Printable(text)) }

// WriteMarkdown writes the page for a repository's web view. That has no HTML or SVG files to link to,
// and makes its own list of contents.
func (p Page) WriteMarkdown(w io.Writer) error {
	p = p.shown()
	blocks := slices.Concat([]string{"# " + MarkdownText(p.Title)}, markdownParagraphs(p.Lead), markdownLinks(p.Links))
	var anchors []string
	for _, s := range slices.Concat(p.Opening, p.Sections) {
		blocks = append(blocks, s.markdown()...)
		anchors = append(anchors, "](#"+s.ID+")", "](#"+anchor(s.Title)+")")
	}
	blocks = append(blocks, Signature+"; edits here are overwritten.")
	_, err := strings.NewReplacer(anchors...).WriteString(w, strings.Join(blocks, "\n\n")+"\n")
	return err
}

func (s Section) markdown() []string {
	heading := "## "
	if s.Minor {
		heading = "### "
	}
	blocks := append([]string{heading + MarkdownText(s.Title)}, markdownParagraphs(s.Paragraphs)...)
	if len(s.Table.Rows) > 0 {
		blocks = append(blocks, MarkdownTable(s.Table, s.RowLinks))
	}
	for _, picture := range s.Figures {
		blocks = append(blocks, "!["+MarkdownText(cmp.Or(picture.Alt, picture.Title))+"]("+picture.Path+".png)")
	}
	if s.Code != "" {
		blocks = append(blocks, "```\n"+s.Code+"\n```")
	}
	return append(blocks, markdownLinks(s.Links)...)
}

// markdownParagraphs applies [MarkdownText] to each paragraph.
func markdownParagraphs(paragraphs []string) (blocks []string) {
	for _, paragraph := range paragraphs {
		blocks = append(blocks, MarkdownText(paragraph))
	}
	return blocks
}

func markdownLinks(links []Link) (blocks []string) {
	for _, link := range links {
		blocks = append(blocks, link.markdown())
	}
	return blocks
}

// markdown links to a run's folder in place of its report, which a repository doesn't hold.
func (l Link) markdown() string {
	return "[" + MarkdownText(l.Text) + "](" + strings.TrimSuffix(l.Path, "report.html") + ")"
}

// MarkdownTable is a grid as a table. If there are links, each row's first cell has one.
func MarkdownTable(grid table.Grid, links []string) string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	lines := []string{line(markdownParagraphs(grid.Header)), line(slices.Repeat([]string{"---"}, len(grid.Header)))}
	for i, row := range grid.Rows {
		cells := markdownParagraphs(row)
		if links != nil {
			cells[0] = Link{row[0], links[i]}.markdown()
		}
		lines = append(lines, line(cells))
	}
	return strings.Join(lines, "\n")
}
