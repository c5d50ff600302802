package scan

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// leftOut counts what was not used.
type leftOut struct {
	featuresInRows       bool
	unlabelled, inOthers int
	texts                []string
	mixed                int // Of the texts, those that have numbers too.
	unnamedColumns       int
	rowNumbers           []string
	annotations          []string // Text columns beside features in rows.
}

func (s *scanner) leaveOutText(c *Column) {
	switch {
	case c.IsHelper:
		return
	case isUnnamed(c.Key) && !s.featuresInRows:
		s.unnamedColumns++
		return
	}
	s.texts = append(s.texts, c.Name)
	if stray, _ := c.stray(); c.numbers > 0 && s.mixed < mostFaults {
		s.mixed++
		s.warn("%s is left out as text, though it has %s; if %s (line %d) means a gap, add it to --na",
			input.Quote(c.Name), table.Plural(c.numbers, "number"), input.Quote(stray.field), stray.line)
	}
}

// LeftOut is a sentence that counts the rows and columns that were not used, or is empty.
func (l *leftOut) LeftOut() string {
	sample, text := "row", "text column"
	if l.featuresInRows {
		sample, text = "sample", "text row"
	}
	var parts []string
	add := func(count int, noun, more string) {
		if count > 0 {
			parts = append(parts, table.Plural(count, noun)+more)
		}
	}
	named := func(names []string) string {
		return fmt.Sprintf(" (%s)", input.Shorten(strings.Join(names, ", "), 200))
	}
	add(l.unlabelled, sample, " with no label")
	add(l.inOthers, sample, " of other classes")
	add(len(l.texts), text, named(l.texts))
	add(len(l.annotations), "text column", named(l.annotations))
	add(l.unnamedColumns, "unnamed column", "")
	add(len(l.rowNumbers), "index column", named(l.rowNumbers))
	if parts == nil {
		return ""
	}
	return "Left out: " + strings.Join(parts, "; ") + "."
}

var (
	// unnamed matches a blank name, and what pandas and readr call one that they have read back.
	unnamed = regexp.MustCompile(`^(|Unnamed: \d+(\.\d+)?|\.\.\.\d+)$`)
	// indexName matches the other names that R, pandas and their kin give to row numbers.
	indexName = regexp.MustCompile(`^(X(\.?\d+)?|V1|index|level_0|rowid|rowname|rownames|row\.names|Column1)$`)
	// summaryName matches what spreadsheets call a row that sums up the others.
	summaryName = regexp.MustCompile(`(?i)^((grand )?totals?|sum|mean|average|median):?$`)
)

func isUnnamed(name string) bool { return unnamed.MatchString(name) }

// IsIndexName reports whether a column's name is one that programs give to row numbers.
func IsIndexName(name string) bool { return isUnnamed(name) || indexName.MatchString(name) }

// counter watches whether a column counts the rows, from 0 or from 1.
type counter struct {
	rows, last int
	broken     bool
}

func (c *counter) add(field string) {
	if c.broken {
		return
	}
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(field), ".0"))
	follows := number == c.last+1 || c.rows == 0 && number == 0
	c.rows, c.last, c.broken = c.rows+1, number, err != nil || !follows
}
