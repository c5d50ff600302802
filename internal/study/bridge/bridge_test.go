//go:build unix

package bridge_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/study/bridge"
)

var gap = math.NaN()

// sample has a feature with one value, which no method is shown.
func sample(fill float64) *estimator.FeatureTable {
	return &estimator.FeatureTable{
		Names: []string{"a", "lone", "b, c", "d"}, Size1: 3,
		Columns: [][]float64{
			{1, 2, fill, 5, 7, 8}, {gap, 1, gap, gap, gap, gap}, {3, 1, 2, fill, 2, 9}, {4, 5, 6, 1, 3, 2},
		},
	}
}

func pValues(t *testing.T, pipelines []pipeline.Pipeline, table *estimator.FeatureTable) (p []float64) {
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: pipelines})
	testkit.Must(t, worker.Run(t.Context(), table, 0, func(_ int, r *pipeline.Result) { p = slices.Clone(r.P) }))
	return p
}

func newCommand(script string) *bridge.Command {
	variables := func(int) []string { return []string{"IMPUTESIM_FILL=4"} }
	return &bridge.Command{
		Words: child.Command{"sh", "-c", script}, Classes: bridge.Numbered, Tests: []pipeline.Test{pipeline.Naive},
		Variables: variables,
	}
}

func expectPValues(t *testing.T, script, test string, want []float64) {
	t.Helper()
	call := engine.OutsideTable{Table: sample(gap)}
	pipelines, err := newCommand(script).Pipelines(t.Context(), call)
	testkit.Must(t, err)
	same := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 || math.IsNaN(a) && math.IsNaN(b) }
	got := pValues(t, pipelines, call.Table)
	if !slices.EqualFunc(got, want, same) || pipelines[0].Test.Name != test {
		t.Errorf("%s: %s gave %v, want %v", script, pipelines[0].Test.Name, got, want)
	}
}

const fill = `sed "s/NA/$IMPUTESIM_FILL/g"`

func TestAnImputersTableIsTestedHoweverItIsPrinted(t *testing.T) {
	want := pValues(t, []pipeline.Pipeline{{Imputer: pipeline.None, Test: pipeline.Naive}}, sample(4))
	for _, script := range []string{
		fill,
		"echo Iteration 1; " + fill,
		fill + ` | cut -d , -f 2-`,
		fill + ` | sed '1s/.*/class,a,b..c,d/'`,            // As R respells a name.
		fill + ` | sed '1s/.*/,0,1,2/'`,                    // As pandas prints an array, with an index.
		fill + ` | { read -r top; echo "$top"; sort -r; }`, // The class says where each row went.
	} {
		expectPValues(t, script, "naive", want)
	}
}

func TestAPipelinesPValuesGoToTheirFeatures(t *testing.T) {
	expectPValues(t, `printf '"","feature","p"\n1,d,0.5\n2,"b, c",1e-300\n'`, "external",
		[]float64{gap, gap, 1e-300, 0.5})
	expectPValues(t, `printf 'p,feature\nNA,a\n0,d\n'`, "external", []float64{gap, gap, gap, 0})
}

func TestAReplyThatCannotBeTrustedIsRefused(t *testing.T) {
	for script, want := range map[string]string{
		`cat`:                                    `its output:4: gaps were left, first in the column "a"`,
		`sed s/NA/inf/`:                          `its output:4: the column "a" has +Inf`,
		`sed s/NA/oops/`:                         `its output:4: a: "oops" is not a number`,
		fill + ` | sed 3d`:                       "given 6 rows, and printed 5",
		fill + ` | sed 's/^\([^,]*\),[^,]*/\1/'`: `has no "a"`,
		fill + ` | cut -d , -f 2- | { read -r top; echo "$top"; sort -r; }`: "did not come back in their rows",
		`printf 'feature,P.Value\na,0.5\n'`:                                 "or print the columns feature and p",

		`printf 'feature,p\nlone,0.5\n'`:     `its output:2: "lone" is not a feature`,
		`printf 'feature,p\na,0.5\na,0.5\n'`: `its output:3: the feature "a" is given twice`,
		`printf 'feature,p\na,Inf\n'`:        `the p of "a" is +Inf`,
		`printf 'feature,p\na,low\n'`:        `its output:2: p: "low" is not a number`,
	} {
		call := engine.OutsideTable{Table: sample(gap)}
		_, err := newCommand(script).Pipelines(t.Context(), call)
		testkit.Refused(t, err, want)
	}
}

func TestACommandKeepsToOneKind(t *testing.T) {
	command := newCommand(`if [ $IMPUTESIM_SEED = 1 ]; then echo feature,p; else sed s/NA/0/; fi`)
	_, err := command.Pipelines(t.Context(), engine.OutsideTable{Table: sample(gap), Seed: 1})
	testkit.Must(t, err)
	_, err = command.Pipelines(t.Context(), engine.OutsideTable{Table: sample(gap), Seed: 2})
	testkit.Refused(t, err, "for another")
}

func TestTheWidestTableCanComeBackWithItsClass(t *testing.T) {
	wide := &estimator.FeatureTable{Size1: 2}
	for i := range table.MaxColumns {
		wide.Names, wide.Columns = append(wide.Names, fmt.Sprint("f", i)), append(wide.Columns, []float64{1, 2, gap, 3})
	}
	_, err := newCommand(fill).Pipelines(t.Context(), engine.OutsideTable{Table: wide})
	testkit.Must(t, err)
}
