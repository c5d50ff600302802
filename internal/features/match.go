package features

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
)

// match pairs the samples that one column of the sheet names with the table's columns.
type match struct {
	sheetColumn int
	affix       affix
	columns     map[string]int // By the sample's name.
	// others are the columns that have the samples' names inside other affixes.
	others map[int]bool
}

// couldBeSample reports whether a column that the sheet doesn't name is named as the samples are.
func (m match) couldBeSample(column int, name string) bool {
	name = table.Spaced(name)
	return strings.HasPrefix(name, m.affix.prefix) && strings.HasSuffix(name, m.affix.suffix) && !m.others[column]
}

// exactMatch finds the names as they stand.
func exactMatch(sheetColumn int, names []string, reader *table.Reader) match {
	m := match{sheetColumn: sheetColumn, columns: map[string]int{}}
	for _, name := range names {
		if name != "" && reader.Has(name) {
			m.columns[name] = reader.Find(name)
		}
	}
	return m
}

// withAffix keeps the matches that --sample-prefix picks. Its text is a prefix, a suffix, or both around a *.
// Failing that, it is a part of one.
func withAffix(matches []match, text string) []match {
	for _, holds := range []func(own, typed string) bool{strings.EqualFold, strings.Contains} {
		picked := list.Where(matches, func(m match) bool {
			forms := []string{m.affix.prefix, m.affix.suffix, m.affix.String()}
			return slices.ContainsFunc(forms, func(own string) bool {
				return holds(table.Loosely(own), table.Loosely(text))
			})
		})
		if len(picked) > 0 {
			return picked
		}
	}
	return nil
}

// leading returns the match with the most samples, the earliest if several tie, followed by its rivals. A rival pairs
// some sample with a different column, and has over half as many samples: a set of columns that lacks a few may still
// be the one that the user meant.
func (s *sheet) leading(matches []match) []match {
	slices.SortStableFunc(matches, func(a, b match) int { return len(b.columns) - len(a.columns) })
	best := matches[0]
	return append([]match{best}, slices.DeleteFunc(matches[1:], func(m match) bool {
		return 2*len(m.columns) <= len(best.columns) || !slices.ContainsFunc(s.rows, func(row sheetRow) bool {
			own, has := m.columns[row.name(m.sheetColumn)]
			other, hasOther := best.columns[row.name(best.sheetColumn)]
			return has && (!hasOther || own != other)
		})
	})...)
}

// match finds how the sheet names the table's columns. Names that stand in the header as they are win over those that
// stand inside longer ones, unless --sample-prefix is given.
func (s *sheet) match(reader *table.Reader, samplePrefix string) (match, error) {
	var exact []match
	for _, column := range s.naming {
		if m := exactMatch(column, s.names(column), reader); len(m.columns) >= 2 {
			exact = append(exact, m)
		}
	}
	if exact != nil && samplePrefix == "" {
		return s.leading(exact)[0], nil
	}
	var matches []match
	for _, column := range s.naming {
		matches = append(matches, findAffixed(s.names(column), reader.Header).matches(column)...)
	}
	if matches == nil {
		example := s.names(s.naming[0])[0]
		return match{}, input.At(reader.File, 0, "no two columns have the names of samples in %s, such as %s in its "+
			"column %s; %s", s.reader.File, input.Quote(example), s.title(s.naming[0]),
			input.NearestFew(example, reader.Header))
	}
	others := map[int]bool{}
	for _, m := range matches {
		for _, column := range m.columns {
			others[column] = true
		}
	}
	if samplePrefix != "" {
		picked := withAffix(matches, samplePrefix)
		if picked == nil {
			return match{}, input.At(reader.File, 0, "no set of columns has the --sample-prefix %s; the samples fit %s",
				input.Quote(samplePrefix), listAffixes(s.leading(matches)))
		}
		matches = picked
	}
	matches = s.leading(matches)
	matches[0].others = others
	return matches[0], s.checkSure(matches, reader.File)
}

// checkSure refuses the first of some matches if it has a rival. It also refuses numbers that were found inside longer
// names while the sheet has names of its own: a row's number fits Sample_1, whichever sample that row is.
func (s *sheet) checkSure(matches []match, file string) error {
	best := matches[0]
	named := slices.IndexFunc(s.naming, s.holdsText)
	switch {
	case named >= 0 && !s.holdsText(best.sheetColumn):
		return input.At(s.reader.File, 0, "the numbers in its column %s fit the columns %s of %s, but the names in %s "+
			"fit fewer or none; if the numbers name the samples, say so with --sample-column",
			s.title(best.sheetColumn), best.affix.quoted(), file, s.title(s.naming[named]))
	case len(matches) == 1:
		return nil
	case matches[1].sheetColumn != best.sheetColumn:
		return input.At(s.reader.File, 0, "its columns %s and %s both fit the names in %s, and pair them differently; "+
			"choose one with --sample-column", s.title(best.sheetColumn), s.title(matches[1].sheetColumn), file)
	}
	return input.At(file, 0, "the samples fit several sets of columns, %s; give one of them to --sample-prefix",
		listAffixes(matches))
}

func listAffixes(matches []match) string {
	const most = 20 // An export may have a dozen kinds of column for each sample.
	var affixes []string
	for _, m := range matches {
		if len(affixes) < most && !slices.Contains(affixes, m.affix.quoted()) {
			affixes = append(affixes, m.affix.quoted())
		}
	}
	return table.List(affixes)
}
