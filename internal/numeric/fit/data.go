package fit

import (
	"math"
	"slices"
)

// Data is one dataset with its imputation, and the quantities that several statistics share.
// What could not be computed is NaN, which makes every statistic that uses it undefined.
type Data struct {
	Classes [2]Class // With the first helper.
	Wide    *Wide    // With all of them. It is nil where there is only one.

	// These follow from the classes, by [Data.Count].
	Size, Observed   float64 // N and n_o.
	MissingFraction  float64 // f_m.
	Scale            float64 // k = 1/n_1 + 1/n_2.
	ObservedVariance float64 // s²_obs.

	// These follow from the imputer too, by [Data.Impute].
	Method Method
	Noise  bool
	// Foreign says that a user's Fit gave the lines. Method is then ByClass, which asks the most of the data.
	Foreign bool
	Model
	Imputed           [2]Imputed
	CompletedMeans    [2]float64
	CompletedVariance float64 // s²_all.
}

// Helpers is p, the number of helpers.
func (d *Data) Helpers() int {
	if d.Wide == nil {
		return 1
	}
	return d.Wide.Helpers()
}

// Testable reports whether each class has the two observed rows that every statistic needs.
func (d *Data) Testable() bool { return d.Classes[0].Observed >= 2 && d.Classes[1].Observed >= 2 }

// SetRows computes the moments of a dataset whose first size1 rows are class 1. A gap in s is NaN.
// It allocates only where there are several helpers, and there may be none.
func (d *Data) SetRows(s []float64, helpers [][]float64, size1 int) {
	d.Wide = nil
	if len(helpers) > 1 {
		d.Wide = new(Wide)
		d.Wide.Reset(len(helpers))
	}
	for class, rows := range [2][2]int{{0, size1}, {size1, len(s)}} {
		var h []float64
		if len(helpers) > 0 {
			h = helpers[0][rows[0]:rows[1]]
		}
		d.Classes[class].Set(h, s[rows[0]:rows[1]])
		if d.Wide != nil {
			d.Wide.addRows(class, s[rows[0]:rows[1]], helpers, rows[0])
		}
	}
	d.Count()
}

// SetWide takes the moments in w, which has one helper or more. It leaves [Data.Count] to the caller.
func (d *Data) SetWide(w *Wide) {
	d.Classes, d.Wide = [2]Class{w.Single(0, 0), w.Single(1, 0)}, nil
	if w.Helpers() > 1 {
		d.Wide = w
	}
}

// Count fills in what follows from d.Classes alone.
func (d *Data) Count() {
	one, two := &d.Classes[0], &d.Classes[1]
	missing := one.Missing + two.Missing
	d.Observed = one.Observed + two.Observed
	d.Size = d.Observed + missing
	d.MissingFraction = missing / d.Size
	d.Scale = 1/one.Size() + 1/two.Size()
	d.ObservedVariance = math.NaN()
	if d.Testable() {
		d.ObservedVariance = (one.SS + two.SS) / (d.Observed - 2)
	}
}

// Impute fits a linear imputer and fills the gaps from it. [Data.Count] must come first.
// It draws from rand only for noise.
func (d *Data) Impute(imputer *Imputer, rand Rand) {
	d.Method, d.Noise, d.Foreign = imputer.Method, imputer.Noise, false
	d.Fill(d.Testable() && imputer.Fit(d), rand)
}

// Fill fills the gaps from d.Model, or marks the imputation as failed if that was not fitted.
func (d *Data) Fill(fitted bool, rand Rand) {
	switch {
	case fitted:
	case d.Testable() && d.Observed == d.Size:
		d.Model = Model{} // With no gap, nothing uses the fit.
	default:
		nan := math.NaN()
		d.Model = Model{Lines: [2]Line{{nan, nan}, {nan, nan}}, ResidualVariance: nan}
		d.Fail()
		return
	}
	if !d.Noise && !d.AllHelpers { // The usual case, with no call.
		d.Imputed[0] = d.Classes[0].predict(d.Lines[0])
		d.Imputed[1] = d.Classes[1].predict(d.Lines[1])
		d.Complete()
		return
	}
	noiseSD := 0.0
	if d.Noise {
		noiseSD = math.Sqrt(d.ResidualVariance)
	}
	for class := range d.Classes {
		if d.AllHelpers {
			along := d.Wide.Along(class, d.Wide.Slopes[class])
			d.Imputed[class] = along.Impute(Line{Slope: 1, Height: d.Lines[class].Height}, noiseSD, rand)
		} else {
			d.Imputed[class] = d.Classes[class].Impute(d.Lines[class], noiseSD, rand)
		}
	}
	d.Complete()
}

// Complete fills in what follows from d.Imputed.
func (d *Data) Complete() {
	mean1, squares1 := d.Classes[0].Complete(d.Imputed[0])
	mean2, squares2 := d.Classes[1].Complete(d.Imputed[1])
	d.CompletedMeans[0], d.CompletedMeans[1] = mean1, mean2
	d.CompletedVariance = (squares1 + squares2) / (d.Size - 2)
}

// Fail marks the gaps as not filled.
func (d *Data) Fail() {
	nan := math.NaN()
	d.CompletedMeans, d.CompletedVariance = [2]float64{nan, nan}, nan
}

// Explained is the centred sum of squares of â′·H over all the rows of class rowsOf, with the â of class slopesOf.
func (d *Data) Explained(rowsOf, slopesOf int) float64 {
	if d.AllHelpers {
		along := d.Wide.Along(rowsOf, d.Wide.Slopes[slopesOf])
		_, squares := along.Helper()
		return squares
	}
	slope := d.Lines[slopesOf].Slope
	_, squares := d.Classes[rowsOf].Helper()
	return slope * slope * squares
}

// ExplainedByGaps is Σ_T m_T·â_T′·S_HH·â_T, where S_HH is pooled over all the rows of both classes. Eq. 16 needs it.
func (d *Data) ExplainedByGaps() float64 {
	one, two := &d.Classes[0], &d.Classes[1]
	if d.AllHelpers {
		byFirst := d.Explained(0, 0) + d.Explained(1, 0)
		bySecond := byFirst
		if !slices.Equal(d.Wide.Slopes[0], d.Wide.Slopes[1]) { // Most imputers give both classes the same.
			bySecond = d.Explained(0, 1) + d.Explained(1, 1)
		}
		return one.Missing*byFirst + two.Missing*bySecond
	}
	_, squares1 := one.Helper()
	_, squares2 := two.Helper()
	slope1, slope2 := d.Lines[0].Slope, d.Lines[1].Slope
	return (one.Missing*slope1*slope1 + two.Missing*slope2*slope2) * (squares1 + squares2)
}

// CopyFrom makes d a copy that can be imputed afresh with no change to the original. wide is its memory for several
// helpers. It lasts until the original changes, since the two share the sums that no imputer writes.
func (d *Data) CopyFrom(original *Data, wide *Wide) {
	*d = *original
	if d.Wide == nil {
		return
	}
	wide.Observed, wide.Missing = d.Wide.Observed, d.Wide.Missing
	for class, slopes := range d.Wide.Slopes {
		wide.Slopes[class] = append(wide.Slopes[class][:0], slopes...)
	}
	d.Wide = wide
}
