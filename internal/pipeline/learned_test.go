package pipeline

import (
	"context"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

const level = 0.05

// model is a population with two classes of size rows, and 30% gaps at random.
func model(size, features int) population.Table {
	class := population.TableClass{N: size, SD: 1, Missing: 0.3}
	return population.Table{
		Classes: [2]population.TableClass{class, class}, Features: features, Group: 10, Real: 0.1, Effect: 1,
		SDSpread: 0.3, Correlation: 0.64, Errors: population.Normal, Mechanism: population.MCAR,
	}
}

// rate is a measure's value in each table.
type rate []float64

func (r rate) estimate() (mean, se float64) {
	m := momentsOf(r)
	return m.mean, math.Sqrt(m.squares / (m.count - 1) / m.count)
}

// score is how a test fared.
type score struct{ fdr, sensitivity, rejection rate }

func (s *score) add(r *Result, effects []float64) {
	var selected, found, reals, nulls, rejected float64
	for feature, effect := range effects {
		isSelected := 0.0
		if Selects(r.Q[feature], level) {
			isSelected = 1
		}
		selected += isSelected
		switch {
		case effect != 0:
			reals, found = reals+1, found+isSelected
		case r.P[feature] <= level:
			nulls, rejected = nulls+1, rejected+1
		case r.P[feature] > level:
			nulls++
		}
	}
	s.fdr, s.sensitivity = append(s.fdr, (selected-found)/max(selected, 1)), append(s.sensitivity, found/reals)
	s.rejection = append(s.rejection, rejected/nulls)
}

// simulate scores tests on a population's tables, each of which change may first rework.
func simulate(
	t *testing.T, p population.Table, tables int64, change func(*estimator.FeatureTable, []float64), tests ...Test,
) []score {
	var plan Plan
	for _, test := range tests {
		plan.Pipelines = append(plan.Pipelines, Pipeline{None, test})
	}
	var sampler draw.TableSampler
	source, worker, scores := draw.NewTableSource(&p, 1), NewWorker(plan), make([]score, len(tests))
	for replicate := range tables {
		table, effects := sampler.Draw(source, replicate)
		if change != nil {
			change(table, effects)
		}
		add := func(i int, r *Result) { scores[i].add(r, effects) }
		if err := worker.Run(t.Context(), table, replicate, add); err != nil {
			t.Fatal(err)
		}
	}
	return scores
}

// shareGaps gives each group of ten features the same 30% of gaps. The table must have had none.
func shareGaps(table *estimator.FeatureTable, _ []float64) {
	for feature, values := range table.Columns {
		for row := range values {
			if (row*7+feature/10*3)%10 < 3 {
				values[row] = gap
			}
		}
	}
}

// wantRate fails the test unless a rate is within 4.5 standard errors of a reference, whose own is given.
func wantRate(t *testing.T, what string, got rate, want, wantSE float64) {
	t.Helper()
	if mean, se := got.estimate(); !(math.Abs(mean-want) <= 4.5*math.Hypot(se, wantSE)) {
		t.Errorf("%s is %.4f ± %.4f, want %v", what, mean, se, want)
	}
}

// The next three tests each fail without one of the guards.

func TestAFoldsOwnValuesDoNotChooseItsWeights(t *testing.T) {
	table := randomTable(1, 15, 8, 0.1)
	helperOfFirst := func() (h []float64) {
		resultOf(t, None, Test{Name: "spy", Run: func(ctx context.Context, job *Job) error {
			err := runLearned(ctx, job)
			h = slices.Clone(job.learner.h[slices.Index(job.learner.learning, 0)])
			return err
		}}, table)
		return h
	}
	table.Columns[0][0], table.Columns[0][7] = gap, 20
	before := helperOfFirst()
	table.Columns[0][7] = 25
	for row, after := range helperOfFirst() {
		if inFold := row%folds == 7%folds; inFold != (after == before[row]) {
			t.Errorf("a change in row 7 took H in row %d from %v to %v", row, before[row], after)
		}
	}
}

func TestHelpersWithTheFeaturesOwnGapsDoNotNarrowItsVariance(t *testing.T) {
	p := model(30, 200)
	p.Classes[0].Missing, p.Classes[1].Missing, p.Correlation = 0, 0, 0.9
	wantRate(t, "the rejection rate", simulate(t, p, 40, shareGaps, Learned)[0].rejection, level, 0)
}

func TestARealHelperThatIsCensoredMoreInOneClassBiasesNoOther(t *testing.T) {
	p := model(300, 200)
	p.Correlation, p.Mechanism, p.Real, p.Effect = 0.9, population.DetectionLimit, 0.3, 2
	wantRate(t, "the fdr", simulate(t, p, 60, nil, Learned)[0].fdr, 0.0311, 0.00117) // From testdata/tables.jsonl.
}

func TestLearnedIsModeratedWhereItHasNothingToGain(t *testing.T) {
	table := randomTable(2, 15, 20, 0)
	for _, values := range table.Columns[1:] {
		values[0] = gap
	}
	copy(table.Columns[1][10:], slices.Repeat([]float64{gap}, 10)) // It is left with 19 values,
	copy(table.Columns[2][10:], slices.Repeat([]float64{gap}, 9))  // and this with 20.
	copy(table.Columns[3][1:], slices.Repeat([]float64{4}, 29))
	moderated, learned := resultOf(t, None, Moderated, table), resultOf(t, None, Learned, table)
	for feature, gains := range []bool{false, false, true, false, true} {
		if differs := learned.Outcomes[feature] != moderated.Outcomes[feature]; differs != gains {
			t.Errorf("feature %d differs from the moderated test: %v", feature, differs)
		}
	}
	lone := tableOf(15, table.Columns[4])
	wantNear(t, "a lone feature", resultOf(t, None, Learned, lone).P, resultOf(t, None, Moderated, lone).P, 0)
}

func TestLearnedIgnoresTheSignAndOriginOfAFeature(t *testing.T) {
	table := randomTable(3, 20, 30, 0.3)
	want := resultOf(t, None, Learned, table).P
	for feature, values := range table.Columns {
		for row, x := range values {
			values[row] = 1000*float64(feature) + float64(1-feature%2*2)*x
		}
	}
	wantNear(t, "p", resultOf(t, None, Learned, table).P, want, 1e-8)
}
