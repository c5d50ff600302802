package pipeline

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/rng"
)

func linear(t *testing.T, imputation estimator.Imputation, noise bool) estimator.Method {
	m, err := estimator.Linear(estimator.Imputer{Method: imputation, Noise: noise})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAnAdaptedMethodGivesItsOneFeatureResult(t *testing.T) {
	table := randomTable(1, 15, 2, 0.3)
	helper := slices.Clone(table.Columns[1])
	standardise(helper, 0)
	half := func(from, to int) estimator.Table {
		return estimator.Table{S: table.Columns[0][from:to], Helpers: [][]float64{helper[from:to]}}
	}
	methods := []estimator.Method{
		linear(t, estimator.ByClass, false), estimator.Median(), estimator.Minimum().ByClass(),
	}
	for _, m := range methods {
		for _, statistic := range []estimator.Statistic{estimator.Eq16(), estimator.Eq26(), estimator.Eq27Auto()} {
			d, err := estimator.NewDataset(half(0, 15), half(15, 30))
			if err != nil {
				t.Fatal(err)
			}
			test := func(_ context.Context, d *estimator.Dataset, _ estimator.Rand) estimator.Outcome {
				return estimator.ByT(statistic.Test(d.Sample, nil))
			}
			m.Impute(t.Context(), d, new(rng.Stream))
			got := resultOf(t, EachFeatureImputer(m, "", true), EachFeatureTest("t", "", ImputersFit, test), table)
			if want := test(t.Context(), d, nil); got.Outcomes[0] != want || !want.Defined() {
				t.Errorf("%s, %s: got %v, want %v", m.Name, statistic.Name, got.Outcomes[0], want)
			}
		}
	}
}

func TestWhichImputersFillAFeatureSeenInOneClass(t *testing.T) {
	own := []float64{2, 4, 9, gap, gap, gap}
	table := tableOf(3, own, []float64{1, 2, 4.5, 7, 5, 3})
	for _, c := range []struct {
		method  estimator.Method
		builtIn bool
		want    []float64
	}{
		{estimator.Median(), true, []float64{4, 4, 4}},
		{estimator.HalfMinimum(), true, []float64{1, 1, 1}},
		{linear(t, estimator.Mean, false), true, []float64{5, 5, 5}},
		{linear(t, estimator.Pooled, false), true, []float64{14, 10, 6}},
		{estimator.Median(), false, own[3:]},
		{estimator.Median().ByClass(), true, own[3:]},
		{linear(t, estimator.ClassTerm, false), true, own[3:]},
	} {
		got := filled(t, EachFeatureImputer(c.method, "", c.builtIn), table)[0][3:]
		if !near(got, c.want, 1e-12) {
			t.Errorf("%s (built in: %v) gave %v, want %v", c.method.Name, c.builtIn, got, c.want)
		}
	}
}

func TestAFeatureSeenInOneClassGetsNoiseToo(t *testing.T) {
	const gaps = 4000
	own := append([]float64{1, 3, 5}, slices.Repeat([]float64{gap}, gaps)...) // Its SD is 2.
	drawn := momentsOf(filled(t, EachFeatureImputer(linear(t, estimator.Mean, true), "", true), tableOf(3, own))[0][3:])
	se := 2 / math.Sqrt(gaps)
	if math.Abs(drawn.mean-3) > 4.5*se || math.Abs(math.Sqrt(drawn.squares/gaps)-2) > 4.5*se {
		t.Errorf("the gaps got %+v", drawn)
	}
}

func TestHalfMinimumFollowsTheScale(t *testing.T) {
	table := tableOf(3, []float64{8, 9, gap, 10, 12, gap}, []float64{-3, 1, gap, 2, 5, 4})
	half, byClass := estimator.HalfMinimum(), estimator.HalfMinimum().ByClass()
	gapsOf := func(m estimator.Method) []float64 {
		columns := filled(t, EachFeatureImputer(m, "", true), table)
		return []float64{columns[0][2], columns[0][5], columns[1][2]}
	}
	wantNear(t, "as measured", gapsOf(half), []float64{4, 4, gap}, 0) // Where it fails, the feature keeps its gaps.
	table.Log2 = true
	wantNear(t, "logarithms", gapsOf(half), []float64{7, 7, -4}, 0)
	wantNear(t, "logarithms, by class", gapsOf(byClass), []float64{7, 9, -4}, 0)
}

func TestAUsersMethodCanSpoilNothing(t *testing.T) {
	vandal := func(table *estimator.FeatureTable) {
		table.Names[0], table.Size1 = "other", 1
		for _, values := range table.Columns {
			copy(values, []float64{7, 7, math.Inf(1), 7, 7, 7})
		}
	}
	imputer := UsersImputer(estimator.TableImputer{
		Name: "a", Fill: func(_ context.Context, table *estimator.FeatureTable, _ estimator.Rand) { vandal(table) },
	}, "")
	test := UsersTest(estimator.TableTest{
		Name: "a",
		Run: func(_ context.Context, table *estimator.FeatureTable, _ estimator.Rand, _ []estimator.Outcome) {
			vandal(table)
		},
	}, "")
	table := tableOf(3, []float64{1, 2, gap, gap, 5, 9})
	wantNear(t, "filled", filled(t, imputer, table)[0], []float64{1, 2, gap, 7, 5, 9}, 0)
	want := resultOf(t, None, Naive, table).P
	wantNear(t, "p", results(t, Plan{Pipelines: []Pipeline{{None, test}, {None, Naive}}}, table, 0)[1].P, want, 0)
	wantNear(t, "table", table.Columns[0], []float64{1, 2, gap, gap, 5, 9}, 0)
}

func TestAUsersImputerMustKeepTheShape(t *testing.T) {
	for says, change := range map[string]func(*estimator.FeatureTable){
		"mine changed the number of columns": func(table *estimator.FeatureTable) { table.Columns = nil },
		"mine changed the length of f1":      func(table *estimator.FeatureTable) { table.Columns[0] = nil },
	} {
		fill := func(_ context.Context, table *estimator.FeatureTable, _ estimator.Rand) { change(table) }
		imputer := UsersImputer(estimator.TableImputer{Name: "mine", Fill: fill}, "")
		worker := NewWorker(Plan{Pipelines: []Pipeline{{imputer, Naive}}})
		err := worker.Run(t.Context(), randomTable(1, 4, 2, 0), 0, nil)
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
