package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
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
	borrowed := columns.borrow()
	defer columns.giveBack(borrowed)
	table := d.part(d.Completed, start, end)
	slopes, slope := []float64{1}, data.Lines[class].Slope
	if data.AllHelpers {
		slopes, slope = data.Wide.Slopes[class], 1
	}

	// The gaps' values about their mean start as the helper's, or as the fitted sum of several.
	s := findGaps(table.S)
	defer s.release()
	values := (*borrowed)[:0]
	for _, row := range s.Gaps {
		values = append(values, table.weighHelpers(slopes, int(row)))
	}
	*borrowed = values
	centre(values)
	if data.Noise && data.ResidualVariance > 0 {
		addNoise(values, data.Imputed[class], rand)
	} else {
		floats.Scale(slope, values)
	}
	for i, row := range s.Gaps {
		table.S[row] = data.Imputed[class].Mean + values[i]
	}
}

// weighHelpers is the weighted sum of a row's first helpers.
func (t Table) weighHelpers(weights []float64, row int) (sum float64) {
	for i, weight := range weights {
		sum += weight * t.Helpers[i][row]
	}
	return sum
}

// centre leaves a constant column exactly 0.
func centre(values []float64) {
	floats.AddConst(-values[0], values)
	floats.AddConst(-fit.Average(values), values)
}

// addNoise replaces a centred helper with centred values that have the imputed moments, and are otherwise random.
// They are imputed.Along times the helper's direction, plus a random direction at right angles to it, whose length
// makes up imputed.Squares. That is the law of normal noise given those moments.
func addNoise(helper []float64, imputed fit.Imputed, rand Rand) {
	borrowed := columns.borrow()
	defer columns.giveBack(borrowed)
	*borrowed = column.Resize(*borrowed, len(helper))
	across := *borrowed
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
