package gate_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/summary"
)

func judge(t *testing.T, run *summary.Summary, baseline string, falseAlarms float64) (*gate.Outcome, error) {
	if baseline != "" {
		baseline = testkit.TempFile(t, "baseline.csv", baseline)
	}
	g, err := gate.New(t.Context(), run.Scenario, baseline, false)
	if err != nil {
		return nil, err
	}
	g.FalseAlarms = falseAlarms
	return g.Judge(t.Context(), run)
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
		grid + "[{statistic: Naive, where: {imputation: by-class, missing: 50%}, rejection_rate: [0.10, 0.14], " +
			"variance_ratio: [0.6, 0.7], bias: [-0.01, 0.01]}]": {"passed: 4 passed"},
		grid + "[{statistic: naive, rejection_rate: [0.04, 0.06]}]": {"FAIL cell 2 (imputation=by-class), naive: " +
			"rejection_rate is 0.11", "expected [0.04, 0.06], z = 5", "1 failed"},
		grid + "[{statistic: naive, where: {n: 7}, bias: [0, 1]}]": {
			"error: test.yaml:1: expect: where matches no row",
		},
		grid + "[{statistic: rubin, bias: [0, 1]}]": {"error:",
			`no statistic "rubin"`},
		"replicates: 2000, expect: [{statistic: naive, rejection_rate: [0.045, 0.055]}]": {"UNDECIDED",
			"is undecided"},
		"alpha: [1, total], expect: [{statistic: eq27, where: {alpha: total}, bias: [-1, 1]}]": {"passed: 2 passed"},
		"n: 4, missing: 0.9, expect: [{statistic: naive, rejection_rate: [0, 1]}]": {"FAIL",
			"nothing to compare"},
		"n: 8, mechanism: mcar-bernoulli, missing: 0.5, expect: [{statistic: naive, bias: [-1, 1]}]": {"FAIL",
			"undefined is 0.0"},
		"n: 6, missing: 0.5, expect: [{statistic: naive, variance_ratio: [0, 9]}]": {"error:",
			"compares nothing"},
		"replicates: 5, expect: [{statistic: naive, bias: [1, 2]}]": {"UNDECIDED",
			"at least 100"},
		"n: 10": {"error:", "nothing to check against"},
	} {
		testkit.Says(t, report(t, keys, ""), want...)
	}
}

func TestExpectTakesEveryMeasureAndAVerdict(t *testing.T) {
	expect := func(keys, entry string) string { return keys + ", expect: [{statistic: " + entry + "}]" }
	for keys, want := range map[string][]string{
		expect("missing: 0", "naive, coverage: [0.94, 0.96], mse: [0.019, 0.021], interval_width: [0.55, 0.56], "+
			"rejection_upper: [0.02, 0.03]"): {"passed: 5 passed"},
		expect("mu_2: 1, missing: 0.5", "naive, coverage: [0.94, 0.96]"):   {"FAIL", "coverage is"},
		expect("missing: 0", "naive, verdict: [calibrated, conservative]"): {"passed: 2 passed"},
		expect("imputation: by-class", "naive, verdict: calibrated"): {"FAIL",
			"verdict is liberal, expected calibrated"},
		expect("replicates: 500", "naive, verdict: calibrated"): {"UNDECIDED",
			"verdict is inconclusive"},
		expect("replicates: 500", "naive, verdict: power"): {"FAIL",
			"verdict is inconclusive"},
		expect("n: 4, missing: 0.9", "naive, verdict: undefined"):                     {"passed: 1 passed"},
		expect("alpha: [1, auto]", "eq27, where: {alpha: auto}, verdict: calibrated"): {"passed: 2 passed"},
		expect("n: 6, missing: 0.5", "naive, mse: [0, 9]"): {"error:", "every mse",
			"compares nothing"},
		expect("statistics: permutation, replicates: 200", "permutation, coverage: [0, 1]"): {"FAIL", "coverage is NA"},
	} {
		testkit.Says(t, keys+": "+report(t, keys, ""), want...)
	}
}

// An estimate at a band's edge says nothing of how far from it the truth is.
func TestAdviceClaimsNoMoreThanTheRunShows(t *testing.T) {
	rate := testkit.Run(t, "replicates: 2000").Row(0, 0, 0).Judged
	for errors, want := range map[float64]string{
		0: "can't say how many", 0.5: "can't say how many", 1.5: "about 11000 replicates",
	} {
		keys := fmt.Sprintf("replicates: 2000, expect: [{statistic: naive, rejection_rate: [0, %v]}]",
			rate.Value+errors*rate.MCSE)
		testkit.Says(t, report(t, keys, ""), "UNDECIDED", want)
	}
}

// The advice is followed by exact binomial sums, at the rate that the run measured.
func TestTheAdvisedReplicatesDecideARateNineTimesInTen(t *testing.T) {
	rate := testkit.Run(t, "replicates: 200").Row(0, 0, 0).Judged
	for _, band := range [][2]float64{
		{0, rate.Value + 1.5*rate.MCSE}, {rate.Value - 1.2*rate.MCSE, 1}, {rate.Value + 1.9*rate.MCSE, 1},
		{rate.Low - 0.001, rate.High - 0.001}, // The nearer edge is not the one in doubt.
	} {
		keys := fmt.Sprintf("replicates: 200, expect: [{statistic: naive, rejection_rate: [%v, %v]}]", band[0], band[1])
		printed := report(t, keys, "")
		_, advice, _ := strings.Cut(printed, "; about ")
		var advised int64
		if _, err := fmt.Sscan(advice, &advised); err != nil {
			t.Fatalf("no advice in %s", printed)
		}
		edge := band[1]
		if rate.Low < band[0] {
			edge = band[0]
		}
		decided := 0.0
		for events := range advised + 1 {
			if next := measure.NewRate(events, advised); edge < next.Low || edge > next.High {
				decided += distuv.Binomial{N: float64(advised), P: rate.Value}.Prob(float64(events))
			}
		}
		if decided < 0.87 || decided > 0.94 { // A count moves in steps, and the advice is rounded up.
			t.Errorf("%d replicates decide %v with a chance of %.2f", advised, band, decided)
		}
	}
}

func TestFindingsAreCountedAndNotKept(t *testing.T) {
	entries := strings.Repeat("{statistic: naive, bias: [8, 9]}, ", 200)
	run := testkit.Run(t, "n: {from: 20, to: 519, step: 1}, replicates: 100, expect: ["+entries+"]")
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	outcome, err := judge(t, run, "", gate.FalseAlarms)
	runtime.GC()
	runtime.ReadMemStats(&after)
	testkit.Must(t, err)
	testkit.Says(t, outcome.String(), "… and 99,950 more", "100000 failed")
	if kept := int64(after.HeapAlloc) - int64(before.HeapAlloc); kept > 1<<20 {
		t.Errorf("the outcome holds %d bytes", kept)
	}

	g, err := gate.New(t.Context(), run.Scenario, "", false)
	testkit.Must(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = g.Judge(stopped, run)
	testkit.Refused(t, err, "canceled")
}

// edited rewrites a summary a field at a time. It drops a column for which change gives nothing.
func edited(t *testing.T, text string, change func(column, field string) string) string {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	testkit.Must(t, err)
	header := slices.Clone(rows[0])
	for i, row := range rows {
		rows[i] = nil
		for j, field := range row {
			switch {
			case change(header[j], "kept") == "":
			case i == 0:
				rows[i] = append(rows[i], field)
			default:
				rows[i] = append(rows[i], change(header[j], field))
			}
		}
	}
	return testkit.Written(t, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

func with(t *testing.T, text string, fields map[string]string) string {
	return edited(t, text, func(column, field string) string {
		if value, changed := fields[column]; changed {
			return value
		}
		return field
	})
}

// eachRow counts a baseline's comparisons in one row: the undefined share, and each measure that has no sign.
var eachRow = 1 + len(slices.DeleteFunc(slices.Clone(measure.OneFeature.Measures), func(m *measure.Measure) bool {
	return m.Scale == measure.Signed
}))

func allPassed(comparisons int) string { return fmt.Sprint(": ", comparisons, " passed, 0 failed") }

func TestABaselineComparesWhatItHas(t *testing.T) {
	const keys = "statistics: naive, replicates: 5000"
	baseline := csvOf(t, keys)
	testkit.Says(t, report(t, keys, baseline), allPassed(eachRow))
	testkit.Says(t, report(t, keys, with(t, baseline, map[string]string{"mse": "0.03"})), "mse is 0.0", "1 failed")
	testkit.Says(t, report(t, keys, with(t, baseline, map[string]string{"bias": "9"})), allPassed(eachRow))
	spoilt := with(t, baseline, map[string]string{"bias": "#NUM!", "empirical_variance": "#NUM!"})
	testkit.Says(t, report(t, keys, spoilt), allPassed(eachRow)) // Neither is compared.
	testkit.Says(t, report(t, keys, with(t, baseline, map[string]string{"coverage": "NA", "coverage_mcse": "NA"})),
		allPassed(eachRow-1), "not compared there: coverage")

	older := with(t, baseline, map[string]string{"mse": "", "mse_mcse": "", "curvature": "", "note": ""})
	testkit.Says(t, report(t, keys+", curvature: [0.5, 0]", older), allPassed(eachRow-1), "not compared: 1 row")
	testkit.Says(t, report(t, keys+", curvature: 0.5", older), "error:", "nothing can be compared")
	testkit.Says(t, report(t, keys, with(t, baseline, map[string]string{"strength": ""})), "error:", "strength")
}

func TestABaselineWhoseRateWasEmptiedIsRefused(t *testing.T) {
	const keys = "statistics: naive, replicates: 2000"
	emptied := with(t, csvOf(t, keys), map[string]string{"rejection_rate": "NA", "rejection_mcse": "NA"})
	_, err := gate.New(t.Context(), testkit.Scenario(t, keys), testkit.TempFile(t, "baseline.csv", emptied), false)
	testkit.Refused(t, err, "rejection_rate, its MCSE and the counts don't fit together")
}

func TestABaselineFromAnotherCPUMatches(t *testing.T) {
	const keys = "imputation: known, known_a: 0.8, mu: 0.4, mu_h: 0.1, statistics: naive, replicates: 2000"
	for intercept, want := range map[string]string{
		"-2.8e-17": "check passed", "-2.1e-17": "check passed", "1e-9": "error:",
	} {
		testkit.Says(t, report(t, keys, with(t, csvOf(t, keys), map[string]string{"known_b": intercept})), want)
	}
}

func TestAnAlphaByFormulaIsMatchedByItsRule(t *testing.T) {
	const keys = "mechanism: [mcar, mcar-bernoulli], imputation: by-class, statistics: eq27, replicates: 2000, "
	testkit.Says(t, report(t, keys+"alpha: [auto, 1], seed: 2", csvOf(t, keys+"alpha: [1, auto]")),
		allPassed(4*eachRow))
}

func TestTwoAlphasWithOneValueAreBothCompared(t *testing.T) {
	for _, keys := range []string{
		"n: 100, statistics: eq27, alpha: [200, total], replicates: 2000",
		"features: 4, n: 12, imputation: pooled, statistics: eq27, alpha: [24, total], replicates: 200",
	} {
		got := report(t, keys, csvOf(t, keys))
		if !strings.Contains(got, "Against the baseline: 2 rows") || strings.Contains(got, "not compared") {
			t.Errorf("%s:\n%s", keys, got)
		}
	}
}

// The summary of tables has no alpha_rule column.
func TestABaselineOfTablesMatchesAnAlphaByFormula(t *testing.T) {
	const keys = "features: 4, n: 12, imputation: pooled, statistics: eq27, alpha: [1, auto], replicates: 200"
	testkit.Says(t, report(t, keys, csvOf(t, keys)), "Against the baseline: 2 rows", "check passed")
}

func TestOutsideStatisticsAreMatchedAfterTheRun(t *testing.T) {
	const keys = "imputation: [pooled, by-class], statistics: naive, replicates: 2000"
	own := testkit.Run(t, keys)
	baseline := with(t, testkit.Written(t, own.WriteCSV),
		map[string]string{"statistic": "mine", "imputation": "external", "noise": "NA"})
	for _, tally := range own.Tallies {
		tally.Outside = []measure.Outside{{Name: "mine", Alpha: math.NaN(), Lines: 2000,
			Statistic: tally.Statistics[0]}}
	}
	check := func(name string) (*gate.Outcome, error) {
		s := testkit.Scenario(t, keys+", expect: [{statistic: "+name+", bias: [-1, 1]}]")
		g, err := gate.New(t.Context(), s, testkit.TempFile(t, "baseline.csv", baseline), true)
		testkit.Must(t, err)
		run, err := summary.New(s, own.Tallies)
		testkit.Must(t, err)
		return g.Judge(t.Context(), run)
	}
	outcome, err := check("mine")
	testkit.Must(t, err)
	testkit.Says(t, outcome.String(), allPassed(2*eachRow+4), "not compared: 2 rows")
	_, err = check("nine")
	testkit.Refused(t, err, `no statistic "nine"`)
}

func TestBaselineRowsAreMatchedByParameters(t *testing.T) {
	baseline := csvOf(t, "n: [20, 50], noise: [true, false], level: [0.05, 1e-4], replicates: 5000")
	const same = "n: [50, 20], noise: [false, true], level: [1e-4, 0.05], replicates: 8000, seed: 2, sampler: rows"
	lines := strings.SplitAfter(baseline, "\n")
	slices.Reverse(lines[1:])
	for name, text := range map[string]string{
		"as written": baseline,
		"semicolons": "Baseline of May\n\n" + strings.ReplaceAll(baseline, ",", ";"),
		"tabs":       strings.ReplaceAll(baseline, ",", "\t"),
		"reordered":  strings.Join(lines, ""),
		"spreadsheet": "\ufeff" + strings.NewReplacer("\n", "\r\n", "true", "TRUE", "false", "FALSE", ",0.0001,",
			",1.00E-04,").Replace(baseline),
		"pandas": regexp.MustCompile(`(?m)^(\d)`).ReplaceAllString(","+strings.NewReplacer(",NA,", ",,", "true",
			"True", ",5000,", ",5000.0,").Replace(baseline), "7,$1"),
		"R": regexp.MustCompile(`\b[a-z][^,\n]*`).ReplaceAllString(baseline, `"$0"`),
	} {
		testkit.Says(t, name+": "+report(t, same, text), allPassed(24*eachRow), "9 times in 10")
	}
	testkit.Says(t, report(t, same, strings.NewReplacer(",", ";", ".", ",").Replace(baseline)), "error:",
		"decimal point")
	testkit.Says(t, report(t, same, regexp.MustCompile(`(0\.\d\d)\d+`).ReplaceAllString(baseline, "$1")), "error:",
		"baseline.csv:2", "rounded")
	testkit.Says(t, report(t, "n: 20, level: [0.05, 1e-4], replicates: 5000", baseline), "FAIL", "is gone", "18 failed")
	testkit.Says(t, report(t, "n: 21, replicates: 10", baseline), "error:", "nothing can be compared")
}

func TestBaselineSkipsAndFails(t *testing.T) {
	const keys = "n: [2, 6], missing: 0.5, statistics: naive, replicates: 5000"
	testkit.Says(t, report(t, keys, csvOf(t, keys)), "FAIL cell 1 (n=2)",
		"SKIPPED cell 2 (n=6), naive: variance_ratio is unreliable")
}

func TestFalseAlarmsStayUnderTheirLimit(t *testing.T) {
	const trials, loose = 300, 0.2
	const keys = "n: [8, 30], mechanism: mcar-bernoulli, imputation: [mean, class-term], level: [0.05, 0.001], "
	alarms := 0.0
	for trial := range trials {
		baseline := csvOf(t, fmt.Sprint(keys, "replicates: 1200, seed: ", 2*trial))
		outcome, err := judge(t, testkit.Run(t, fmt.Sprint(keys, "replicates: 2400, seed: ", 2*trial+1)), baseline,
			loose)
		testkit.Must(t, err)
		alarms += min(float64(outcome.Failures.Count), 1)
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
		testkit.Says(t, report(t, fmt.Sprint(keys, "-127.8, seed: ", seed), baseline),
			"FAIL cell 1, eq27 (α = -127.8): variance_ratio is 0.9", "in the baseline, z = -")
	}
}

// The threshold is qnorm(1 − 0.001/(2·comparisons)) in R, with 7 a row. A one-sided bound would give 3.63 and 3.97.
func TestTheThresholdSharesTheRiskAmongBothTailsOfEveryComparison(t *testing.T) {
	for keys, want := range map[string]string{
		"n: 20": "above 3.80.", "n: [20, 30], level: [0.05, 0.01]": "above 4.13.",
	} {
		keys += ", statistics: naive, replicates: 1000"
		testkit.Says(t, report(t, keys, csvOf(t, keys)), want)
	}
}

// With no real feature, a table's false discovery rate is 0 or 1, and at this level a short run often meets no 1.
func TestAShortBaselineOfTablesKeepsFalseAlarmsUnderTheirLimit(t *testing.T) {
	const trials, loose = 100, 0.05
	const keys = "features: 4, n: 4, missing: 0, real: 0, statistics: naive, level: 0.01, "
	run, alarms := testkit.Run(t, keys+"replicates: 20000"), 0.0
	for trial := range trials {
		outcome, err := judge(t, run, csvOf(t, fmt.Sprint(keys, "replicates: 100, seed: ", trial+2)), loose)
		testkit.Must(t, err)
		alarms += min(float64(outcome.Failures.Count), 1)
	}
	if alarms/trials > loose+4.5*math.Sqrt(loose*(1-loose)/trials) {
		t.Errorf("%v of %d checks failed", alarms, trials)
	}
}
