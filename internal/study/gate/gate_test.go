package gate_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/summary"
)

func judge(t *testing.T, run *summary.Summary, baseline string, falseAlarms float64) (*gate.Outcome, error) {
	if baseline != "" {
		baseline = testkit.TempFile(t, "baseline.csv", baseline)
	}
	g, err := gate.New(t.Context(), run, baseline)
	if err != nil {
		return nil, err
	}
	g.FalseAlarms = falseAlarms
	return g.Judge(run)
}

// report is the outcome's text, or the error's.
func report(t *testing.T, keys, baseline string) string {
	outcome, err := judge(t, testkit.Run(t, keys), baseline, gate.FalseAlarms)
	if err != nil {
		return "error: " + err.Error()
	}
	return outcome.String()
}

func csvOf(t *testing.T, keys string) string {
	return testkit.Written(t, testkit.Run(t, keys).WriteCSV)
}

func TestExpect(t *testing.T) {
	const grid = "missing: 0.5, imputation: [pooled, by-class], expect: "
	for keys, want := range map[string][]string{
		grid + "[{statistic: Naive, where: {imputation: by-class, missing: 50%}, rejection_rate: [0.10, 0.14], variance_ratio: [0.6, 0.7], bias: [-0.01, 0.01]}]": {"passed: 4 passed"},
		grid + "[{statistic: naive, rejection_rate: [0.04, 0.06]}]":                                  {"FAIL cell 2 (imputation=by-class), naive: rejection_rate is 0.11", "expected [0.04, 0.06], z = 5", "1 failed"},
		grid + "[{statistic: naive, where: {n: 7}, bias: [0, 1]}]":                                   {"error: test.yaml:1: expect: where matches no row"},
		grid + "[{statistic: rubin, bias: [0, 1]}]":                                                  {"error:", `no statistic "rubin"`},
		"replicates: 2000, expect: [{statistic: naive, rejection_rate: [0.045, 0.055]}]":             {"UNDECIDED", "replicates would decide it", "is undecided"},
		"alpha: [1, total], expect: [{statistic: eq27, where: {alpha: total}, bias: [-1, 1]}]":       {"passed: 2 passed"},
		"n: 4, missing: 0.9, expect: [{statistic: naive, rejection_rate: [0, 1]}]":                   {"FAIL", "nothing to compare"},
		"n: 8, mechanism: mcar-bernoulli, missing: 0.5, expect: [{statistic: naive, bias: [-1, 1]}]": {"FAIL", "undefined is 0.0"},
		"n: 6, missing: 0.5, expect: [{statistic: naive, variance_ratio: [0, 9]}]":                   {"error:", "compares nothing"},
		"replicates: 5, expect: [{statistic: naive, bias: [1, 2]}]":                                  {"UNDECIDED", "at least 100"},
		"n: 10": {"error:", "nothing to check against"},
	} {
		testkit.Says(t, report(t, keys, ""), want...)
	}
}

func TestBaselineRowsAreMatchedByParameters(t *testing.T) {
	baseline := csvOf(t, "n: [20, 50], noise: [true, false], level: [0.05, 1e-4], replicates: 5000")
	const same = "n: [50, 20], noise: [false, true], level: [1e-4, 0.05], replicates: 8000, seed: 2, sampler: rows"
	lines := strings.SplitAfter(baseline, "\n")
	slices.Reverse(lines[1:])
	for name, text := range map[string]string{
		"as written":  baseline,
		"reordered":   strings.Join(lines, ""),
		"spreadsheet": "\ufeff" + strings.NewReplacer("\n", "\r\n", "true", "TRUE", "false", "FALSE", ",0.0001,", ",1.00E-04,").Replace(baseline),
		"pandas":      regexp.MustCompile(`(?m)^(\d)`).ReplaceAllString(","+strings.NewReplacer(",NA,", ",,", "true", "True", ",5000,", ",5000.0,").Replace(baseline), "7,$1"),
		"R":           regexp.MustCompile(`\b[a-z][^,\n]*`).ReplaceAllString(baseline, `"$0"`),
	} {
		testkit.Says(t, name+": "+report(t, same, text), "passed: 72 passed", "9 times in 10")
	}
	testkit.Says(t, report(t, same, strings.ReplaceAll(baseline, ",", ";")), "error:", "semicolons")
	testkit.Says(t, report(t, same, regexp.MustCompile(`(0\.\d\d)\d+`).ReplaceAllString(baseline, "$1")), "error:", "baseline.csv:2", "rounded")
	testkit.Says(t, report(t, "n: 20, level: [0.05, 1e-4], replicates: 5000", baseline), "FAIL", "is gone", "18 failed")
	testkit.Says(t, report(t, "n: 21, replicates: 10", baseline), "error:", "nothing can be compared")
}

func TestBaselineSkipsAndFails(t *testing.T) {
	const keys = "n: [2, 6], missing: 0.5, statistics: naive, replicates: 5000"
	testkit.Says(t, report(t, keys, csvOf(t, keys)), "FAIL cell 1 (n=2)", "SKIPPED cell 2 (n=6), naive: variance_ratio is unreliable")
}

func TestFalseAlarmsStayUnderTheirLimit(t *testing.T) {
	const trials, loose = 300, 0.2
	const keys = "n: [8, 30], mechanism: mcar-bernoulli, imputation: [mean, class-term], level: [0.05, 0.001], "
	alarms := 0.0
	for trial := range trials {
		baseline := csvOf(t, fmt.Sprint(keys, "replicates: 1200, seed: ", 2*trial))
		outcome, err := judge(t, testkit.Run(t, fmt.Sprint(keys, "replicates: 2400, seed: ", 2*trial+1)), baseline, loose)
		testkit.Must(t, err)
		alarms += min(float64(len(outcome.Failures)), 1)
	}
	t.Logf("%v false alarms in %d checks, at a limit of %v", alarms, trials, loose)
	if alarms/trials > loose+4.5*math.Sqrt(loose*(1-loose)/trials) || alarms == 0 {
		t.Errorf("%v of %d checks failed", alarms, trials)
	}
}

// With α = −n_o eq. 27 is the naive test, and 0.05·n_o/(f·σ²_ε) less takes 5% off its variance.
func TestAVariance5PercentTooSmallIsCaught(t *testing.T) {
	const keys = "missing: 0.5, imputation: known, statistics: eq27, alpha: "
	baseline := strings.Replace(csvOf(t, keys+"-100"), ",eq27,-100,", ",eq27,-127.8,", 1)
	for seed := 2; seed < 12; seed++ {
		testkit.Says(t, report(t, fmt.Sprint(keys, "-127.8, seed: ", seed), baseline), "FAIL cell 1, eq27 (α = -127.8): variance_ratio is 0.9", "in the baseline, z = -")
	}
}
