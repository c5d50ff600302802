package study_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

const mixed = "n: [8, 300], sampler: [moments, rows], mechanism: mcar-bernoulli, statistics: [naive, eq27, rubin], imputations: 3, replicates: 5000"

func TestSameBytesForAnyWorkers(t *testing.T) {
	want := testkit.Written(t, testkit.Run(t, mixed).WriteCSV)
	for _, workers := range []int{1, 2, 7} {
		result, err := study.Simulate(t.Context(), engine.Pool{Workers: workers}, testkit.Scenario(t, mixed), nil)
		testkit.Must(t, err)
		if testkit.Written(t, result.WriteCSV) != want {
			t.Errorf("%d workers give other bytes", workers)
		}
	}
	if testkit.Written(t, testkit.Run(t, mixed+", seed: 2").WriteCSV) == want {
		t.Error("another seed gives the same bytes")
	}
}

func TestSameBytesWhateverElseIsInTheGrid(t *testing.T) {
	large := testkit.Written(t, testkit.Run(t, "n: [20, 30], imputation: [mean, pooled], statistics: [eq16, rubin, naive], level: [0.01, 0.05], replicates: 3000").WriteCSV)
	for line := range strings.Lines(testkit.Written(t, testkit.Run(t, "n: 30, statistics: [naive, rubin], replicates: 3000").WriteCSV)) {
		_, afterCell, _ := strings.Cut(line, ",")
		testkit.Says(t, large, afterCell)
	}
}

func TestOriginAndUnitChangeNoRate(t *testing.T) {
	const common = "replicates: 20000, imputation: [known, pooled, by-class], statistics: [naive, eq16, eq26], "
	want := testkit.Run(t, common)
	for _, keys := range []string{"mu: 1e9", "sigma: 232", "sigma: 1e-6, sigma_eps: 6e-7", "mu_h: 1e12", "sigma: 1e90, mu: -3e95"} {
		got := testkit.Run(t, common+keys)
		for i := range 9 {
			a, b := got.Row(i/3, i%3, 0), want.Row(i/3, i%3, 0)
			testkit.Close(t, keys+": rate", a.Rejection.Value, b.Rejection.Value, 0)
			testkit.Close(t, keys+": ratio", a.VarianceRatio.Value, b.VarianceRatio.Value, 1e-9)
		}
	}
}

func TestUndefinedReplicatesAreCounted(t *testing.T) {
	result := testkit.Run(t, "n: [4, 100], missing: 0.9, replicates: 2000")
	records := testkit.Records(t, testkit.Written(t, result.WriteCSV))
	if first := records[0]; first["rejection_rate"] != "NA" || first["verdict"] != "undefined" || first["undefined"] != "2000" || records[3]["undefined"] != "0" {
		t.Errorf("got %v and %v", first, records[3])
	}
	testkit.Says(t, strings.Join(result.Cautions(), "\n"), "no rate", "cell 1 (n=4)")

	row := testkit.Run(t, "n: 6, missing: 0.6, mechanism: mcar-bernoulli").Row(0, 0, 0)
	undefined := 1 - math.Pow(1-math.Pow(0.6, 6)-6*0.4*math.Pow(0.6, 5), 2)
	testkit.Agrees(t, "undefined share", float64(row.Undefined)/1e5, undefined, math.Sqrt(undefined*(1-undefined)/1e5))
	p := row.Rejection.Value
	testkit.Close(t, "MCSE", row.Rejection.MCSE, math.Sqrt(p*(1-p)/float64(1e5-row.Undefined)), 1e-12)
}

func TestUnreliableRatios(t *testing.T) {
	for keys, want := range map[string]bool{
		"n: 10, imputation: by-class": true, "n: 12, imputation: by-class": false, "n: 10, statistics: two_phase": true,
		"n: 6": true, "n: 8": false, "n: 6, imputation: mean": false, "n: 6, statistics: complete_case": false,
		"n: 20, imputation: by-class, mechanism: mcar-bernoulli": true, "n: 100, imputation: by-class, mechanism: mcar-bernoulli": false,
	} {
		if note := testkit.Run(t, keys+", missing: 0.5, replicates: 1000").Row(0, 0, 0).Note(); strings.Contains(note, "unreliable") != want {
			t.Errorf("%s: the note is %q", keys, note)
		}
	}
}

func TestSkewedSelectionIsWarnedOf(t *testing.T) {
	const keys = "mechanism: mar, strength: 5, missing: 0.5, replicates: 500, errors: "
	testkit.Says(t, strings.Join(testkit.Run(t, keys+"exponential").Cautions(), ""), "exponential errors move the missing fraction")
	if cautions := testkit.Run(t, keys+"normal").Cautions(); len(cautions) > 0 {
		t.Error(cautions)
	}
}

func TestAPerfectHelperIsDefined(t *testing.T) {
	for row := range testkit.Run(t, "sigma_eps: 0, imputation: [pooled, by-class], statistics: [naive, eq27, two_phase, rubin]").Rows() {
		if row.Undefined > 0 || row.Verdict != measure.Calibrated {
			t.Errorf("%s: %+v", row.Name(), row.Measures)
		}
	}
}

func TestThePrintedTableFitsATerminal(t *testing.T) {
	for keys, want := range map[string]string{
		"n: [10, 20]":                    "Imputation: pooled; with noise. Correlation 0.8; n = 10 to 20 per class",
		"n: {from: 10, to: 99, step: 1}": "All 270 are in out.csv",
		"imputation: [class-term, class-mean], mechanism: [mcar, mcar-bernoulli], errors: [normal, exponential]": "keys are in out.csv",
	} {
		text := testkit.Run(t, keys+", replicates: 300").Terminal("out.csv")
		testkit.Says(t, strings.Join(strings.Fields(text), " "), want)
		for line := range strings.Lines(text) {
			if len([]rune(line))-1 > table.Width {
				t.Errorf("too wide: %s", line)
			}
		}
	}
}

func TestAFailedSaveStopsTheRun(t *testing.T) {
	s, full := testkit.Scenario(t, "replicates: 1e11"), errors.New("disk full")
	part, err := store.NewPart(s, store.Whole, nil)
	testkit.Must(t, err)
	err = study.Resumable{Scenario: s, Part: part, Interval: time.Millisecond, Save: func() error { return full }}.Finish(t.Context(), engine.Pool{})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestSameBytesAfterInterruptions(t *testing.T) {
	s := testkit.Scenario(t, mixed)
	part, err := store.NewPart(s, store.Whole, nil)
	testkit.Must(t, err)
	rounds := 0
	for err = context.Canceled; errors.Is(err, context.Canceled); rounds++ {
		ctx, cancel := context.WithCancel(t.Context())
		pool := engine.Pool{Workers: 1 + rounds%3, Progress: func(float64) { cancel() }}
		err = study.Resumable{Scenario: s, Part: part, Interval: time.Hour}.Finish(ctx, pool)
		cancel()
		stored, readErr := store.Read(testkit.TempFile(t, fmt.Sprint(rounds), testkit.Written(t, part.Write)))
		testkit.Must(t, readErr)
		part = stored
	}
	testkit.Must(t, err)
	if rounds < 2 || testkit.Written(t, study.Summarise(s, part).WriteCSV) != testkit.Written(t, testkit.Run(t, mixed).WriteCSV) {
		t.Errorf("other bytes after %d rounds", rounds)
	}
}
