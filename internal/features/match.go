package features

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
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

// affix is what the table's header has before and after each sample's name, as in "LFQ intensity c1" or "c1.raw".
type affix struct{ prefix, suffix string }

func (a affix) String() string { return a.prefix + "*" + a.suffix }

// quoted is whole, unlike [input.Quote], since two paths may differ only at their ends. Nor does it double a \.
func (a affix) quoted() string { return `"` + table.Printable(a.String()) + `"` }

// couldBeSample reports whether a column that the sheet doesn't name is named as the samples are.
func (m match) couldBeSample(column int, name string) bool {
	name = spaced(name)
	return strings.HasPrefix(name, m.affix.prefix) && strings.HasSuffix(name, m.affix.suffix) && !m.others[column]
}

// spaced is a name with one plain space between its words.
func spaced(name string) string { return strings.Join(strings.Fields(name), " ") }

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

// longestAffixed is the most bytes of a column's name that is searched for a sample's. A path to a file is shorter.
const longestAffixed = 400

// affixMatches finds the names inside the header's, and gives a match for each affix that surrounds two or more.
// A name must start and end at the edge of a word, so that c1 is not found in c10.
func affixMatches(sheetColumn int, names, header []string) (matches []match) {
	spellings, longest := map[string][]string{}, 0
	for _, name := range names {
		spellings[table.Loosely(name)] = append(spellings[table.Loosely(name)], name)
		longest = max(longest, len(name))
	}
	found := map[affix]map[string]int{}
	for column, whole := range header {
		whole = spaced(whole)
		edges := wordEdges(whole)
		for i, start := range edges {
			for _, end := range edges[i+1:] {
				if end-start > longest {
					break
				}
				a := affix{whole[:start], whole[end:]}
				for _, name := range spellings[strings.ToLower(whole[start:end])] {
					if found[a] == nil {
						found[a] = map[string]int{}
					}
					// Letter case counts only where it tells two columns apart.
					if _, taken := found[a][name]; !taken || name == whole[start:end] {
						found[a][name] = column
					}
				}
			}
		}
	}
	byText := func(a, b affix) int { return cmp.Or(cmp.Compare(a.prefix, b.prefix), cmp.Compare(a.suffix, b.suffix)) }
	for _, a := range slices.SortedFunc(maps.Keys(found), byText) {
		if len(found[a]) >= 2 {
			matches = append(matches, match{sheetColumn: sheetColumn, affix: a, columns: found[a]})
		}
	}
	return matches
}

// wordEdges are the places in a name that don't lie between two letters or digits.
func wordEdges(name string) (edges []int) {
	if len(name) > longestAffixed {
		return nil
	}
	afterWord := false
	for i, r := range name {
		inWord := unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
		if !afterWord || !inWord {
			edges = append(edges, i)
		}
		afterWord = inWord
	}
	return append(edges, len(name))
}

// withAffix keeps the matches that --sample-prefix picks. Its text is a prefix, a suffix, or both around a *.
// Failing that, it is a part of one.
func withAffix(matches []match, text string) []match {
	for _, holds := range []func(own, typed string) bool{strings.EqualFold, strings.Contains} {
		picked := slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
			forms := []string{m.affix.prefix, m.affix.suffix, m.affix.String()}
			return !slices.ContainsFunc(forms, func(own string) bool {
				return holds(table.Loosely(own), table.Loosely(text))
			})
		})
		if len(picked) > 0 {
			return picked
		}
	}
	return nil
}

// leading gives the match with the most samples, of which the first wins a tie. After it come its rivals, which pair
// other columns with the samples, and have over half as many: a set that lacks a column may be the one meant.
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
	var exact, affixed []match
	for _, column := range s.naming {
		if m := exactMatch(column, s.names(column), reader); len(m.columns) >= 2 {
			exact = append(exact, m)
		}
	}
	if exact != nil && samplePrefix == "" {
		return s.leading(exact)[0], nil
	}
	for _, column := range s.naming {
		affixed = append(affixed, affixMatches(column, s.names(column), reader.Header)...)
	}
	if affixed == nil {
		example := s.names(s.naming[0])[0]
		return match{}, input.At(reader.File, 0, "no two columns have the names of samples in %s, such as %s in its "+
			"column %s; %s", s.reader.File, input.Quote(example), input.Quote(s.reader.Header[s.naming[0]]),
			input.NearestFew(example, reader.Header))
	}
	others := map[int]bool{}
	for _, m := range affixed {
		for _, column := range m.columns {
			others[column] = true
		}
	}
	if samplePrefix != "" {
		picked := withAffix(affixed, samplePrefix)
		if picked == nil {
			return match{}, input.At(reader.File, 0, "no set of columns has the --sample-prefix %s; the samples fit %s",
				input.Quote(samplePrefix), listAffixes(s.leading(affixed)))
		}
		affixed = picked
	}
	affixed = s.leading(affixed)
	switch best := affixed[0]; {
	case len(affixed) == 1:
		best.others = others
		return best, nil
	case affixed[1].sheetColumn != best.sheetColumn:
		return match{}, input.At(s.reader.File, 0, "its columns %s and %s both fit the names in %s, and pair them "+
			"differently; choose one with --sample-column", s.title(best), s.title(affixed[1]), reader.File)
	default:
		return match{}, input.At(reader.File, 0, "the samples fit several sets of columns, %s; choose one, as in "+
			"--sample-prefix %s", listAffixes(affixed), shell.Join(best.affix.String()))
	}
}

func (s *sheet) title(m match) string { return input.Quote(s.reader.Header[m.sheetColumn]) }

func listAffixes(matches []match) string {
	var affixes []string
	for _, m := range matches[:min(len(matches), mostNamed)] {
		affixes = append(affixes, m.affix.quoted())
	}
	return table.List(affixes)
}
