package estimator

import (
	"context"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
)

// classView is how much a method that fills rows is shown of the class.
type classView uint8

const (
	blind classView = iota
	eachApart
	asPredictor
)

// ByClass is the form of a method with Fill that imputes each class apart.
// It panics without Fill: a linear imputer's forms are each an [Imputation].
func (m Method) ByClass() Method { return m.seeing(eachApart, "-by-class") }

// ClassTerm is the form of a method with Fill that gets the class as a last helper: 0 in class 1, and 1 in class 2.
// It too panics without Fill.
func (m Method) ClassTerm() Method { return m.seeing(asPredictor, "-class-term") }

func (m Method) seeing(view classView, suffix string) Method {
	if m.Fill == nil {
		panic("imputer " + m.Name + " has no Fill, and so no " + suffix + " form")
	}
	m.Name, m.view = m.Name+suffix, view
	return m
}

// Counterpart is the linear imputation most like the method. After a method with Fill, the paper's
// statistics take their slopes and residual variance from it. A method with Fit counts as [ByClass].
func (m Method) Counterpart() Imputation { return Imputation(m.counterpart().String()) }

func (m *Method) counterpart() fit.Method {
	switch {
	case m.Fill == nil && m.Fit == nil:
		return m.linear.Method
	case m.Fill == nil, m.UsesHelpers && m.view == eachApart:
		return fit.ByClass
	case m.UsesHelpers && m.view == asPredictor:
		return fit.ClassTerm
	case m.UsesHelpers:
		return fit.Pooled
	case m.view == blind:
		return fit.Mean
	}
	return fit.ClassMean
}

// fill fills the gaps of s, a copy of the dataset's S, showing Fill what it may see of the class.
func (m *Method) fill(ctx context.Context, d *Dataset, s []float64, rand Rand) bool {
	classes := &d.Sample.Internal().Classes
	gaps1, gaps2 := classes[0].Missing > 0, classes[1].Missing > 0
	switch {
	case !gaps1 && !gaps2:
		return true
	case m.view == eachApart:
		filled1 := !gaps1 || m.Fill(ctx, d.part(s, 0, d.Size1), rand)
		return filled1 && (!gaps2 || m.Fill(ctx, d.part(s, d.Size1, len(s)), rand))
	case m.view == asPredictor:
		return m.Fill(ctx, d.withClass(s), rand)
	}
	return m.Fill(ctx, Table{S: s, Helpers: d.Helpers, Zero: d.Zero}, rand)
}

// withClass is the table of s with the class as a last helper. It lasts until the next call, or that of part.
func (d *Dataset) withClass(s []float64) Table {
	d.class = column.Resize(d.class, len(s))
	for row := range d.class {
		d.class[row] = float64(column.OneIf(row >= d.Size1))
	}
	d.helpers = append(append(d.helpers[:0], d.Helpers...), d.class)
	return Table{S: s, Helpers: d.helpers, Zero: d.Zero}
}

// part is the rows from start up to end. It lasts until the next call.
func (d *Dataset) part(s []float64, start, end int) Table {
	d.helpers = d.helpers[:0]
	for _, helper := range d.Helpers {
		d.helpers = append(d.helpers, helper[start:end:end])
	}
	return Table{S: s[start:end:end], Helpers: d.helpers, Zero: d.Zero}
}
