package compare

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/pipeline"
)

const (
	// ownLevel is the false discovery rate at which the table's own differences are chosen.
	ownLevel = 0.05
	// effectLevel sets the default planted effect: the one that a typical feature's test just finds at this level.
	effectLevel = 0.001
)

// model is what the copies keep of the user's table. The errors of pipelines depend on each part of it, and
// without any one of them some bad pipeline would look safe.
type model struct {
	*estimator.FeatureTable
	features []feature
	// plantable lists the testable features that have no difference of their own.
	plantable []int
	own       int // How many features keep their own difference.

	planted int     // How many features get a planted difference in each copy.
	effect  float64 // Its size, in each feature's moderated SDs.

	// spread is each class's SD over the geometric mean of the two, in a typical feature.
	spread [2]float64
	gaps   gapPattern
}

// feature is one column, taken apart. A feature is testable if each class has two values.
type feature struct {
	testable, hasGaps bool
	// Each value is centre plus its residual. A testable feature's residuals are about its classes' means, so it
	// has no difference left. Any other keeps its values as they are.
	centre    float64
	residuals []float64
	sd        float64 // The moderated one.
	// difference is class 1's mean less class 2's where the feature keeps its own, and otherwise 0.
	difference float64
	// limit and raisedLimit are the detection limits that the low readings assume: the least of the centred values,
	// and the one under which the gappier class would lose its extra share.
	limit, raisedLimit float64
}

var errNothingToTest = input.Errorf("fewer than 2 features have 2 values in each class, " +
	"so there is no room for both a planted difference and a false discovery")

// newModel studies a table. planted and effect are [Options.Real] and [Options.Effect].
func newModel(ctx context.Context, table *estimator.FeatureTable, planted, effect float64) (*model, error) {
	if len(table.Columns) == 0 {
		return nil, errNothingToTest
	}
	m := &model{FeatureTable: table, gaps: newGapPattern(table), effect: effect}
	for _, values := range table.Columns {
		m.features = append(m.features, newFeature(values, table.Size1, m.gaps.extraLoss))
	}
	plan := pipeline.Plan{Pipelines: []pipeline.Pipeline{{Imputer: pipeline.None, Test: pipeline.Moderated}}}
	err := pipeline.NewWorker(plan).Run(ctx, table, 0, func(_ int, found *pipeline.Result) { m.learnFrom(found) })
	if err != nil {
		return nil, err
	}
	if len(m.plantable) < 2 {
		return nil, errNothingToTest
	}
	m.planted = min(max(int(planted*float64(len(m.plantable))+0.5), 1), len(m.plantable)-1)
	half := m.logVarianceRatio() / 4
	m.spread = [2]float64{math.Exp(half), math.Exp(-half)}
	return m, nil
}

func newFeature(values []float64, size1 int, extraLoss float64) feature {
	classes := [2][]float64{observed(values[:size1]), observed(values[size1:])}
	f := feature{
		testable:  min(len(classes[0]), len(classes[1])) >= 2,
		hasGaps:   len(classes[0])+len(classes[1]) < len(values),
		residuals: slices.Clone(values),
	}
	if f.testable {
		f.centre = stat.Mean(observed(values), nil)
		means := [2]float64{stat.Mean(classes[0], nil), stat.Mean(classes[1], nil)}
		for row := range f.residuals {
			f.residuals[row] -= means[classOf(row, size1)]
		}
	}
	if residuals := observed(f.residuals); len(residuals) > 0 {
		f.limit, f.raisedLimit = f.centre+slices.Min(residuals), f.centre+quantile(residuals, extraLoss)
	}
	return f
}

// learnFrom takes from the moderated test of the true labels each feature's SD, the table's own differences, and
// the default effect.
func (m *model) learnFrom(found *pipeline.Result) {
	var ranked []int // The testable features, by rising p.
	var scales, dfs []float64
	for _, index := range found.Order {
		f, result := &m.features[index], found.Outcomes[index].Result()
		if !f.testable {
			continue
		}
		one, two := observed(f.residuals[:m.Size1]), observed(f.residuals[m.Size1:])
		scale := 1/float64(len(one)) + 1/float64(len(two))
		f.sd = math.Sqrt(result.Variance / scale)
		ranked, scales, dfs = append(ranked, int(index)), append(scales, scale), append(dfs, result.DF)
	}
	// At most half keep their own, so that some are left to be planted, and some to be selected falsely.
	most := min(len(ranked)/2, len(ranked)-2)
	for m.own < most && pipeline.Selects(found.Q[ranked[m.own]], ownLevel) {
		index := ranked[m.own]
		m.features[index].difference = found.Outcomes[index].Result().Difference
		m.own++
	}
	m.plantable = ranked[m.own:]
	slices.SortFunc(m.plantable, func(a, b int) int { return cmp.Compare(m.Names[a], m.Names[b]) })
	if m.effect == 0 && len(ranked) > 0 {
		m.effect = math.Sqrt(student.CriticalSquared(effectLevel, median(dfs)) * median(scales))
	}
}

// logVarianceRatio is λ, the median over the testable features of ln(σ₁²/σ₂²). Each log variance is estimated
// without bias, or the smaller class would seem the less variable.
func (m *model) logVarianceRatio() float64 {
	logVariance := func(values []float64) float64 {
		values = observed(values)
		return pipeline.LogVariance(stat.Variance(values, nil), float64(len(values)-1))
	}
	var ratios []float64
	for index, values := range m.Columns {
		if !m.features[index].testable {
			continue
		}
		ratio := logVariance(values[:m.Size1]) - logVariance(values[m.Size1:])
		if !math.IsNaN(ratio) && !math.IsInf(ratio, 0) {
			ratios = append(ratios, ratio)
		}
	}
	if len(ratios) == 0 {
		return 0
	}
	return median(ratios)
}

// size describes the table to the methods' limits.
func (m *model) size() method.TableSize {
	gaps := m.gaps.shares[0]*float64(m.Size1) + m.gaps.shares[1]*float64(m.Rows()-m.Size1) // In a feature with any.
	missing := gaps * float64(m.gaps.features) / float64(m.Rows()*len(m.features))
	return method.TableSize{Rows: m.Rows(), Features: len(m.features), Missing: missing}
}

func classOf(row, size1 int) int {
	if row < size1 {
		return 0
	}
	return 1
}

// observed copies the values that are not gaps.
func observed(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

func median(values []float64) float64 { return quantile(values, 0.5) }

// quantile interpolates between order statistics as R does by default, which neither of gonum's kinds does.
func quantile(values []float64, share float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	below, between := math.Modf(share * float64(len(sorted)-1))
	low := sorted[int(below)]
	if between == 0 {
		return low
	}
	return low + between*(sorted[int(below)+1]-low)
}
