package sim_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/sim"
)

// fillShifted gives each gap its column's mean, plus the parameter shift.
func fillShifted(ctx context.Context, column []float64) {
	mean := stat.Mean(slices.DeleteFunc(slices.Clone(column), math.IsNaN), nil)
	for row, x := range column {
		if math.IsNaN(x) {
			column[row] = mean + estimator.Parameter(ctx, "shift")
		}
	}
}

func fillEach(ctx context.Context, table estimator.Table, _ estimator.Rand) bool {
	fillShifted(ctx, table.S)
	return true
}

func fillWhole(ctx context.Context, table *estimator.FeatureTable, _ estimator.Rand) {
	for _, column := range table.Columns {
		fillShifted(ctx, column)
	}
}

// fixedP gives the parameter p as its p-value.
func fixedP(ctx context.Context, _ *estimator.Dataset, _ estimator.Rand) estimator.Outcome {
	return estimator.OnlyP(estimator.Parameter(ctx, "p"))
}

func fixedPs(ctx context.Context, _ *estimator.FeatureTable, _ estimator.Rand, outcomes []estimator.Outcome) {
	for i := range outcomes {
		outcomes[i] = fixedP(ctx, nil, nil)
	}
}

// parameterised has a method of each sort that can read a parameter. Its table test hides a built-in one.
var parameterised = sim.Methods{
	Imputers:      []estimator.Method{{Name: "each", Fill: fillEach}},
	Tests:         []estimator.Test{{Name: "fixed", Run: fixedP}},
	TableImputers: []estimator.TableImputer{{Name: "whole", Fill: fillWhole}},
	TableTests:    []estimator.TableTest{{Name: "learned", Run: fixedPs}},
}

func TestParametersReachGoMethodsOnTheSameData(t *testing.T) {
	for keys, name := range map[string]string{
		"imputation: [mean, each]":                "rejection_rate",
		"imputation: [mean, each], features: 20":  "sensitivity",
		"imputation: [mean, whole], features: 20": "sensitivity",
	} {
		rows, err := parameterised.RunYAML(t.Context(), "{"+keys+"}",
			"n=15", "noise=false", "statistics=naive", "replicates=300",
			"parameters={shift: [0, 3]}", "versus={imputation: mean}")
		testkit.Must(t, err)
		value := func(row int) float64 { return rows[row].Measure(name).Value }
		testkit.Close(t, keys+": the built-in imputer", value(1), value(0), 0)
		testkit.Close(t, keys+": with no shift", value(2), value(0), 1e-9)
		if value(3) >= value(0) || rows[3].Column("shift") != "3" {
			t.Errorf("%s: a shift gives %v, against %v", keys, rows[3], rows[0])
		}
	}
	for _, keys := range []string{"statistics: fixed", "statistics: [fixed, learned], features: 20"} {
		rows, err := parameterised.RunYAML(t.Context(),
			"{imputation: mean, replicates: 5, parameters: {p: [0.01, 0.5]}, "+keys+"}")
		testkit.Must(t, err)
		for _, row := range rows {
			testkit.Close(t, row.String(), row.Rejection.Value, float64(2-row.Cell), 0)
		}
	}
}

func TestATableRunsRowsAreJudgedByTheirFalseDiscoveryRate(t *testing.T) {
	rows, err := sim.Methods{}.RunYAML(t.Context(),
		"{features: 30, real: 0.5, n: 20, imputation: [none, class-mean], noise: false, statistics: naive}",
		"replicates=400")
	testkit.Must(t, err)
	sound, liberal := rows[0], rows[1]
	testkit.Must(t, sound.CheckCalibrated())
	testkit.Refused(t, liberal.CheckCalibrated(),
		"cell 2 (imputation=class-mean): naive is liberal: false discovery rate")
	// Benjamini and Hochberg's rate is at most the level times the share of null features.
	if fdr := sound.Measure("fdr"); sound.Verdict != sim.Controlled || fdr.Value > 0.025+4.5*fdr.MCSE {
		t.Error(sound)
	}
	testkit.Agrees(t, "the null features' rate", sound.Rejection.Value, 0.05, sound.Rejection.MCSE)
}

func TestAOneFeatureMethodKeepsANameThatTablesBring(t *testing.T) {
	never := func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome { return estimator.OnlyP(1) }
	methods := sim.Methods{Tests: []estimator.Test{{Name: "moderated", Needs: estimator.ObservedRows, Run: never}}}
	for _, keys := range []string{"mu_2: 2", "features: 20, effect: 2"} {
		rows, err := methods.RunYAML(t.Context(), "{statistics: moderated, replicates: 50, level: 0.5, "+keys+"}")
		testkit.Must(t, err)
		testkit.Close(t, keys, rows[0].Rejection.Value, 0, 0)
	}
}
