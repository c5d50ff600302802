package tables

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A part of a table is sized for a page of LaTeX's article class, in \footnotesize.
const (
	// ArticleWidth is that page's text width, in inches.
	ArticleWidth = 4.77

	pointsInAnInch = 72.27
	columnGap      = 9  // In points.
	linesInAPart   = 50 // The lines that fit on the page, notes included.
	linesOfHeading = 2  // The lines that each further measure's heading takes.
	linesOfFrame   = 6  // The lines that the caption, the header and the rules take.
)

// LaTeX writes the table for booktabs, and needs no other package. A table that is wider than inches,
// or longer than a page, is continued in further parts, so that no number falls off the page.
func (t Table) LaTeX(inches float64) (text string, warnings []string) {
	var e escaper
	notes := e.text(t.notes)
	linesOfNotes := int(width(t.notes)/(inches*pointsInAnInch)) + 1
	rowsInAPart := max(linesInAPart-linesOfFrame-linesOfNotes-linesOfHeading*(t.measures-1), linesInAPart/5)

	var parts []string
	for _, columns := range t.columnParts(inches * pointsInAnInch) {
		for rows := range slices.Chunk(t.rows, rowsInAPart) {
			caption := `\caption{` + e.text(t.title) + "}"
			if len(parts) > 0 {
				caption = `\tablename~\thetable, continued\par`
			}
			parts = append(parts, strings.Join([]string{
				`\begin{table}[htbp]`, `\centering`, caption, `\smallskip\footnotesize`,
				fmt.Sprintf(`\setlength{\tabcolsep}{%gpt}`, columnGap/2.0),
				t.tabular(&e, rows, columns),
				`\par\smallskip\raggedright ` + notes, `\end{table}`,
			}, "\n")+"\n")
		}
	}
	const mostWaiting = 12 // LaTeX fails if too many floats wait for a page, so \clearpage flushes them.
	var groups []string
	for group := range slices.Chunk(parts, mostWaiting) {
		groups = append(groups, strings.Join(group, "\n"))
	}
	return "% Needs \\usepackage{booktabs}.\n" + strings.Join(groups, "\\clearpage\n"), e.warnings()
}

// columnParts splits the statistics into groups that each fit, with the keys, in a width of points.
func (t Table) columnParts(points float64) (parts [][]int) {
	for key, name := range t.keys {
		points -= t.widest(name, func(r row) string { return r.keys[key] })
	}
	var room float64
	for column, name := range t.statistics {
		needed := t.widest(name, func(r row) string { return r.cells[column].String() })
		if column == 0 || needed > room {
			parts, room = append(parts, nil), points+columnGap
		}
		parts[len(parts)-1], room = append(parts[len(parts)-1], column), room-needed
	}
	return parts
}

// widest is the width of a column, with the gap after it.
func (t Table) widest(header string, cell func(row) string) float64 {
	most := width(header)
	for _, r := range t.rows {
		most = max(most, width(cell(r)))
	}
	return most + columnGap
}

// width is, in points, a little over the room that a text takes in 8-point Computer Modern.
func width(text string) (points float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,ijlft", r):
			points += 2.9
		case strings.ContainsRune("()rs", r):
			points += 3.4
		case unicode.IsDigit(r):
			points += 4.3
		case unicode.IsLower(r) && r != 'm' && r != 'w' && r <= unicode.MaxASCII:
			points += 4.8
		default:
			points += 7
		}
	}
	return points
}

func (t Table) tabular(e *escaper, rows []row, columns []int) string {
	var header []string
	for _, key := range t.keys {
		header = append(header, e.text(key))
	}
	for _, column := range columns {
		header = append(header, e.text(t.statistics[column]))
	}
	alignment := strings.Repeat("l", len(t.keys)) + strings.Repeat("r", len(columns))
	lines := []string{`\begin{tabular}{@{}` + alignment + `@{}}`, `\toprule`, strings.Join(header, " & ") + ` \\`}
	for i, r := range rows {
		if i == 0 || r.measure != rows[i-1].measure {
			lines = append(lines, `\midrule`)
			if t.measures > 1 {
				lines = append(lines, fmt.Sprintf(`\multicolumn{%d}{@{}l}{\emph{%s}} \\`, len(header),
					e.text(r.measure)))
			}
		}
		var fields []string
		for _, key := range r.keys {
			fields = append(fields, e.cell(key))
		}
		for _, column := range columns {
			fields = append(fields, r.cells[column].latex(e))
		}
		lines = append(lines, strings.Join(fields, " & ")+` \\`)
	}
	return strings.Join(append(lines, `\bottomrule`, `\end{tabular}`), "\n")
}

// latex hangs the mark in the gap after the column, so that the numbers stay in line.
func (c cell) latex(e *escaper) string {
	text := e.cell(c.value)
	if c.mcse != "" {
		text += " (" + e.cell(c.mcse) + ")"
	}
	if c.marks != "" {
		text += `\rlap{\textsuperscript{` + e.text(c.marks) + "}}"
	}
	return text
}
