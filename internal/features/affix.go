package features

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// affix is what the table's header has before and after each sample's name, as in "LFQ intensity c1" or "c1.raw".
type affix struct{ prefix, suffix string }

func (a affix) String() string { return a.prefix + "*" + a.suffix }

// quoted is whole, unlike input.Quote, since two paths may differ only at their ends. Nor does it double a \.
func (a affix) quoted() string { return `"` + table.Printable(a.String()) + `"` }

// affixed gives, for each affix, the column of each sample whose name it surrounds.
type affixed map[affix]map[string]int

// findAffixed looks for the samples inside the header's names. If the sheet names files, and the header doesn't have
// them all, it tries them without their folders and extensions, which may change on the way to the table.
func findAffixed(names, header []string) affixed {
	found := findSpellings(names, names, header)
	if stems := stems(names); stems != nil {
		if byStem := findSpellings(names, stems, header); byStem.most() > found.most() {
			return byStem
		}
	}
	return found
}

// fileName matches a path or a file's name. Its groups are the stem and the extension.
var fileName = regexp.MustCompile(`^(?:.*[/\\])?([^/\\]+)(\.[A-Za-z]\w{0,5})$`)

// stems gives the names without folder and extension. It is nil unless they are files of one type, whose stems differ.
func stems(names []string) (stems []string) {
	extensions := map[string]bool{}
	for _, name := range names {
		parts := fileName.FindStringSubmatch(name)
		if parts == nil {
			return nil
		}
		stems, extensions[strings.ToLower(parts[2])] = append(stems, parts[1]), true
	}
	if len(extensions) > 1 || len(table.LooseSet(stems)) < len(stems) {
		return nil
	}
	return stems
}

// findSpellings looks for each sample inside the header's names. spellings[i] is the text to look for, and names[i] is
// the sample that it stands for, under which the column is recorded.
func findSpellings(names, spellings, header []string) affixed {
	places, longest := map[string][]int{}, 0
	for i, spelling := range spellings {
		places[table.Loosely(spelling)] = append(places[table.Loosely(spelling)], i)
		longest = max(longest, len(spelling))
	}
	found := affixed{}
	for column, whole := range header {
		whole = table.Spaced(whole)
		for start, end := range table.Phrases(whole, longest) {
			a := affix{whole[:start], whole[end:]}
			for _, i := range places[strings.ToLower(whole[start:end])] {
				if found[a] == nil {
					found[a] = map[string]int{}
				}
				// Letter case counts only where it tells two columns apart.
				if _, taken := found[a][names[i]]; !taken || spellings[i] == whole[start:end] {
					found[a][names[i]] = column
				}
			}
		}
	}
	found.joinFolders()
	return found
}

// joinFolders makes one set, with no prefix, of files that lie in several folders, unless a sample is in two of them.
func (found affixed) joinFolders() {
	bySuffix := map[string][]affix{}
	for a := range found {
		if a.prefix == "" || strings.HasSuffix(a.prefix, "/") || strings.HasSuffix(a.prefix, `\`) {
			bySuffix[a.suffix] = append(bySuffix[a.suffix], a)
		}
	}
	for suffix, folders := range bySuffix {
		joined, files := map[string]int{}, 0
		for _, a := range folders {
			maps.Copy(joined, found[a])
			files += len(found[a])
		}
		if len(folders) > 1 && len(joined) == files {
			for _, a := range folders {
				delete(found, a)
			}
			found[affix{suffix: suffix}] = joined
		}
	}
}

// most is the number of samples in the fullest set.
func (found affixed) most() (samples int) {
	for _, columns := range found {
		samples = max(samples, len(columns))
	}
	return samples
}

// matches gives one for each affix that surrounds two samples or more, in the order of the affixes' text.
func (found affixed) matches(sheetColumn int) (matches []match) {
	byText := func(a, b affix) int { return cmp.Or(cmp.Compare(a.prefix, b.prefix), cmp.Compare(a.suffix, b.suffix)) }
	for _, a := range slices.SortedFunc(maps.Keys(found), byText) {
		if len(found[a]) >= 2 {
			matches = append(matches, match{sheetColumn: sheetColumn, affix: a, columns: found[a]})
		}
	}
	return matches
}
