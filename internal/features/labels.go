package features

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// mostSpellings bounds what is remembered of a target that turns out to be, say, an identifier.
const mostSpellings = 1000

// Where a row goes that is in neither class.
const (
	otherClass = -1
	noLabel    = -2
)

// labels sorts rows into classes, numbered in the order in which they are met or that --classes gives.
// Unless exact is set, labels that differ only in letter case, or that are the same number, are one.
type labels struct {
	format *numberFormat
	exact  bool
	chosen []string // By --classes.

	met       []string // The first spelling of each label.
	spellings []*spelling
	byField   map[string]*spelling
}

// spelling is one way in which the file writes a label.
type spelling struct {
	name  string
	class int
	rows  int
}

func newLabels(options Options, format *numberFormat) (*labels, error) {
	l := &labels{format: format, exact: options.ExactLabels, byField: map[string]*spelling{}}
	for _, label := range options.Classes {
		l.chosen = append(l.chosen, table.Name(label))
	}
	if l.chosen == nil {
		return l, nil
	}
	if len(l.chosen) != 2 || l.chosen[0] == l.chosen[1] {
		return nil, input.Errorf("--classes takes two different labels, as in --classes control,treated")
	}
	l.exact = l.exact || l.key(l.chosen[0]) == l.key(l.chosen[1])
	return l, nil
}

// key is the same for the spellings of one label. A long number stays text, since two may round to one float64.
func (l *labels) key(label string) string {
	if l.exact {
		return label
	}
	const mostExactDigits = 15
	x, k := (&numberFormat{decimal: l.format.decimal}).parse(label)
	if k.isNumber() && len(label) <= mostExactDigits {
		return strconv.FormatFloat(x+0, 'g', -1, 64) // Adding 0 turns −0 into 0.
	}
	return cases.Fold().String(label)
}

func (l *labels) indexIn(list []string, label string) int {
	key := l.key(label)
	return slices.IndexFunc(list, func(known string) bool { return l.key(known) == key })
}

// class counts a row with this field for its target, and returns 0, 1, otherClass or noLabel.
func (l *labels) class(field string) int {
	name := table.Name(field)
	s := l.byField[name]
	if s == nil {
		s = l.meet(strings.Clone(name))
		if len(l.spellings) < mostSpellings {
			l.spellings, l.byField[s.name] = append(l.spellings, s), s
		}
	}
	s.rows++
	return s.class
}

// meet decides the class of a spelling that is new.
func (l *labels) meet(name string) *spelling {
	_, k := l.format.parse(name)
	s := &spelling{name: name, class: l.indexIn(l.chosen, name)}
	isGap := l.format.isGivenGap(name) || name == "" || k == gap && !l.exact
	if isGap && s.class < 0 {
		s.class = noLabel
		return s
	}
	index := l.indexIn(l.met, name)
	if index < 0 && len(l.met) <= mostNamed {
		index, l.met = len(l.met), append(l.met, name)
	}
	if l.chosen == nil && index < 2 {
		s.class = index
	}
	return s
}

// hopeless reports whether more labels have been met than a refusal would list, so that reading on is of no use.
func (l *labels) hopeless() bool { return l.chosen == nil && len(l.met) > mostNamed }

// check refuses a target that does not give two classes.
func (l *labels) check(file, target string, sizes [2]int) error {
	for i, label := range l.chosen {
		if sizes[i] == 0 {
			return input.At(file, 0, "no row has the label %s that --classes names; %s has %s",
				input.Quote(label), input.Quote(target), listNames(l.met))
		}
	}
	if l.chosen != nil || len(l.met) == 2 {
		return nil
	}
	advice := l.warnings() // Merged spellings, or a label taken for a gap, may be the cause.
	if len(l.met) > 2 {
		advice = []string{"--classes A,B picks two from more"}
	}
	cause := fmt.Sprintf("the target %s needs two labels, but has %s", input.Quote(target), listNames(l.met))
	return input.At(file, 0, "%s", strings.Join(append([]string{cause}, advice...), "; "))
}

// listNames quotes the first few names.
func listNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), mostNamed)] {
		quoted = append(quoted, input.Quote(name))
	}
	if len(names) > mostNamed {
		quoted = append(quoted, "and more")
	}
	return cmp.Or(strings.Join(quoted, ", "), "none")
}

// warnings name the spellings that were merged, and the words that were taken for no label.
func (l *labels) warnings() (warnings []string) {
	counted := map[int][]string{}
	for _, s := range l.spellings {
		isPlainGap := s.name == "" || len(l.met) >= 2 && (s.name == table.NA || l.format.isGivenGap(s.name))
		if s.class >= 0 || !isPlainGap {
			described := fmt.Sprintf("%s (%s)", input.Quote(s.name), table.Plural(s.rows, "row"))
			counted[s.class] = append(counted[s.class], described)
		}
	}
	for class := range 2 {
		if len(counted[class]) > 1 {
			warnings = append(warnings, "the labels "+strings.Join(counted[class], " and ")+
				" are taken as one; --exact-labels tells them apart")
		}
	}
	if gaps := counted[noLabel]; gaps != nil {
		warnings = append(warnings, "the target's "+strings.Join(gaps, " and ")+
			" is taken as no label; if it is one, name it in --classes, or see --exact-labels and --na")
	}
	return warnings
}

// names are the two classes' labels, as the classes are numbered during the pass.
func (l *labels) names() [2]string {
	if l.chosen != nil {
		return [2]string(l.chosen)
	}
	return [2]string(l.met)
}

// sortsBefore orders two labels as R does: as numbers if both are, so that 2 comes before 10, and otherwise as text.
func sortsBefore(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	if errA == nil && errB == nil && x != y {
		return x < y
	}
	return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b)) < 0
}
