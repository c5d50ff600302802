package tables

import (
	"fmt"
	"regexp"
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
			caption := `\caption{` + e.text(t.title) + `}\label{` + t.Label + "}"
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
		values := t.widest("", func(r row) string { return r.cells[column].value })
		mcses := t.widest("", func(r row) string { return " (" + r.cells[column].mcse + ")" }) - columnGap
		needed := max(values+mcses, width(name)+columnGap)
		if column == 0 || needed > room {
			parts, room = append(parts, nil), points+columnGap/2.0
		}
		parts[len(parts)-1], room = append(parts[len(parts)-1], column), room-needed
	}
	return parts
}

// widest is the width of a column, with the gap after it.
func (t Table) widest(header string, cell func(row) string) float64 {
	var before, after float64 // The widest text on each side of the decimal point.
	for _, r := range t.rows {
		text := cell(r)
		point := len(text)
		if n, ok := readNumeral(text); ok {
			point = len(n.whole)
		}
		before, after = max(before, width(text[:point])), max(after, width(text[point:]))
	}
	return max(width(header), before+after) + columnGap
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

var notInLabel = regexp.MustCompile(`[^A-Za-z0-9:.]+`)

// tabular gives each statistic two columns: its values, and their MCSEs. A mark hangs in the gap after them.
func (t Table) tabular(e *escaper, rows []row, columns []int) string {
	var header []string
	var alignment string
	fields := make([][]string, len(rows))
	for key, name := range t.keys {
		texts, numeric := aligned(e, rows, func(r row) string { return r.keys[key] })
		side := "l"
		if numeric {
			side = "r"
		}
		header, alignment = append(header, e.text(name)), alignment+side
		for i := range rows {
			fields[i] = append(fields[i], texts[i])
		}
	}
	for _, column := range columns {
		values, _ := aligned(e, rows, func(r row) string { return r.cells[column].value })
		header, alignment = append(header, `\multicolumn{2}{c}{`+e.text(t.statistics[column])+"}"), alignment+`r@{\ }l`
		for i, r := range rows {
			fields[i] = append(fields[i], values[i], r.cells[column].afterValue(e))
		}
	}
	lines := []string{`\begin{tabular}{@{}` + alignment + `}`, `\toprule`, strings.Join(header, " & ") + ` \\`}
	for i, r := range rows {
		if i == 0 || r.measure != rows[i-1].measure {
			lines = append(lines, `\midrule`)
			if t.measures > 1 {
				heading := fmt.Sprintf(`\multicolumn{%d}{@{}l}{\emph{%s}} \\`, len(fields[i]), e.text(r.measure))
				lines = append(lines, heading)
			}
		}
		lines = append(lines, strings.Join(fields[i], " & ")+` \\`)
	}
	return strings.Join(append(lines, `\bottomrule`, `\end{tabular}`), "\n")
}

func (c cell) afterValue(e *escaper) (text string) {
	if c.mcse != "" {
		text = "(" + e.cell(c.mcse) + ")"
	}
	if c.marks != "" {
		text += `\rlap{\textsuperscript{` + e.text(c.marks) + "}}"
	}
	return text
}

// aligned sets a column's texts so that, flush right, its numbers align on their decimal points. It pads each number
// with a blank as wide as the decimals and the power of ten that it lacks, which takes no package.
// It also reports whether the column has any number.
func aligned(e *escaper, rows []row, text func(row) string) (texts []string, numeric bool) {
	var decimals, power string // The longest of each.
	for _, r := range rows {
		if n, ok := readNumeral(text(r)); ok {
			numeric, decimals, power = true, longer(decimals, n.decimals), longer(power, n.power)
		}
	}
	for _, r := range rows {
		var lacking string
		if n, ok := readNumeral(text(r)); ok {
			lacking = decimals[len(n.decimals):]
			if n.power == "" && power != "" {
				lacking += `{\times}10^{` + power + "}"
			} else if len(n.power) < len(power) {
				lacking += "{}^{" + power[len(n.power):] + "}"
			}
		}
		if lacking != "" {
			lacking = `\hphantom{$` + lacking + "$}"
		}
		texts = append(texts, e.cell(text(r))+lacking)
	}
	return texts, numeric
}

func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}
