package fit

import "math"

// Data is one dataset with its imputation, and the quantities that several statistics share.
// What could not be computed is NaN, which makes every statistic that uses it undefined.
type Data struct {
	Classes [2]Class
	Model

	Size, Observed    float64 // N and n_o.
	MissingFraction   float64 // f_m.
	Scale             float64 // k = 1/n_1 + 1/n_2.
	CompletedMeans    [2]float64
	CompletedVariance float64 // s²_all.
	ObservedVariance  float64 // s²_obs.
}

// Testable reports whether each class has the two observed rows that every statistic needs.
func (d *Data) Testable() bool { return d.Classes[0].Observed >= 2 && d.Classes[1].Observed >= 2 }

// Impute fills in everything that follows from d.Classes. It draws from rand only for noise.
func (d *Data) Impute(imputer *Imputer, rand Rand) {
	one, two := &d.Classes[0], &d.Classes[1]
	missing := one.Missing + two.Missing
	d.Observed = one.Observed + two.Observed
	d.Size = d.Observed + missing
	d.MissingFraction = missing / d.Size
	d.Scale = 1/one.Size() + 1/two.Size()
	if !d.Testable() {
		d.ObservedVariance = math.NaN()
		d.fail()
		return
	}
	d.ObservedVariance = (one.SS + two.SS) / (d.Observed - 2)

	if !imputer.Fit(&d.Classes, &d.Model) {
		if missing > 0 {
			d.fail()
			return
		}
		d.Model = Model{} // With no gap, nothing uses the fit.
	}
	noiseSD := 0.0
	if imputer.Noise {
		noiseSD = math.Sqrt(d.ResidualVariance)
	}
	mean1, squares1 := one.Complete(d.Lines[0], noiseSD, rand)
	mean2, squares2 := two.Complete(d.Lines[1], noiseSD, rand)
	d.CompletedMeans[0], d.CompletedMeans[1] = mean1, mean2
	d.CompletedVariance = (squares1 + squares2) / (d.Size - 2)
}

func (d *Data) fail() {
	nan := math.NaN()
	d.Model = Model{[2]Line{{nan, nan}, {nan, nan}}, nan}
	d.CompletedMeans, d.CompletedVariance = [2]float64{nan, nan}, nan
}

// Sealed hides a [Data] from other modules. estimator.Sample is defined as Sealed,
// so only packages that can import this one can convert a Sample and look inside.
type Sealed struct{ data Data }

// Data returns what is sealed.
func (s *Sealed) Data() *Data { return &s.data }
