package features

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// Limits that keep the watch for a long table cheap. A long table has few columns, and shows its pattern early.
const (
	widestLong  = 100
	mostKeys    = 12
	rowsWatched = 25_000 // Of each class, since the rows may be sorted by it.
)

// layout watches for a long table, which has a row for each pair of a sample and an assay. Read as a row for each
// sample, its values would be one feature with far too many rows, and a tiny p.
type layout struct {
	keys    []*key
	inClass [2]int // The rows that were watched.
}

// key is a column of text or whole numbers, which might name samples or assays.
type key struct {
	name   string
	column int
	isText bool

	levels  map[string]int32
	rows    []int32 // The level of each row.
	classes []uint8 // Of each level's first row.
	crosses bool    // Some level has rows in both classes.
}

func (s *sampleRows) newLayout() (l layout) {
	if len(s.reader.Header) > widestLong {
		return l
	}
	isNotWhole := func(field string) bool { _, err := strconv.Atoi(strings.TrimSpace(field)); return err != nil }
	for column, name := range s.reader.Header {
		isText := len(s.topTexts(s.reader, column)) > 0
		isWhole := !slices.ContainsFunc(slices.Collect(s.reader.TopOf(column)), isNotWhole)
		if column != s.target && len(l.keys) < mostKeys && (isText || isWhole) {
			l.keys = append(l.keys, &key{name: name, column: column, isText: isText, levels: map[string]int32{}})
		}
	}
	return l
}

func (l *layout) add(record []string, class uint8) {
	if l.inClass[class] == rowsWatched {
		return
	}
	l.inClass[class]++
	for _, k := range l.keys {
		level, known := k.levels[record[k.column]]
		if !known {
			level = int32(len(k.levels))
			k.levels[strings.Clone(record[k.column])], k.classes = level, append(k.classes, class)
		}
		k.rows, k.crosses = append(k.rows, level), k.crosses || k.classes[level] != class
	}
}

const looksLong = "the table looks long, with a row for each %s and %s: %s stand for %s. Each row was taken for a " +
	"sample of its own, so the p-values are not valid. Give it a row for each %[1]s and a column for each %[2]s, " +
	"as pivot_wider does in R, or pivot in pandas"

// warning names two columns that look like a long table's, or is empty.
func (l *layout) warning() string {
	for _, sample := range l.keys {
		for _, assay := range l.keys {
			if isGrid(sample, assay) {
				return fmt.Sprintf(looksLong, input.Quote(sample.name), input.Quote(assay.name),
					table.Plural(len(sample.rows), "row"), table.Plural(len(sample.levels), "sample"))
			}
		}
	}
	return ""
}

// isGrid reports whether the rows are the pairs of two keys. A sample has one class and several rows, and an assay
// has both classes. Half the pairs or more must be there, and hardly any twice, which two unrelated columns of
// categories would not manage over a dozen rows. A few numbers, as of the animals in each cage, are no assays.
func isGrid(sample, assay *key) bool {
	const leastRows, leastSamples, leastNumbered, mostRepeated = 12, 4, 20, 0.05
	rows, samples, assays := len(sample.rows), len(sample.levels), len(assay.levels)
	switch {
	case sample.crosses || !assay.crosses, !assay.isText && assays < leastNumbered:
		return false
	case samples < leastSamples, rows < max(leastRows, 2*samples), 2*rows < samples*assays:
		return false
	}
	pairs := map[[2]int32]bool{}
	for row, level := range sample.rows {
		pairs[[2]int32{level, assay.rows[row]}] = true
	}
	return float64(rows-len(pairs)) <= mostRepeated*float64(rows)
}
