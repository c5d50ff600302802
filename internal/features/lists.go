package features

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
)

// splitList parts a flag's values at commas, which quotes protect as in CSV. Pieces that together make something known,
// such as the name of a column, stay together.
func splitList(values []string, known func(string) bool) (items []string) {
	for _, value := range values {
		reader := csv.NewReader(strings.NewReader(value))
		reader.LazyQuotes = true
		pieces, _ := reader.Read() // With lazy quotes, only an empty value fails.
		if value != "" && known(value) {
			pieces = []string{value}
		}
		for len(pieces) > 0 {
			taken := min(len(pieces), mostPiecesInName)
			for taken > 1 && !known(strings.Join(pieces[:taken], ",")) {
				taken--
			}
			items, pieces = append(items, strings.Join(pieces[:taken], ",")), pieces[taken:]
		}
	}
	return items
}

// mostPiecesInName keeps the search for names with commas short in a long list.
const mostPiecesInName = 5

var commaBetweenDigits = regexp.MustCompile(`\d,\d`)

func splitsANumber(list string) bool { return commaBetweenDigits.MatchString(list) }

// readGapTokens parts the values of --na. Under decimal commas, a value that is one number or bound, as <0,5 is, stays
// whole.
func (p *pass) readGapTokens() {
	hasDecimalCommas := p.options.Decimal == Comma
	for _, value := range p.options.Gaps {
		pieces := splitList([]string{value}, func(string) bool { return false })
		switch {
		case hasDecimalCommas && decimalComma.MatchString(strings.TrimLeft(value, " <>≤≥=−")):
			pieces = []string{value}
		case hasDecimalCommas && splitsANumber(value) && !slices.ContainsFunc(pieces, splitsANumber):
			p.warn("--na %s is split at every comma; give a number with a decimal comma an --na of its own",
				input.Quote(value))
		}
		p.gaps = append(p.gaps, pieces...)
	}
}
