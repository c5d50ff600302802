package screen

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/pipeline"
)

// This file looks for differences between the classes that mislead a test.

// goesWithClass reports whether a helper differs between the classes, by the share R² of the class's variance that it
// explains over the n rows. For numbers that is their squared correlation, and for levels it is Pearson's χ²/n.
// n·R² is then about χ² on as many df as the helper has columns. A small table gives that test little power, so an R²
// that is a quarter more than chance gives also counts.
func (r *Ranking) goesWithClass(helper int) bool {
	const strong = 0.25
	var all fit.Wide
	r.Moments(r.Columns[0], &all) // Every feature's rows, with or without a value, are all the rows.
	n, isLevels := float64(r.Sizes[0]+r.Sizes[1]), r.Helpers[helper].Levels != nil
	share := [2]float64{float64(r.Sizes[0]) / n, float64(r.Sizes[1]) / n}
	between := func(means [2]float64) float64 {
		return share[0] * share[1] * (means[0] - means[1]) * (means[0] - means[1])
	}
	mean := func(means [2]float64) float64 { return share[0]*means[0] + share[1]*means[1] }

	explained, df := 0.0, 0.0
	firstLevel := [2]float64{1, 1} // Its share of each class is what the others leave.
	for column := range r.HelperWidth() {
		if h, _ := r.HelperOf(column); h != r.Helpers[helper] {
			continue
		}
		var means [2]float64
		within := 0.0
		for class := range means {
			c := all.Single(class, column)
			shift, squares := c.Helper()
			means[class], within = c.MeanH+shift, within+squares/n
			firstLevel[class] -= means[class]
		}
		df++
		if isLevels {
			explained += between(means) / mean(means)
		} else {
			explained += between(means) / (between(means) + within)
		}
	}
	if isLevels {
		explained += between(firstLevel) / mean(firstLevel)
	}
	return explained > 0 && (distuv.ChiSquared{K: df}.Survival(n*explained) < clearP || explained-df/n > strong)
}

// smallerClassSpread compares the spread of the class with fewer values to that of the other, over the features.
//
// For a variance s² on d df, e = ln s² − ψ(d/2) + ln(d/2) estimates ln σ² without bias, with variance ψ′(d/2) (Smyth,
// 2004). So the mean λ of the classes' differences in e gives the ratio of their variances, exp λ. It matters if λ
// is two standard errors above 0, and the true variance of a difference of means is well above the pooled test's.
func (r *Ranking) smallerClassSpread() (smaller int, sdRatio float64, matters bool) {
	const understated = 1.15 // A test at 0.05 then rejects 7% of the time, and one at 0.001 twice too often.
	var sum, variance, used float64
	var values [2]float64
	for _, f := range r.tested {
		if !(min(f.variances[0], f.variances[1]) > 0) {
			continue
		}
		used++
		for class, sign := range [2]float64{1, -1} {
			df := float64(f.Classes[class].Observed - 1)
			sum += sign * pipeline.LogVariance(f.variances[class], df)
			variance += mathext.Zeta(2, df/2)
			values[class] += float64(f.Classes[class].Observed)
		}
	}
	if values[1] < values[0] {
		smaller, sum = 1, -sum
	}
	ratio, few, many := math.Exp(sum/used), values[smaller]/used, values[1-smaller]/used
	pooled := ((few-1)*ratio + many - 1) / (few + many - 2) * (1/few + 1/many)
	return smaller, math.Sqrt(ratio), sum > 2*math.Sqrt(variance) && ratio/few+1/many > understated*pooled
}
