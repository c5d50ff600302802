package features

import (
	"encoding/csv"
	"fmt"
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

// gapTokens parts the values of --na. Under decimal commas, a value that is one number or bound, as <0,5 is, stays
// whole.
func gapTokens(values []string, decimal Decimal) (tokens, warnings []string) {
	for _, value := range values {
		isOneNumber := decimalComma.MatchString(strings.TrimLeft(value, " <>≤≥=−"))
		if decimal == Comma && isOneNumber {
			tokens = append(tokens, value)
			continue
		}
		pieces := splitList([]string{value}, func(string) bool { return false })
		if decimal == Comma && splitsANumber(value) && !slices.ContainsFunc(pieces, splitsANumber) {
			warnings = append(warnings, fmt.Sprintf("--na %s is split at every comma; "+
				"give a number with a decimal comma an --na of its own", input.Quote(value)))
		}
		tokens = append(tokens, pieces...)
	}
	return tokens, warnings
}
