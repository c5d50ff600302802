package pipeline_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
)

// everyPipeline is each imputer before the ordinary test, and each test after a few imputers that it can follow.
func everyPipeline(r *method.Registry, settings method.Settings) (pipelines []pipeline.Pipeline) {
	for _, imputer := range r.Imputers {
		for _, statistic := range r.Statistics {
			few := slices.Contains([]string{"none", "mean", "median", "by-class"}, imputer.Name)
			if statistic.Follows(imputer) && (few || statistic.Name == "naive") {
				pipelines = append(pipelines, pipeline.Pipeline{
					Imputer: imputer.Table.New(settings), Test: statistic.Table.New(settings),
				})
			}
		}
	}
	return pipelines
}

func pValues(found []estimator.Outcome) (p []float64) {
	for _, outcome := range found {
		p = append(p, outcome.P())
	}
	return p
}

func wantSame(t *testing.T, p pipeline.Pipeline, got, want []estimator.Outcome, tolerance float64) {
	t.Helper()
	same := func(g, w float64) bool { return math.Abs(g-w) <= tolerance*w || math.IsNaN(g) && math.IsNaN(w) }
	if !slices.EqualFunc(pValues(got), pValues(want), same) {
		t.Errorf("%s, %s:\n got %v\nwant %v", p.Imputer.Name, p.Test.Name, pValues(got), pValues(want))
	}
}

func quickSettings(noise bool) method.Settings {
	s := method.Defaults.AtLevel(0.05)
	s.Noise, s.Trees, s.Imputations = noise, 5, 3
	return s
}

func TestNoPipelineDependsOnItsNeighboursOrOnEarlierTables(t *testing.T) {
	table, pipelines := referenceTable(t), everyPipeline(registry, quickSettings(true))
	earlier := &estimator.FeatureTable{Names: table.Names[3:], Size1: 9}
	for _, values := range table.Columns[3:] {
		earlier.Columns = append(earlier.Columns, values[2:])
	}
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: pipelines})
	testkit.Must(t, worker.Run(t.Context(), earlier, 1, func(int, *pipeline.Result) {}))
	testkit.Must(t, worker.Run(t.Context(), table, 0, func(i int, together *pipeline.Result) {
		p := pipelines[i]
		wantSame(t, p, together.Outcomes, outcomes(t, referenceTable(t), p)[0], 0)
		if len(together.Order) < len(table.Names)-3 { // Three features have few values in a class.
			t.Errorf("%s, %s tested only %d features", p.Imputer.Name, p.Test.Name, len(together.Order))
		}
	}))
}

func TestNoResultDependsOnTheOrderOfTheColumns(t *testing.T) {
	table, shuffled := referenceTable(t), referenceTable(t)
	order := rand.New(rand.NewPCG(1, 0)).Perm(len(table.Names))
	for place, feature := range order {
		shuffled.Names[place], shuffled.Columns[place] = table.Names[feature], table.Columns[feature]
	}
	for _, p := range []pipeline.Pipeline{
		named("sample-knn", "moderated"), named("feature-knn", "naive"), named("low-rank", "moderated"),
		named("pooled", "eq27"), named("by-class", "eq16"), named("none", "learned"), named("none", "two_phase"),
		named("none", "welch_permutation"),
	} {
		inOrder := outcomes(t, table, p)[0]
		var want []estimator.Outcome
		for _, feature := range order {
			want = append(want, inOrder[feature])
		}
		wantSame(t, p, outcomes(t, shuffled, p)[0], want, 1e-9)
	}
}

// TestEveryPipelineTakesAwkwardTables has few rows, constants, on/off features and ties, where a method may leave a
// feature untested but must neither fail nor change an observed value.
func TestEveryPipelineTakesAwkwardTables(t *testing.T) {
	random, settings := rand.New(rand.NewPCG(2, 0)), quickSettings(true)
	settings.Permutations = 99
	pipelines := everyPipeline(registry, settings)
	for _, imputer := range registry.Imputers {
		check := pipeline.Test{Name: "check", Run: func(_ context.Context, job *pipeline.Job) error {
			completed := slices.Concat(job.Completed.Columns...)
			for i, x := range slices.Concat(job.Observed.Columns...) {
				if math.IsInf(completed[i], 0) || !math.IsNaN(x) && completed[i] != x {
					t.Errorf("%s made %v of %v", imputer.Name, completed[i], x)
				}
			}
			return nil
		}}
		pipelines = append(pipelines, pipeline.Pipeline{Imputer: imputer.Table.New(settings), Test: check})
	}
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: pipelines})
	for replicate := range int64(150) {
		size1, rows := 1+random.IntN(20), 1+random.IntN(20)
		table := &estimator.FeatureTable{Size1: size1, Log2: replicate%2 == 0}
		for range 1 + random.IntN(10) {
			values, levels := make([]float64, size1+rows), []int{1, 2, 1000}[random.IntN(3)]
			missing := [2]float64{float64(random.IntN(4)) / 3, float64(random.IntN(4)) / 3}
			for row := range values {
				if values[row] = 0.1 * float64(1+random.IntN(levels)); random.Float64() < missing[min(row/size1, 1)] {
					values[row] = math.NaN()
				}
			}
			table.Names, table.Columns = append(table.Names, "same"), append(table.Columns, values)
		}
		testkit.Must(t, worker.Run(t.Context(), table, replicate, func(i int, r *pipeline.Result) {
			for _, feature := range r.Order {
				if !(r.P[feature] >= 0 && r.P[feature] <= r.Q[feature]*(1+1e-15) && r.Q[feature] <= 1) {
					t.Errorf("%s has p = %v and q = %v", pipelines[i].Test.Name, r.P[feature], r.Q[feature])
				}
			}
		}))
	}
}

func TestATableAllocatesNothingOnceTheWorkerIsWarm(t *testing.T) {
	table := referenceTable(t)
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: []pipeline.Pipeline{
		named("sample-knn", "moderated"), named("feature-knn", "naive"), named("low-rank", "moderated"),
		named("sample-downshift", "naive"), named("none", "learned"), named("none", "two_phase"),
	}})
	run := func() { testkit.Must(t, worker.Run(t.Context(), table, 0, func(int, *pipeline.Result) {})) }
	if allocations := testing.AllocsPerRun(3, run); allocations > 0 {
		t.Errorf("a table made %v allocations", allocations)
	}
}
