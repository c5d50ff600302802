package features

import (
	"iter"
	"regexp"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// grouping is a way to part the thousands of a number.
type grouping struct {
	separators string
	decimal    Decimal // The mark that goes with them.
	pattern    *regexp.Regexp
}

// No decimal mark is a space or an apostrophe, so bySpaces always applies. The other two need evidence.
var (
	bySpaces = newGrouping(" \u00a0\u202f'’", ".,", Usual)
	byCommas = newGrouping(",", ".", Point)
	byPoints = newGrouping(".", ",", Comma)
)

func newGrouping(separators, marks string, decimal Decimal) *grouping {
	pattern := `^[-+]?[1-9]\d{0,2}([` + separators + `]\d{3})+([` + marks + `]\d+)?$`
	return &grouping{separators, decimal, regexp.MustCompile(pattern)}
}

// remove takes the separators out of a number that is grouped this way, and leaves any other field as it is.
func (g *grouping) remove(field string) string {
	if g == nil || !strings.ContainsAny(field, g.separators) || !g.pattern.MatchString(field) {
		return field
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(g.separators, r) {
			return -1
		}
		return r
	}, field)
}

// isShownBy reports whether the fields prove this grouping. One must have two marks, as 6,145,700 and 1,234.5 have,
// since only one of those can be decimal. And none may be a number such as 1,5, whose separator must be decimal.
func (g *grouping) isShownBy(fields iter.Seq[string]) (shown bool) {
	for field := range fields {
		switch field = strings.Replace(strings.TrimSpace(field), "−", "-", 1); {
		case !strings.Contains(field, g.separators):
		case g.pattern.MatchString(field):
			shown = shown || strings.Count(field, ",")+strings.Count(field, ".") > 1
		case table.IsNumber(field):
			return false
		}
	}
	return shown
}

// learnGrouping looks in the top rows of the given columns for proof that commas or points part thousands. It must be
// known from the start, since 145,700 has gone to the sink by the time that a later row could tell how to read it.
func (p *pass) learnGrouping(reader *table.Reader, columns []int) {
	f := p.format
	for _, g := range []*grouping{byCommas, byPoints} {
		if (f.decimal == Usual || f.decimal == g.decimal) && g.isShownBy(reader.TopOf(columns...)) {
			f.grouping, f.decimal = g, g.decimal
			p.infer("%q as the thousands separator of %s", g.separators, reader.File)
		}
	}
}
