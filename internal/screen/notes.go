package screen

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen/moments"
)

// clearP is the p-value under which a feature's gaps are worth a note.
const clearP = 0.01

var fewRowsNote = fmt.Sprint(pipeline.FewRows, " or fewer observed rows in a class")

// notes say what a reader should know of the loaded feature, starting with onTest unless that is empty.
// byClass says that the test estimates each class's variance apart, which few rows do badly.
func (t *tester) notes(f *Feature, onTest string, byClass bool) (notes []string) {
	if f.Observed() == 0 {
		return []string{"no values"}
	}
	if onTest != "" {
		notes = append(notes, onTest)
	}
	if byClass && f.Fewest() >= 2 && f.Fewest() <= pipeline.FewRows {
		notes = append(notes, fewRowsNote)
	}
	if f.PMissing < clearP {
		notes = append(notes, fmt.Sprintf("missing fraction differs between the classes (%.2f and %.2f)",
			t.MissingFraction(f.Feature, 0), t.MissingFraction(f.Feature, 1)))
	}
	if f.Tested() && !f.IsHelper && t.gapsDependOnHelpers() {
		if f.TwoPhase {
			notes = append(notes, "its gaps depend on the helpers, so p assumes a straight line")
		} else {
			notes = append(notes, "its gaps depend on the helpers, which Welch's p ignores")
		}
	}
	for class, mean := range f.Means {
		in := &f.Classes[class]
		if f.TwoPhase && !t.equal(mean, min(max(mean, in.Low), in.High)) {
			notes = append(notes, fmt.Sprintf("rests on extrapolation: the estimated mean of class %d, %.4g, "+
				"is outside its observed values (%.4g to %.4g)", class+1, mean, in.Low, in.High))
		}
	}
	return notes
}

// equal reports whether two numbers differ only by rounding.
func (t *tester) equal(a, b float64) bool {
	size := max(math.Abs(a), math.Abs(b))
	if t.Log2 {
		size = max(size, 1)
	}
	return math.Abs(a-b) <= 10*moments.Rounding*size
}

// noteOnPipeline says why a feature has no test, or that its test has little to rest on.
func (t *tester) noteOnPipeline(f *Feature, p *Pipeline) string {
	switch {
	case f.inOneClass() && f.Tested():
		return "seen in one class only, so its difference rests on imputed values"
	case f.inOneClass():
		return "not tested: seen in one class only"
	case f.Tested():
		return ""
	case f.Low() == f.High():
		return "constant"
	}
	return "not tested: too few values, or no variance, for " + p.Test.Name
}

// noteOnTest says why a feature has no test, or not the one that might be expected.
func (t *tester) noteOnTest(f *Feature) string {
	columns := t.HelperWidth()
	switch {
	case f.Fewest() < 2:
		return "not tested: fewer than 2 observed rows in a class"
	case !f.Tested() && f.Low() == f.High():
		return "constant"
	case !f.Tested() && t.equal(f.Means[0], f.Means[1]):
		return "constant but for rounding"
	case !f.Tested():
		return "constant within each class, but different between them"
	case f.IsHelper:
		return "the helper itself"
	case t.Helpers == nil || !f.HasGaps():
		return ""
	case columns > 1 && f.Fewest() < pipeline.LeastForTwoPhase(columns):
		return fmt.Sprintf("%d columns of helpers need %d observed rows in each class, so p is Welch's",
			columns, pipeline.LeastForTwoPhase(columns))
	case t.choice.Usable == nil:
		return "the helper is constant over a class's observed rows, so p is Welch's"
	case t.choice.Usable.Helpers() < columns:
		return fmt.Sprintf("leaves out %s of the helpers, constant or collinear over a class's observed rows",
			table.Plural(columns-t.choice.Usable.Helpers(), "column"))
	}
	return ""
}

// gapsDependOnHelpers compares each helper column's mean in the gaps with that in the observed rows, within each class:
//
//	z² = (mean in the gaps − mean in the rest)² / (s²·(1/gaps + 1/observed))
//
// with s² its variance over the class. The two z² add up to a χ² on at most 2 df, whose tail is exp(−χ²/2). That is
// multiplied by the number of columns, as Bonferroni's allowance.
func (t *tester) gapsDependOnHelpers() bool {
	const leastExpected = 5 // Rows of a level among the gaps, or among the rest, for the χ² to be trusted.
	for column := range t.HelperWidth() {
		helper, _ := t.HelperOf(column)
		chiSquared := 0.0
		for class := range 2 {
			c := t.all.Single(class, column)
			shift, squares := c.Helper()
			share, gap := c.MeanH+shift, c.MissingMeanH-c.MeanH
			isRareLevel := helper.Levels != nil && min(share, 1-share)*min(c.Observed, c.Missing) < leastExpected
			if c.HH+c.MissingHH > 0 && !isRareLevel {
				chiSquared += gap * gap * c.Observed * c.Missing / c.Size() * (c.Size() - 1) / squares
			}
		}
		if math.Exp(-chiSquared/2)*float64(t.HelperWidth()) < clearP {
			return true
		}
	}
	return false
}
