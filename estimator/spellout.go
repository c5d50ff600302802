package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/kernel"
)

// spellOut sets Completed after a linear imputer, which worked on the moments alone. It draws the noise
// of each row given the moments that the noise already has. So the rows and the Sample agree, and
// a test that reads rows changes no other test's result.
func (d *Dataset) spellOut(rand Rand) {
	d.Completed = append(d.Completed[:0], d.S...)
	if !math.IsNaN(d.Sample.CompletedVariance()) {
		d.spellOutClass(0, 0, d.Size1, rand)
		d.spellOutClass(1, d.Size1, len(d.S), rand)
	}
}

func (d *Dataset) spellOutClass(class, start, end int, rand Rand) {
	data := d.Sample.Internal()
	if data.Classes[class].Missing == 0 {
		return
	}
	table := d.part(d.Completed, start, end)
	slopes, slope := []float64{1}, data.Lines[class].Slope
	if data.AllHelpers {
		slopes, slope = data.Wide.Slopes[class], 1
	}

	// The gaps' values about their mean start as the helper's, or as the fitted sum of several.
	d.pattern.Find(table.S)
	d.values = column.Zeros(d.values, len(d.pattern.Gaps))
	gaps, values := d.pattern.Gaps, d.values
	for j, weight := range slopes {
		helper := table.Helpers[j]
		for i, row := range gaps {
			values[i] += weight * helper[row]
		}
	}
	centre(values)
	if data.Noise && data.ResidualVariance > 0 {
		d.addNoise(values, data.Imputed[class], rand)
	} else {
		floats.Scale(slope, values)
	}
	for i, row := range gaps {
		table.S[row] = data.Imputed[class].Mean + values[i]
	}
}

// centre leaves a constant column exactly 0.
func centre(values []float64) {
	floats.AddConst(-values[0], values)
	sum, _ := kernel.Sum(values) // gonum's rounding depends on where they lie in memory, so it differs from run to run.
	floats.AddConst(-sum/float64(len(values)), values)
}

// addNoise replaces a centred helper with centred values that have the imputed moments, and are otherwise random.
// They are imputed.Along times the helper's direction, plus a random direction at right angles to it, whose length
// makes up imputed.Squares. That is the law of normal noise given those moments.
func (d *Dataset) addNoise(helper []float64, imputed fit.Imputed, rand Rand) {
	d.noise = column.Resize(d.noise, len(helper))
	across := d.noise
	for i := range across {
		across[i] = rand.NormFloat64()
	}
	centre(across)
	setLength(helper, 1)
	floats.AddScaled(across, -floats.Dot(across, helper), helper)
	setLength(across, math.Sqrt(fit.Residual(imputed.Squares-imputed.Along*imputed.Along, imputed.Squares)))
	floats.AddScaledTo(helper, across, imputed.Along, helper)
}

func setLength(vector []float64, length float64) {
	if norm := floats.Norm(vector, 2); norm > 0 {
		floats.Scale(length/norm, vector)
	}
}
