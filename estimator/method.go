package estimator

import (
	"context"
	"fmt"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
)

// Method is a named imputer. Give it Fill if it needs rows, or Fit if the moments will do, which is far faster.
// A simulation calls either from several goroutines at once, and only where there is a gap and each
// class has two observed rows. They must take any randomness from the Rand, to be reproducible.
type Method struct {
	Name string

	// Fill replaces each NaN in table.S, or reports false if it can't. It is not told the class.
	// If it is slow, it should give up once the context is done.
	Fill func(ctx context.Context, table Table, rand Rand) bool
	// UsesHelpers says that Fill reads the helpers, so that it can be given the class as one more.
	UsesHelpers bool

	// Fit sets the lines that fill the gaps, or reports false if it can't. The model starts at zero.
	// Of the sample, it may read only what doesn't depend on an imputer. Slopes of the wrong length,
	// or a negative ResidualVariance, are a fault in Fit, and cause a panic.
	Fit func(sample *Sample, model *Model) bool
	// Noise adds normal noise with the model's residual variance to the values of a linear imputer. Fill ignores it.
	Noise bool

	view   classView
	linear fit.Imputer // What imputes where there is neither Fill nor Fit.
}

// Model predicts S in each class as its intercept plus its slopes times the helpers.
type Model struct {
	Intercepts       [2]float64
	Slopes           [2][]float64 // Each class has one for every helper.
	ResidualVariance float64
}

// Needs is [ObservedRows] for a method with Fill, and [Moments] for any other.
func (m Method) Needs() Needs {
	if m.Fill != nil {
		return ObservedRows
	}
	return Moments
}

// Impute fills the dataset's gaps: it sets Completed, and the Sample's completed moments.
// If it can't, every statistic that uses them is undefined. rand may be nil for an imputer that draws nothing.
func (m Method) Impute(ctx context.Context, d *Dataset, rand Rand) { m.impute(ctx, d, rand) }

// impute takes a pointer, since passing a whole Method costs as much as a linear fit.
func (m *Method) impute(ctx context.Context, d *Dataset, rand Rand) {
	data := d.Sample.Internal()
	switch {
	case m.Fill != nil:
		m.imputeRows(ctx, d, rand)
		return
	case m.Fit != nil:
		data.Method, data.Noise, data.Foreign = m.counterpart(), m.Noise, true
		data.Fill(data.Testable() && data.Observed < data.Size && m.fitModel(d), rand)
	default:
		data.Method, data.Noise, data.Foreign = m.linear.Method, m.Noise, false
		data.Fill(data.Testable() && m.linear.Fit(data), rand)
	}
	if d.Completed != nil { // A simulation leaves it out where no test reads it.
		d.spellOut(rand)
	}
}

func (m *Method) imputeRows(ctx context.Context, d *Dataset, rand Rand) {
	data := d.Sample.Internal()
	data.Impute(&fit.Imputer{Method: m.counterpart()}, nil)
	d.Completed = append(d.Completed[:0], d.S...)
	if !data.Testable() || !m.fill(ctx, d, d.Completed, rand) {
		copy(d.Completed, d.S)
		data.Fail()
		return
	}
	data.Imputed = d.imputedMoments(d.Completed)
	data.Complete()
}

// imputedMoments describes the values that a completed column has in each class's gaps.
func (d *Dataset) imputedMoments(completed []float64) (imputed [2]fit.Imputed) {
	d.pattern.Find(d.S)
	inClass1, _ := slices.BinarySearch(d.pattern.Gaps, int32(d.Size1))
	for class, gaps := range [2][]int32{d.pattern.Gaps[:inClass1], d.pattern.Gaps[inClass1:]} {
		if len(gaps) == 0 {
			continue
		}
		first := completed[gaps[0]] // Sums are about it, so that a constant has no variance.
		var sum, squares float64
		for _, row := range gaps {
			offset := completed[row] - first
			sum += offset
			squares += offset * offset
		}
		offset := sum / float64(len(gaps))
		imputed[class] = fit.Imputed{Mean: first + offset, Squares: max(squares-sum*offset, 0)}
	}
	return imputed
}

// blankModel is a model of zeros. The memory of its slopes is kept apart from it, since Fit may replace their slices.
func (d *Dataset) blankModel(helpers int) *Model {
	d.values = column.Zeros(d.values, 2*helpers)
	d.model = Model{Slopes: [2][]float64{d.values[:helpers:helpers], d.values[helpers:]}}
	return &d.model
}

func (m *Model) check(helpers int) {
	if len(m.Slopes[0]) != helpers || len(m.Slopes[1]) != helpers {
		panic(fmt.Sprintf("Fit gave %d and %d slopes for %d helpers", len(m.Slopes[0]), len(m.Slopes[1]), helpers))
	}
	if m.ResidualVariance < 0 {
		panic(fmt.Sprintf("Fit gave a ResidualVariance of %v", m.ResidualVariance))
	}
}

// fitModel calls Fit, and gives the sample its lines.
func (m *Method) fitModel(dataset *Dataset) bool {
	d := dataset.Sample.Internal()
	model := dataset.blankModel(d.Helpers())
	d.Fill(false, nil) // Nothing of an earlier imputer is left to read.
	if !m.Fit(dataset.Sample, model) {
		return false
	}
	model.check(d.Helpers())
	d.ResidualVariance, d.AllHelpers = model.ResidualVariance, d.Wide != nil
	for class, slopes := range model.Slopes {
		atMeans := slopes[0] * d.Classes[class].MeanH
		if d.AllHelpers {
			copy(d.Wide.Slopes[class], slopes)
			atMeans = d.Wide.Along(class, slopes).MeanH
		}
		d.Lines[class] = fit.Line{Slope: slopes[0], Height: model.Intercepts[class] + atMeans}
	}
	return true
}
