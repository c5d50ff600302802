package pipeline

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
)

// helpersOf names the helper that each feature gets.
func helpersOf(t *testing.T, table *estimator.FeatureTable) map[string]string {
	names := map[string]string{}
	resultOf(t, None, Test{Name: "spy", Run: func(ctx context.Context, job *Job) error {
		err := job.adapter.helpers.find(ctx, job)
		for feature, helper := range job.adapter.helpers.of {
			if helper != noHelper {
				names[table.Names[feature]] = table.Names[helper]
			}
		}
		return err
	}}, table)
	return names
}

func TestAHelperIsTheLikestOtherFeature(t *testing.T) {
	own, like := []float64{1, 2, 4, 8, gap, 3}, []float64{-1, -2, -4, -7, 0, -3}
	table := tableOf(3, []float64{5, 5, 5, 5, 5, 5}, own, []float64{1, 3, 2, 5, 4, 1}, like, like)
	table.Names = []string{"constant", "own", "unlike", "twin z", "twin a"}
	for _, table := range []*estimator.FeatureTable{table, reversed(table)} {
		got := helpersOf(t, table)
		if got["own"] != "twin a" || got["twin a"] != "twin z" || got["constant"] != "own" {
			t.Errorf("the helpers are %v", got)
		}
	}
	if got := helpersOf(t, tableOf(3, own)); len(got) > 0 {
		t.Errorf("a lone feature has the helper %v", got)
	}
}

func TestOnlyTheFullestFeaturesCanHelp(t *testing.T) {
	// Features come in pairs of twins. The first 10 have a gap, and the last 10 of the others come last by name.
	table := randomTable(1, 6, MostHelpers+20, 0)
	for feature, values := range table.Columns {
		table.Names[feature] = fmt.Sprintf("f%04d", feature)
		copy(values, table.Columns[feature&^1])
		if feature < 10 {
			values[0] = gap
		}
	}
	got := helpersOf(t, reversed(table))
	for feature, name := range table.Names {
		twin := table.Names[feature^1]
		if canHelp := feature >= 10 && feature < MostHelpers+10; (got[name] == twin) != canHelp {
			t.Errorf("%s has the helper %s", name, got[name])
		}
	}
}

func TestStandardise(t *testing.T) {
	values := []float64{1, 3, gap, 10, gap, 16}
	standardise(values, 3)
	unit := 1 / math.Sqrt(5)
	wantNear(t, "z", values, []float64{-unit, unit, 0, -3 * unit, 0, 3 * unit}, 1e-15)
	constant := []float64{0.1, 0.1, gap, 0.1}
	if standardise(constant, 0); !slices.Equal(constant, make([]float64, 4)) {
		t.Errorf("a constant became %v", constant)
	}
}
