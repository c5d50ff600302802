package features

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
)

// leftOut counts what was not used.
type leftOut struct {
	unlabelled, inOthers int
	texts                []string
	mixed                int // The texts that were warned of for having numbers too, up to [mostNamed].
	unnamedColumns       int
	rowNumbers           []string
	dropped              []string // Phrases that count the rows of each --drop.
	sparse               int      // Features under --min-observed.
	otherColumns         int      // Of numbers, outside the set that the samples matched.
	annotations          []string // Text columns beside features in rows.
}

func (p *pass) leaveOutText(f *Feature) {
	switch {
	case f.IsHelper:
		return
	case isUnnamed(f.Key) && !p.FeaturesInRows:
		p.unnamedColumns++
		return
	}
	p.texts = append(p.texts, f.Name)
	if stray := f.first(f.stray()); f.numbers() > 0 && p.mixed < mostNamed {
		p.mixed++
		p.warn("%s is left out as text, though it has %s; if %s (line %d) means a gap, add it to --na",
			input.Quote(f.Name), table.Plural(f.numbers(), "number"), input.Quote(stray.field), stray.line)
	}
}

// leaveOutSparse drops the features of which no class has the share of its values that --min-observed asks.
func (p *pass) leaveOutSparse() error {
	least, before := p.options.MinObserved, len(p.Features)
	if least == 0 {
		return nil
	}
	p.Features = slices.DeleteFunc(p.Features, func(f *Feature) bool {
		return !pipeline.Keeps([2]int{f.Classes[0].Observed, f.Classes[1].Observed}, p.Sizes, least)
	})
	if p.sparse = before - len(p.Features); p.sparse == before {
		return input.At(p.File, 0, "--min-observed %v leaves out all %s: none has that share of a class's values",
			least, table.Plural(before, "feature"))
	}
	return nil
}

// LeftOut is a sentence that counts the rows and columns that were not used, or is empty.
func (t *Table) LeftOut() string {
	sample, text := t.word("row", "sample"), t.word("text column", "text row")
	var parts []string
	add := func(count int, noun, more string) {
		if count > 0 {
			parts = append(parts, table.Plural(count, noun)+more)
		}
	}
	named := func(names []string) string {
		return fmt.Sprintf(" (%s)", input.Shorten(strings.Join(names, ", "), 200))
	}
	add(t.unlabelled, sample, " with no label")
	add(t.inOthers, sample, " of other classes")
	parts = append(parts, t.dropped...)
	add(t.sparse, "feature", " under --min-observed")
	add(len(t.texts), text, named(t.texts))
	add(len(t.annotations), "text column", named(t.annotations))
	add(t.otherColumns, "other column", " of numbers")
	add(t.unnamedColumns, "unnamed column", "")
	add(len(t.rowNumbers), "index column", named(t.rowNumbers))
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

func isIndexName(name string) bool { return isUnnamed(name) || indexName.MatchString(name) }

// countsRows reports whether a column has the name of an index, and counts the top rows.
func countsRows(reader *table.Reader, column int) bool {
	var c counter
	for field := range reader.TopOf(column) {
		c.add(field)
	}
	return isIndexName(reader.Header[column]) && !c.broken
}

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
