package scan

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// Limits on helpers.
const (
	MostLevels    = 20
	mostVariables = 100
	// mostGapShare is what counts as a few gaps. Past it, a helper filled with its mean says little.
	mostGapShare = 0.25
)

// Helper is a column that predicts the features: numbers, or levels, each of which but the first is a 0/1 column.
// Its gaps get its mean, which is known only at the end. Until then they are summed as a constant and an indicator.
type Helper struct {
	Name   string
	Levels []string // Nil for numbers.
	Gaps   int
	Unit

	content
	index     int
	variables []int     // Where its columns are in a row of variables.
	totals    []float64 // Of those columns, over the rows with a value.
	isGap     int       // Where its indicator is, or 0 until it has a gap.
	standIn   float64   // Its first number, which stands in its gaps.
	values    series    // Numbers or the indices of levels, with NaN in a gap.
}

// helpers turns a row's helper fields into variables.
type helpers struct {
	list  []*Helper
	row   []float64 // The current row's variables, after a place for the feature.
	terms []term    // Set at the end: one for each of the helpers' columns.
}

func (hs *helpers) newVariable() int {
	hs.row = append(hs.row, 0)
	return len(hs.row) - 1
}

// readHelper takes in a field, and gives its number or its level's index. What can't be used gives NaN, as a gap does,
// and is refused at the end, when the message can say how common it is.
func (s *scanner) readHelper(h *Helper, field string, line int) float64 {
	x, k := s.format.parse(field)
	h.count(k, field, line)
	switch {
	case k == gap || k == code:
		h.Gaps++
		if h.isGap == 0 {
			h.isGap = s.helpers.newVariable()
		}
		return math.NaN()
	case k == text && (h.Levels != nil || h.variables == nil):
		return s.readLevel(h, table.Name(field))
	case k == text || h.Levels != nil:
		return math.NaN()
	}
	isFirst := h.variables == nil
	if isFirst {
		h.variables, h.totals, h.standIn = []int{s.helpers.newVariable()}, []float64{0}, x
	}
	if h.outgrownBy(x) {
		factor := h.adopt(x)
		h.totals[0] *= factor
		s.eachSums(func(m *sums) { m.rescale(h.variables[0], factor) })
	}
	if isFirst { // The rows so far were gaps.
		s.eachSums(func(m *sums) { m.addConstant(h.variables[0], h.Scale(x)) })
	}
	h.totals[0] += h.Scale(x - h.standIn)
	return x
}

func (s *scanner) readLevel(h *Helper, name string) float64 {
	level := slices.Index(h.Levels, name)
	if level < 0 && len(h.Levels) > MostLevels {
		return math.NaN()
	}
	if level < 0 {
		level, h.Levels = len(h.Levels), append(h.Levels, strings.Clone(name))
		if level > 0 {
			h.variables, h.totals = append(h.variables, s.helpers.newVariable()), append(h.totals, 0)
		}
	}
	if level > 0 {
		h.totals[level-1]++
	}
	return float64(level)
}

func (s *scanner) eachSums(change func(*sums)) {
	if s.catchUp != nil {
		s.catchUp()
	}
	for _, c := range s.Features {
		c.eachSums(change)
	}
}

// encode writes a value from readHelper into a row of variables.
func (h *Helper) encode(x float64, row []float64) {
	isGap := math.IsNaN(x)
	if h.isGap > 0 {
		row[h.isGap] = indicator(isGap)
	}
	for i, variable := range h.variables {
		switch {
		case h.Levels != nil:
			row[variable] = indicator(x == float64(i+1))
		case isGap:
			row[variable] = h.Scale(h.standIn)
		default:
			row[variable] = h.Scale(x)
		}
	}
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// check refuses a helper that is neither numbers nor a few levels, or that has more than a few gaps.
func (h *Helper) check(file string, rows int) error {
	name := input.Quote(h.Name)
	stray, strays := h.stray()
	isMisspeltNumber := strays > 0 && (decimalComma.MatchString(stray.field) || decimalPoint.MatchString(stray.field))
	tooManyLevels := len(h.Levels) > MostLevels
	mixed := strays > 0 && h.numbers+h.truths > 0
	if err := h.content.check(file, "column", h.Name); err != nil && (mixed || isMisspeltNumber || tooManyLevels) {
		return err
	}
	switch {
	case mixed:
		return input.At(file, stray.line, "the helper %s mixes numbers with text such as %s. If that means a gap, "+
			"add it to --na; if the numbers are levels, give them a letter too", name, input.Quote(stray.field))
	case tooManyLevels:
		return input.At(file, stray.line, "the helper %s has over %d levels, the limit, such as %s",
			name, MostLevels, listNames(h.Levels[:3]))
	case float64(h.Gaps) > mostGapShare*float64(rows):
		return input.At(file, 0, "the helper %s has %s in %s%s; at most a quarter may be gaps",
			name, table.Plural(h.Gaps, "gap"), table.Plural(rows, "row"), h.codesAsGaps())
	}
	return nil
}

// codesAsGaps names --na where it made gaps of a helper's numbers, which may have been meant for the features alone.
func (h *Helper) codesAsGaps() string {
	if h.codes == 0 {
		return ""
	}
	return fmt.Sprintf(" (%s from --na, which covers helpers too; --zero-is-gap does not)",
		table.Grouped(h.codes))
}

// finishHelpers checks the helpers, and works out what fills their gaps.
func (s *scanner) finishHelpers(file string) error {
	rows := s.Sizes[0] + s.Sizes[1]
	for _, h := range s.helpers.list {
		if err := h.check(file, rows); err != nil {
			return err
		}
		for i, variable := range h.variables {
			t := term{value: variable, isGap: h.isGap}
			if h.Gaps > 0 {
				t.fill = h.totals[i] / float64(rows-h.Gaps)
			}
			s.helpers.terms = append(s.helpers.terms, t)
		}
		if h.Gaps > 0 {
			s.warn("the helper %s has %s%s, filled with its mean", input.Quote(h.Name), table.Plural(h.Gaps, "gap"),
				h.codesAsGaps())
		}
	}
	return nil
}

// checkSize refuses helpers whose moments would take too much memory.
func (s *scanner) checkSize() error {
	if variables := len(s.helpers.row) - 1; variables > mostVariables || s.cells() > mostCells {
		return input.At(s.File, 0, "the helpers make %d columns or more, counting levels, which is too many for %s; "+
			"use fewer helpers, or screen the features in parts", variables, table.Plural(len(s.Features), "feature"))
	}
	return nil
}

// Helpers are in the order of their columns in [Table.Moments].
func (t *Table) Helpers() []*Helper { return t.helpers.list }

// Width is the number of the helper's columns.
func (h *Helper) Width() int { return len(h.variables) }

// HelperWidth is the number of all helpers' columns.
func (t *Table) HelperWidth() int { return len(t.helpers.terms) }

// AppendHelpers appends the helpers' columns in a held row, scaled as in [Table.Moments], with gaps filled.
func (t *Table) AppendHelpers(values []float64, row int) []float64 {
	var variables [mostVariables + 1]float64
	for _, h := range t.helpers.list {
		h.encode(h.values.at(row), variables[:])
	}
	for _, term := range t.helpers.terms {
		values = append(values, variables[term.value]+term.fill*variables[term.isGap])
	}
	return values
}
