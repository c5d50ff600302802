//go:build examples

package cli

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
)

// auditOf audits an example on 30 rows a class, where 40% of the features are shifted by 1.5 SDs, and 80% of them lack
// 40% of their values. It gives the row for all probes.
func auditOf(t *testing.T, features, probes int, command ...string) testkit.Record {
	random, text := testkit.Rand(1), []byte("class")
	for feature := range features {
		text = fmt.Append(text, ",x", feature)
	}
	for row := range 60 {
		text = append(text, '\n', "ab"[row%2])
		for feature := range features {
			x := random.NormFloat64()
			if feature < features*4/10 {
				x += 1.5 * float64(row%2)
			}
			if feature >= features*2/10 && random.Float64() < 0.4 {
				x = math.NaN()
			}
			text = table.AppendFull(append(text, ','), x)
		}
	}
	out := t.TempDir()
	line := []string{"audit", "-", "--target", "class", "--probes", fmt.Sprint(probes), "--out", out, "--"}
	withInput(t, string(text), 0, append(line, command...)...)
	return testkit.Records(t, testkit.ReadFile(t, out, "audit.csv"))[0]
}

func TestAuditExampleFindsBlindKNNLiberal(t *testing.T) {
	all := auditOf(t, 100, 200, python, "../../docs/examples/impute_knn.py")
	testkit.Agrees(t, "the rate", all.Number("rejection_rate"), 0.25, all.Number("rejection_mcse"))
	testkit.Says(t, all["verdict"], "liberal")
}

// Each round starts R, so this has few probes: enough to show one imputation that sees the class to be over the level.
func TestAuditExampleFindsOneMiceImputationOverTheLevel(t *testing.T) {
	all := auditOf(t, 5, 75, rscript, "../../docs/examples/impute_mice.R")
	if all["undefined"] != "0" || !(all.Number("rejection_low") > 0.05) {
		t.Errorf("got %v", all)
	}
}
