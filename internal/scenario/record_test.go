package scenario_test

import (
	"fmt"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

func TestARecordWithGoMethodsCanBeShownButNotRun(t *testing.T) {
	const head = `"format_version": 1, "stream_version": 2, `
	for record, want := range map[string]string{
		// The second release listed no methods.
		`"samplers": {"rows": 2}, "scenario": {"imputation": ["mine-by-class", "mine"], "statistics": "ranks"}`: "" +
			"[mine-by-class+ranks mine+ranks]",
		`"samplers": {"moments": 1}, "scenario": {"imputation": "mine", "sampler": "moments",
			"statistics": "ranks"}`: "" +
			"[mine+ranks]",
		`"users_methods": [{"name": "whole", "role": "table imputer"},
			{"name": "ranks", "role": "test of completed rows"},
			{"name": "learned", "role": "test of completed tables"}],
		"scenario": {"features": 9, "imputation": ["whole", "mean"], "statistics": ["ranks", "learned"]}`: "" +
			"[whole+learned mean+ranks mean+learned]",
		`"users_methods": [{"name": "learned", "role": "test of observed tables"}],
		"scenario": {"features": 9, "statistics": "learned"}`: "[none+learned]",
	} {
		_, err := load(scenario.Loader{}, head+record)
		testkit.Refused(t, err, "use the program that holds them")
		s, err := load(scenario.Loader{StandIns: true}, head+record)
		testkit.Must(t, err)
		var rows []string
		for i := range s.Cells {
			for _, series := range s.Series {
				if s.Applies(&s.Cells[i], series) && series.Method.Origin == method.Users {
					rows = append(rows, s.Cells[i].Imputation.Name+"+"+series.Statistic)
				}
			}
		}
		testkit.Says(t, fmt.Sprint(rows), want)
	}
	if len(method.Standard.Sketches()) > 0 || method.Standard.Imputer("mine") != nil {
		t.Error("a stand-in was left in the standard registry")
	}
}
