package features

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

const (
	// MostLevels is the most levels that a helper of text may have.
	MostLevels = 20
	// mostGapShare is the most of a helper's values that may be gaps. Past it, one filled with its mean says little.
	mostGapShare = 0.25
)

// Helper is a column that predicts the features. It holds numbers, or text with a few levels.
type Helper struct {
	Name   string
	Levels []string // In the order met. It is nil for numbers.
	Gaps   int

	content
	column int
}

// read gives a field's number, or the index of its level. The first value decides which the helper holds.
// A field of the other kind gives NaN, and [Helper.check] refuses it at the end, when it can say how common it is.
func (h *Helper) read(format *numberFormat, field string, line int) float64 {
	x, k := format.parse(field)
	h.count(k, field, line)
	switch {
	case k == gap || k == code:
		h.Gaps++
	case k == text && h.numbers()+h.counts[truth] == 0 && len(h.Levels) <= MostLevels:
		name := table.Name(field)
		if !slices.Contains(h.Levels, name) {
			h.Levels = append(h.Levels, strings.Clone(name))
		}
		return float64(slices.Index(h.Levels, name))
	case h.Levels == nil:
		return x
	}
	return math.NaN()
}

// check refuses a helper that is neither numbers nor a few levels, or that has gaps in too many of the rows.
func (h *Helper) check(file string, rows int) error {
	name, stray := input.Quote(h.Name), h.first(h.stray())
	isMisspeltNumber := stray != nil && strings.ContainsAny(stray.field, ".,") && table.IsNumber(stray.field)
	tooManyLevels := len(h.Levels) > MostLevels
	mixed := stray != nil && h.numbers()+h.counts[truth] > 0
	switch err := h.content.check(file, "column", h.Name); {
	case err != nil && (mixed || isMisspeltNumber || tooManyLevels):
		return err
	case mixed:
		return input.At(file, stray.line, "the helper %s mixes numbers with text such as %s. If that means a gap, "+
			"add it to --na; if the numbers are levels, give them a letter too", name, input.Quote(stray.field))
	case tooManyLevels:
		return input.At(file, stray.line, "the helper %s has over %d levels, the limit, such as %s",
			name, MostLevels, listNames(h.Levels[:3]))
	case float64(h.Gaps) > mostGapShare*float64(rows):
		return input.At(file, 0, "the helper %s has %s in %s; at most a quarter may be gaps. --na covers helpers too, "+
			"and --zero-is-gap does not", name, table.Plural(h.Gaps, "gap"), table.Plural(rows, "row"))
	}
	return nil
}

// checkHelpers checks each helper once every sample has been read, and warns of its gaps.
func (p *pass) checkHelpers() error {
	for _, h := range p.Helpers {
		if err := h.check(p.File, p.Sizes[0]+p.Sizes[1]); err != nil {
			return err
		}
		if h.Gaps > 0 {
			p.warn("the helper %s has %s, filled with its mean", input.Quote(h.Name), table.Plural(h.Gaps, "gap"))
		}
	}
	return nil
}
