package pipeline_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

var tables = flag.Int("tables", 15, "tables for each reference scenario; the reference has 1000")

// referenceScenario is a line of testdata/tables.jsonl.
type referenceScenario struct {
	Scenario   map[string]any
	Replicates float64
	Expected   []map[string]any // An imputation, a statistic, and each measure as [value, MCSE].
}

// keys is the scenario with all the pipelines that are expected of it.
func (r referenceScenario) keys() string {
	keys := fmt.Sprint("replicates: ", *tables)
	for key, value := range r.Scenario {
		keys += fmt.Sprintf(", %s: %v", key, value)
	}
	for key, field := range map[string]string{"imputation": "imputation", "statistics": "statistic"} {
		var names []string
		for _, expected := range r.Expected {
			names = append(names, expected[field].(string))
		}
		slices.Sort(names)
		keys += fmt.Sprintf(", %s: [%s]", key, strings.Join(slices.Compact(names), ", "))
	}
	return keys
}

func TestSimulatedRatesAgreeWithTheReference(t *testing.T) {
	for line := range strings.Lines(testkit.ReadFile(t, "testdata/tables.jsonl")) {
		var reference referenceScenario
		testkit.Must(t, json.Unmarshal([]byte(line), &reference))
		rows := testkit.Records(t, testkit.Written(t, testkit.Run(t, reference.keys()).WriteCSV))
		for _, expected := range reference.Expected {
			row := rows[slices.IndexFunc(rows, func(r testkit.Record) bool {
				return r["imputation"] == expected["imputation"] && r["statistic"] == expected["statistic"]
			})]
			for measure, value := range expected {
				pair, isMeasure := value.([]any)
				if !isMeasure {
					continue
				}
				// A few tables estimate their own SE badly, so the reference's spread is the least that is allowed.
				const rounding = 1e-5
				want, wantSE := pair[0].(float64), pair[1].(float64)
				se := row.Number(strings.TrimSuffix(measure, "_rate") + "_mcse")
				se = max(se, wantSE*math.Sqrt(reference.Replicates/float64(*tables)))
				what := fmt.Sprint(reference.Scenario, " ", row["imputation"], " ", row["statistic"], " ", measure)
				testkit.Agrees(t, what, row.Number(measure), want, max(math.Hypot(se, wantSE), rounding))
			}
		}
	}
}
