package moments

import (
	"math"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/numeric/column"
)

// design turns the helpers into the variables that are summed. A helper of numbers is one variable, and a helper of
// levels has a 0/1 variable for each level but the first.
//
// A helper's gaps get its mean, which is known only at the end. Until then a gap holds a stand-in, and one more
// variable marks it. The column that is wanted is then value + (mean − stand-in)·isGap, whose moments follow from
// theirs.
type design struct {
	helpers   []*helper
	variables int    // How many there are so far, with the feature as variable 0.
	terms     []term // Set at the end: one for each of the helpers' columns.
}

type helper struct {
	*features.Helper
	Unit
	variables []int
	totals    []float64 // Of each variable less its stand-in, over the rows with a value.
	isGap     int       // The variable that marks its gaps, or 0 until it has one.
	standIn   float64   // Its first number. For levels, the first level stands in.
}

// term is a column made from the variables that were summed: value + fill·isGap.
type term struct {
	helper       *helper
	value, isGap int
	fill         float64
	// leastSize is the least mean that rounding is judged against. A logarithm's rounding doesn't shrink with it.
	leastSize float64
}

func (d *design) newVariable() int {
	d.variables++
	return d.variables - 1
}

// learn adds the variables, and adopts the units, that some samples' helpers need. It brings the sums of the columns,
// which hold only earlier samples, into line.
func (d *design) learn(helpers []*features.Helper, samples [][]float64, columns []*Column) {
	for _, h := range helpers[len(d.helpers):] {
		d.helpers = append(d.helpers, &helper{Helper: h})
	}
	for _, sample := range samples {
		for i, h := range d.helpers {
			switch x := sample[i]; {
			case math.IsNaN(x):
				if h.isGap == 0 {
					h.isGap = d.newVariable()
				}
			case h.Levels == nil:
				d.learnNumber(h, x, columns)
			case x > 0:
				for len(h.variables) < int(x) {
					h.variables, h.totals = append(h.variables, d.newVariable()), append(h.totals, 0)
				}
				h.totals[int(x)-1]++
			}
		}
	}
}

func (d *design) learnNumber(h *helper, x float64, columns []*Column) {
	change := func(edit func(*sums)) {
		for _, c := range columns {
			c.eachSums(edit)
		}
	}
	isFirst := h.variables == nil
	if isFirst {
		h.variables, h.totals, h.standIn = []int{d.newVariable()}, []float64{0}, x
	}
	if h.isOutgrownBy(x) {
		factor := h.adopt(x)
		h.totals[0] *= factor
		change(func(s *sums) { s.rescale(h.variables[0], factor) })
	}
	if isFirst { // The rows so far were gaps.
		change(func(s *sums) { s.addConstant(h.variables[0], h.Scale(x)) })
	}
	h.totals[0] += h.Scale(x - h.standIn)
}

// encode writes one sample's helpers, each a number, the index of a level or NaN, into its variables.
func (d *design) encode(variables, helpers []float64) {
	for i, h := range d.helpers {
		x, isGap := helpers[i], math.IsNaN(helpers[i])
		if h.isGap > 0 {
			variables[h.isGap] = float64(column.OneIf(isGap))
		}
		if isGap {
			x = h.standIn
		}
		for level, variable := range h.variables {
			variables[variable] = h.Scale(x)
			if h.Levels != nil {
				variables[variable] = float64(column.OneIf(x == float64(level+1)))
			}
		}
	}
}

// finish works out what fills the helpers' gaps.
func (d *design) finish(rows int) {
	for _, h := range d.helpers {
		for i, variable := range h.variables {
			t := term{helper: h, value: variable, isGap: h.isGap}
			if h.Gaps > 0 {
				t.fill = h.totals[i] / float64(rows-h.Gaps)
			}
			d.terms = append(d.terms, t)
		}
	}
}

// HelperWidth is the number of the helpers' columns in [Table.Moments].
func (t *Table) HelperWidth() int { return len(t.design.terms) }

// HelperOf is the helper to which one of those columns belongs, with its unit.
func (t *Table) HelperOf(column int) (*features.Helper, Unit) {
	h := t.design.terms[column].helper
	return h.Helper, h.Unit
}

// HelperColumns gives the helpers' columns at some held rows, scaled and filled as in [Table.Moments].
func (t *Table) HelperColumns(rows []int32) [][]float64 {
	columns := make([][]float64, t.HelperWidth())
	for i := range columns {
		columns[i] = make([]float64, len(rows))
	}
	helpers, variables := make([]float64, len(t.Helpers)), make([]float64, t.design.variables)
	for place, row := range rows {
		for i := range helpers {
			helpers[i] = t.Held.HelperValue(i, int(row))
		}
		t.design.encode(variables, helpers)
		for i, term := range t.design.terms {
			columns[i][place] = variables[term.value] + term.fill*variables[term.isGap]
		}
	}
	return columns
}
