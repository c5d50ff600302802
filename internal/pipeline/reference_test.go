package pipeline_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
)

var registry = method.Standard.ForTables()

// named is a pipeline of the registry's, with the settings that a user's table gets.
func named(imputer, test string) pipeline.Pipeline {
	settings := method.Defaults.AtLevel(0.05)
	return pipeline.Pipeline{
		Imputer: registry.Imputer(imputer).Table.New(settings), Test: registry.Statistic(test).Table.New(settings),
	}
}

// outcomes runs pipelines on a table, and gives each one's outcomes.
func outcomes(t *testing.T, table *estimator.FeatureTable, pipelines ...pipeline.Pipeline) [][]estimator.Outcome {
	t.Helper()
	found := make([][]estimator.Outcome, len(pipelines))
	keep := func(i int, r *pipeline.Result) { found[i] = slices.Clone(r.Outcomes) }
	testkit.Must(t, pipeline.NewWorker(pipeline.Plan{Pipelines: pipelines}).Run(t.Context(), table, 0, keep))
	return found
}

func referenceTable(t *testing.T) *estimator.FeatureTable {
	records := testkit.Records(t, testkit.ReadFile(t, "testdata/table.csv"))
	table := &estimator.FeatureTable{Columns: make([][]float64, len(records[0])-1)}
	for feature := range table.Columns {
		table.Names = append(table.Names, "f"+strconv.Itoa(feature+1))
	}
	for _, class := range []string{"a", "b"} {
		table.Size1 = table.Rows()
		for _, record := range records {
			for feature, name := range table.Names {
				if record["class"] == class {
					table.Columns[feature] = append(table.Columns[feature], record.Number(name))
				}
			}
		}
	}
	return table
}

func TestPipelinesAgreeWithTheReferenceTable(t *testing.T) {
	table := referenceTable(t)
	expected := testkit.Records(t, testkit.ReadFile(t, "testdata/table-expected.csv"))
	var pipelines []pipeline.Pipeline
	for rows := range slices.Chunk(expected, len(table.Names)) {
		pipelines = append(pipelines, named(rows[0]["imputation"], rows[0]["statistic"]))
	}
	for i, outcome := range slices.Concat(outcomes(t, table, pipelines...)...) {
		want, r := expected[i], outcome.Result()
		what := want["imputation"] + ", " + want["statistic"] + ", " + want["feature"]
		if tested := want["p"] != "NA"; outcome.Defined() != tested {
			t.Errorf("%s: p is %v, want %s", what, outcome.P(), want["p"])
		} else if tested {
			testkit.Close(t, what+": difference", r.Difference, want.Number("difference"), 1e-6)
			testkit.Close(t, what+": se", math.Sqrt(r.Variance), want.Number("se"), 1e-6)
			testkit.Close(t, what+": df", r.DF, want.Number("df"), 1e-6)
			testkit.Close(t, what+": p", outcome.P(), want.Number("p"), 1e-6)
		}
	}
}
