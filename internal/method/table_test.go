package method

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/pipeline"
)

func TestTablesHaveTheirOwnMethodsAndTheAdaptedOnes(t *testing.T) {
	tables := Standard.ForTables()
	if tables.Imputer("known") != nil || Standard.Imputer("none") != nil || Standard.Statistic("moderated") != nil {
		t.Error("a method is offered to the kind of scenario that it doesn't suit")
	}
	styles := map[int]bool{}
	for _, statistic := range tables.Statistics {
		own := Standard.Statistic(statistic.Name)
		if styles[statistic.Style] || own != nil && own.Style != statistic.Style {
			t.Errorf("%s has the style %d", statistic.Name, statistic.Style)
		}
		styles[statistic.Style] = true
	}
	for _, c := range []struct {
		imputer, statistic string
		follows            bool
	}{
		{"none", "naive", true}, {"low-rank", "moderated", true}, {"pmm", "eq27", true}, {"sample-knn", "welch", true},
		{"none", "eq16", false}, {"sample-knn", "eq27", false}, {"feature-knn", "naive_obs", false},
	} {
		if got := tables.Statistic(c.statistic).Follows(tables.Imputer(c.imputer)); got != c.follows {
			t.Errorf("%s follows %s: %v", c.statistic, c.imputer, got)
		}
	}
}

func TestTheTraitsOfTableMethods(t *testing.T) {
	tables := Standard.ForTables()
	for name, want := range map[string][2]bool{ // Learns from other features, and sees the class.
		"none": {}, "median": {}, "sample-downshift": {}, "sample-knn": {true, false}, "low-rank": {true, false},
		"pooled": {true, false}, "class-mean": {false, true}, "median-by-class": {false, true},
		"by-class": {true, true},
	} {
		if table := tables.Imputer(name).Table; [2]bool{table.LearnsFromOthers, table.SeesClass} != want {
			t.Errorf("%s has the traits %+v", name, table)
		}
	}
	var ignoring []string
	for _, statistic := range tables.Statistics {
		if statistic.Table.IgnoresImputer != statistic.Table.New(Defaults).IgnoresImputer {
			t.Errorf("%s's entry and its test disagree on whether it ignores the imputer", statistic.Name)
		}
		if statistic.Table.IgnoresImputer {
			ignoring = append(ignoring, statistic.Name)
		}
	}
	want := "learned welch_permutation complete_case two_phase rubin welch permutation rubin_pmm"
	if got := strings.Join(ignoring, " "); got != want {
		t.Errorf("these ignore the imputer: %s", got)
	}
}

func TestWorkIsSharedOnlyUnderTheSettingsThatAMethodReads(t *testing.T) {
	tables, other := Standard.ForTables(), Defaults
	other.Donors, other.Alpha = 9, 2
	for name, reads := range map[string]bool{"knn": true, "sample-knn": true, "median": false, "low-rank": false} {
		build := tables.Imputer(name).Table.New
		if differs := build(Defaults).Settings != build(other).Settings; differs != reads {
			t.Errorf("%s's settings differ: %v", name, differs)
		}
	}
	for name, reads := range map[string]bool{"eq27": true, "rubin_pmm": true, "eq16": false, "moderated": false} {
		build := tables.Statistic(name).Table.New
		if differs := build(Defaults).Settings != build(other).Settings; differs != reads {
			t.Errorf("%s's settings differ: %v", name, differs)
		}
	}
}

func TestARankMustBeUnderBothSides(t *testing.T) {
	check := Standard.ForTables().Imputer("low-rank").Table.Check
	for size, fits := range map[TableSize]bool{
		{Rows: 5, Features: 4}: true, {Rows: 4, Features: 100}: false, {Rows: 100, Features: 3}: false,
	} {
		if err := check(Settings{Rank: 3}, size); (err == nil) != fits {
			t.Errorf("rank 3 on %+v: %v", size, err)
		}
	}
}

func TestAUsersMethodHidesANewBuiltInOne(t *testing.T) {
	r := New()
	mine := estimator.Median()
	mine.Name = "Low_Rank"
	fill := func(context.Context, *estimator.FeatureTable, estimator.Rand) {}
	run := func(context.Context, *estimator.FeatureTable, estimator.Rand, []estimator.Outcome) {}
	for _, err := range []error{r.AddImputer(mine), r.AddTableTest(estimator.TableTest{Name: "learned", Run: run})} {
		if err != nil {
			t.Fatal(err)
		}
	}
	tables := r.ForTables()
	if tables.Imputer("low-rank") != nil || tables.Imputer("Low_Rank") == nil ||
		tables.Statistic("learned").Origin != Users || slices.Contains(r.StatisticNames(), "learned") {
		t.Errorf("tables have %v and %v", tables.ImputerNames(), tables.StatisticNames())
	}
	for says, err := range map[string]error{
		"needs a Fill":     r.AddTableImputer(estimator.TableImputer{Name: "empty"}),
		"needs a Run":      r.AddTableTest(estimator.TableTest{Name: "empty"}),
		"median is taken":  r.AddTableImputer(estimator.TableImputer{Name: "median", Fill: fill}),
		"none is taken":    r.AddTableImputer(estimator.TableImputer{Name: "None", Fill: fill}),
		"learned is taken": r.AddTableTest(estimator.TableTest{Name: "learned", Run: run}),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestAUsersTableMethodsReadTheirOwnParameters(t *testing.T) {
	var seen []string
	note := func(ctx context.Context, who string) {
		seen = append(seen, fmt.Sprint(who, estimator.Parameter(ctx, "k")))
	}
	r := New()
	err := errors.Join(
		r.AddTableImputer(estimator.TableImputer{
			Name: "mine",
			Fill: func(ctx context.Context, _ *estimator.FeatureTable, _ estimator.Rand) { note(ctx, "fill ") },
		}),
		r.AddTableTest(estimator.TableTest{
			Name: "mine", IgnoresImputer: true,
			Run: func(ctx context.Context, _ *estimator.FeatureTable, _ estimator.Rand, _ []estimator.Outcome) {
				note(ctx, "run ")
			},
		}),
	)
	var plan pipeline.Plan
	for _, s := range []Settings{{Parameters: "k=3"}, {Parameters: "k=5"}} {
		imputer, test := r.ForTables().Imputer("mine").Table.New(s), r.ForTables().Statistic("mine").Table.New(s)
		plan.Pipelines = append(plan.Pipelines,
			pipeline.Pipeline{Imputer: imputer, Test: test}, pipeline.Pipeline{Imputer: imputer, Test: pipeline.Naive})
	}
	table := &estimator.FeatureTable{Names: []string{"x"}, Columns: [][]float64{{1, 2, 3, 4}}, Size1: 2}
	err = errors.Join(err, pipeline.NewWorker(plan).Run(t.Context(), table, 0, func(int, *pipeline.Result) {}))
	if got := strings.Join(seen, ", "); err != nil || got != "fill 3, fill 5, run 3, run 5" {
		t.Errorf("they saw %s (%v)", got, err)
	}
}

func TestStandInsForTableMethodsKeepTheirRoles(t *testing.T) {
	r := New()
	fill := func(context.Context, *estimator.FeatureTable, estimator.Rand) {}
	run := func(context.Context, *estimator.FeatureTable, estimator.Rand, []estimator.Outcome) {}
	err := errors.Join(
		r.AddTableImputer(estimator.TableImputer{Name: "filler", Fill: fill}),
		r.AddTableTest(estimator.TableTest{Name: "after", Run: run}),
		r.AddTableTest(estimator.TableTest{Name: "alone", IgnoresImputer: true, Run: run}),
	)
	stock, names := Standard.WithStandIns(r.Sketches())
	if err != nil || !slices.Equal(names, []string{"filler", "after", "alone"}) {
		t.Fatalf("there are stand-ins for %v (%v)", names, err)
	}
	tables := stock.ForTables()
	if tables.Imputer("filler").Table.OneFeature || !tables.Statistic("after").UsesImputer() ||
		tables.Statistic("alone").UsesImputer() {
		t.Errorf("the roles %v were not kept", r.Sketches())
	}
}

func TestACommandIsFollowedByTheChosenOfNaiveAndModerated(t *testing.T) {
	for chosen, want := range map[string]string{
		"moderated learned naive": "naive moderated", "moderated": "moderated", "learned eq27": "naive",
	} {
		var statistics []*Statistic
		for name := range strings.FieldsSeq(chosen) {
			statistics = append(statistics, Standard.ForTables().Statistic(name))
		}
		var got []string
		for _, test := range CommandTests(statistics) {
			got = append(got, test.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, want %s", chosen, got, want)
		}
	}
}
