package pipeline

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

// noise is an imputer that fills gaps with random draws, and counts its calls.
func noise(name string, calls *int) Imputer {
	return Imputer{Name: name, Fill: func(_ context.Context, job *Job) error {
		*calls++
		for _, values := range job.Completed.Columns {
			for row, x := range values {
				if math.IsNaN(x) {
					values[row] = 20 + job.Rand.NormFloat64()
				}
			}
		}
		return nil
	}}
}

func counted(name string, ignoresImputer bool, calls *int) Test {
	return Test{Name: name, IgnoresImputer: ignoresImputer, Run: func(ctx context.Context, job *Job) error {
		*calls++
		return Naive.Run(ctx, job)
	}}
}

func TestPipelinesShareTheirWork(t *testing.T) {
	var fills, tests, apart int
	var plan Plan
	for _, imputer := range []Imputer{noise("a", &fills), noise("b", &fills)} {
		for _, test := range []Test{
			counted("x", false, &tests), counted("y", false, &tests), counted("z", true, &apart),
		} {
			plan.Pipelines = append(plan.Pipelines, Pipeline{imputer, test})
		}
	}
	table := randomTable(1, 8, 20, 0.3)
	found := results(t, plan, table, 0)
	if fills != 2 || tests != 4 || apart != 1 {
		t.Errorf("%d fills, %d tests, and %d of the test that ignores the imputer", fills, tests, apart)
	}
	observed := resultOf(t, None, Naive, randomTable(1, 8, 20, 0.3)).P
	wantNear(t, "ignoring a", found[2].P, observed, 0)
	wantNear(t, "ignoring b", found[5].P, observed, 0)
	if near(found[0].P, found[3].P, 1e-3) {
		t.Error("two imputers gave one result")
	}
}

func TestDrawsDependOnTheKeyAlone(t *testing.T) {
	table, own := randomTable(2, 8, 20, 0.3), Pipeline{noise("own", new(int)), Naive}
	alone := results(t, Plan{Pipelines: []Pipeline{own}}, table, 3)[0].P
	beside := results(t, Plan{Pipelines: []Pipeline{{noise("other", new(int)), Naive}, own}}, table, 3)[1].P
	wantNear(t, "beside another", beside, alone, 0)
	for what, other := range map[string][]Result{
		"replicate": results(t, Plan{Pipelines: []Pipeline{own}}, table, 4),
		"seed":      results(t, Plan{Pipelines: []Pipeline{own}, Seed: 1}, table, 3),
		"source":    results(t, Plan{Pipelines: []Pipeline{own}, Source: "model"}, table, 3),
	} {
		if near(other[0].P, alone, 1e-3) {
			t.Errorf("another %s gave the same draws", what)
		}
	}
}

func TestSparseFeaturesAreShownToNoMethod(t *testing.T) {
	table := tableOf(4,
		[]float64{1, gap, gap, gap, gap, gap, gap, gap},
		[]float64{1, gap, gap, gap, 2, gap, gap, gap},
		[]float64{gap, gap, gap, gap, 1, 2, 4, gap},
		[]float64{1, 2, gap, gap, 3, 5, gap, gap},
	)
	for minObserved, want := range map[float64][]string{
		0: {"f2", "f3", "f4"}, 0.5: {"f3", "f4"}, 0.75: {"f3"}, 1: nil,
	} {
		var shown []string
		spy := Test{Name: "spy", Run: func(ctx context.Context, job *Job) error {
			shown = slices.Clone(job.Completed.Names)
			return Naive.Run(ctx, job)
		}}
		r := results(t, Plan{Pipelines: []Pipeline{{noise("a", new(int)), spy}}, MinObserved: minObserved}, table, 0)[0]
		var tested []string
		for feature, p := range r.P {
			if !math.IsNaN(p) {
				tested = append(tested, table.Names[feature])
			}
		}
		if !slices.Equal(shown, want) || !slices.Equal(tested, want) {
			t.Errorf("at %v: showed %v, tested %v; want %v", minObserved, shown, tested, want)
		}
	}
}

func TestNaiveAgreesWithR(t *testing.T) {
	table := tableOf(4,
		[]float64{1e9 + 1, gap, 1e9 + 2, 1e9 + 4, 1e9 + 3, 1e9 + 7, 1e9 + 8, gap},
		[]float64{1, gap, gap, gap, 3, 7, 8, 9},
		[]float64{0.3, 0.3, 0.3, 0.3, 0.30000000000000004, 0.3, 0.3000000000000001, 0.3}, // Equal but for rounding.
	)
	// The first is t.test(c(1, 2, 4), c(3, 7, 8), var.equal = TRUE).
	wantNear(t, "p", resultOf(t, None, Naive, table).P, []float64{0.106166461, gap, gap}, 1e-6)
}

func TestAFailureOrAnInterruptGivesNoResult(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken := errors.New("broken")
	for _, c := range []struct {
		fill func(context.Context, *Job) error
		want error
	}{
		{func(context.Context, *Job) error { return broken }, broken},
		{func(context.Context, *Job) error { stop(); return nil }, context.Canceled},
	} {
		worker := NewWorker(Plan{Pipelines: []Pipeline{{Imputer{Name: "a", Fill: c.fill}, Naive}}})
		err := worker.Run(ctx, randomTable(1, 4, 3, 0.1), 0, func(int, *Result) { t.Error("there was a result") })
		if !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func TestAPanicNamesItsMethod(t *testing.T) {
	broken := Test{Name: "mine", Run: func(context.Context, *Job) error { panic("out of range") }}
	err := NewWorker(Plan{Pipelines: []Pipeline{{None, broken}}}).Run(t.Context(), randomTable(1, 4, 3, 0), 0, nil)
	if err == nil || !strings.HasPrefix(err.Error(), `test "mine" panicked: out of range`) {
		t.Errorf("got %v", err)
	}
}
