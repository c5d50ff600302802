package moments

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/fit"
)

// Limits that keep suggesting a helper cheap on a large table.
const (
	// MostCandidates is how many complete columns are tried as helpers.
	MostCandidates = 20
	mostCompared   = 200 // Features with gaps, with which each of those is correlated.
	// The correlations are measured on a preview: the first rows of each class, in the first features.
	previewRows, previewFeatures = 500, 1000
)

// Suggestion is a complete column that could serve as a helper.
type Suggestion struct {
	Name string
	// Correlation is the mean of its |r|, within the classes, with the features that have gaps.
	Correlation float64
}

// Suggestions lists the candidates whose correlation is at least least, best first. ok is false if none was sought.
func (t *Table) Suggestions(least float64) (best []Suggestion, ok bool) {
	var complete, gappy []*Column
	for _, c := range t.Columns {
		if c.preview != nil && c.HasGaps() {
			gappy = append(gappy, c)
		} else if c.preview != nil {
			complete = append(complete, c)
		}
	}
	for _, helper := range complete[:min(len(complete), MostCandidates)] {
		sum, count := 0.0, 0.0
		for _, feature := range gappy[:min(len(gappy), mostCompared)] {
			var classes [2]fit.Class
			for class := range classes {
				classes[class].Set(helper.preview[class], feature.preview[class])
			}
			if r := Correlation(&classes); !math.IsNaN(r) {
				sum, count = sum+math.Abs(r), count+1
			}
		}
		if sum/count >= least {
			best = append(best, Suggestion{helper.Name, sum / count})
		}
	}
	slices.SortStableFunc(best, func(a, b Suggestion) int { return cmp.Compare(b.Correlation, a.Correlation) })
	return best, complete != nil || gappy != nil
}

// addToPreview keeps a feature's values in a block's samples, as far as the preview has room.
func (c *Column) addToPreview(values []float64, b *block) {
	c.preview = cmp.Or(c.preview, new([2][]float64))
	for class, samples := range b.ofClass {
		for _, sample := range samples[:min(len(samples), previewRows-len(c.preview[class]))] {
			c.preview[class] = append(c.preview[class], values[sample])
		}
	}
}

// Correlation is that of a feature and its one helper, within the classes, over the rows with a value.
func Correlation(classes *[2]fit.Class) float64 {
	one, two := &classes[0], &classes[1]
	return min(max((one.SH+two.SH)/math.Sqrt(one.SS+two.SS)/math.Sqrt(one.HH+two.HH), -1), 1)
}
