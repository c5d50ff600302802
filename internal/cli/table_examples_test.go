//go:build examples

package cli

import (
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

// Each example does what a built-in pipeline does, so on the same tables the two rows must agree to the last feature.
func TestTableExamplesMatchTheBuiltInPipelines(t *testing.T) {
	const examples = "../../docs/examples/"
	for builtIn, command := range map[string][]string{
		"sample-knn": {python, examples + "impute_knn.py"}, "none": {rscript, examples + "pipeline_limma.R"},
	} {
		out := t.TempDir()
		line := []string{"run", examples + "pipelines.yaml", "--replicates", "4", "--no-plots", "--out", out, "--"}
		imputesim(t, 0, append(line, command...)...)
		rows := map[string]testkit.Record{}
		for _, row := range testkit.Records(t, testkit.ReadFile(t, out, "summary.csv")) {
			rows[row["imputation"]] = row
		}
		for _, column := range []string{"fdr", "sensitivity", "selected", "auc", "rejection_rate"} {
			testkit.Close(t, builtIn+": "+column, rows["external"].Number(column), rows[builtIn].Number(column), 1e-6)
		}
	}
}
