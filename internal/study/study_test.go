package study_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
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

const mixed = "n: [8, 300], sampler: [moments, rows], mechanism: mcar-bernoulli, statistics: [naive, eq27, rubin], " +
	"imputations: 3, replicates: 5000"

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
	large := testkit.Written(t, testkit.Run(t, "n: [20, 30], imputation: [mean, pooled], statistics: [eq16, rubin, "+
		"naive], level: [0.01, 0.05], replicates: 3000").WriteCSV)
	for line := range strings.Lines(testkit.Written(t,
		testkit.Run(t, "n: 30, statistics: [naive, rubin], replicates: 3000").WriteCSV)) {
		_, afterCell, _ := strings.Cut(line, ",")
		testkit.Says(t, large, afterCell)
	}
}

func TestOriginAndUnitChangeNoRate(t *testing.T) {
	const common = "replicates: 20000, imputation: [known, pooled, by-class], statistics: [naive, eq16, eq26], "
	want := testkit.Run(t, common)
	for _, keys := range []string{
		"mu: 1e9", "sigma: 232", "sigma: 1e-6, sigma_eps: 6e-7", "mu_h: 1e12", "sigma: 1e90, mu: -3e95",
	} {
		got := testkit.Run(t, common+keys)
		for i := range 9 {
			a, b := got.Row(i/3, i%3, 0), want.Row(i/3, i%3, 0)
			testkit.Close(t, keys+": rate", a.Judged.Value, b.Judged.Value, 0)
			testkit.Close(t, keys+": ratio", a.Of(measure.VarianceRatio).Value, b.Of(measure.VarianceRatio).Value, 1e-9)
		}
	}
}

func TestAnImputersOwnRequirementIsNamed(t *testing.T) {
	said := testkit.Run(t, "imputation: half-minimum-by-class, statistics: naive, replicates: 300").Cautions()
	if len(said) != 1 {
		t.Fatalf("got %q", said)
	}
	testkit.Says(t, said[0], "half-minimum-by-class needs every observed value to be positive")
}

func TestUndefinedReplicatesAreCounted(t *testing.T) {
	result := testkit.Run(t, "n: [4, 100], missing: 0.9, replicates: 2000")
	records := testkit.Records(t, testkit.Written(t, result.WriteCSV))
	if first := records[0]; first["rejection_rate"] != "NA" || first["verdict"] != "undefined" ||
		first["undefined"] != "2000" || records[3]["undefined"] != "0" {
		t.Errorf("got %v and %v", first, records[3])
	}
	testkit.Says(t, strings.Join(result.Cautions(), "\n"), "no rate", "cell 1 (n=4)")

	row := testkit.Run(t, "n: 6, missing: 0.6, mechanism: mcar-bernoulli").Row(0, 0, 0)
	undefined := 1 - math.Pow(1-math.Pow(0.6, 6)-6*0.4*math.Pow(0.6, 5), 2)
	testkit.Agrees(t, "undefined share", float64(row.Undefined)/1e5, undefined, math.Sqrt(undefined*(1-undefined)/1e5))
	p := row.Judged.Value
	testkit.Close(t, "MCSE", row.Judged.MCSE, math.Sqrt(p*(1-p)/float64(1e5-row.Undefined)), 1e-12)
}

func TestUnreliableRatios(t *testing.T) {
	for keys, want := range map[string]bool{
		"n: 10, imputation: by-class": true, "n: 12, imputation: by-class": false, "n: 10, statistics: two_phase": true,
		"n: 6": true, "n: 8": false, "n: 6, imputation: mean": false, "n: 6, statistics: complete_case": false,
		"n: 20, imputation: by-class, mechanism: mcar-bernoulli":  true,
		"n: 100, imputation: by-class, mechanism: mcar-bernoulli": false,
	} {
		if note := testkit.Run(t, keys+", missing: 0.5, replicates: 1000").Row(0, 0, 0).Note(); strings.Contains(note,
			"unreliable") != want {
			t.Errorf("%s: the note is %q", keys, note)
		}
	}
}

func TestSkewedSelectionIsWarnedOf(t *testing.T) {
	const keys = "mechanism: mar, strength: 5, missing: 0.5, replicates: 500, errors: "
	testkit.Says(t, strings.Join(testkit.Run(t, keys+"exponential").Cautions(), ""),
		"exponential errors move the missing fraction")
	if cautions := testkit.Run(t, keys+"normal").Cautions(); len(cautions) > 0 {
		t.Error(cautions)
	}
}

func TestAPerfectHelperIsDefined(t *testing.T) {
	for row := range testkit.Run(t, "sigma_eps: 0, imputation: [pooled, by-class], statistics: [naive, eq27, "+
		"two_phase, rubin]").Rows() {
		if row.Undefined > 0 || row.Verdict != measure.Calibrated {
			t.Errorf("%s: %+v", row.Name(), row.Measures)
		}
	}
}

func TestThePrintedTableFitsATerminal(t *testing.T) {
	for keys, want := range map[string]string{
		"n: [10, 20]":                    "Imputation: pooled, with noise. Each class has 10 or 20 rows.",
		"n: {from: 10, to: 99, step: 1}": "All 270 are in out.csv",
		"imputation: [class-term, class-mean], mechanism: [mcar, mcar-bernoulli], errors: [normal, exponential], " +
			"classes: [fixed, random], noise: [true, false]": "keys are in out.csv",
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
	part := store.NewPart(testkit.Scenario(t, "replicates: 1e11"), store.Whole, nil, nil)
	run := study.Run{Part: part, Save: func() error { return errors.New("disk full") }, Interval: time.Millisecond}
	testkit.Refused(t, run.Finish(t.Context(), engine.Pool{}), "disk full")
}

func TestSameBytesAfterInterruptions(t *testing.T) {
	const keys = mixed + ", imputation: [pooled, by-class]"
	path := filepath.Join(t.TempDir(), store.CheckpointFile)
	for round := 1; ; round++ {
		part := store.NewPart(testkit.Scenario(t, keys), store.Whole, nil, nil)
		_, err := part.Resume(t.Context(), path)
		testkit.Must(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		err = study.Run{Part: part}.Finish(ctx, engine.Pool{Workers: 1 + round%3, Progress: func(float64) { cancel() }})
		cancel()
		testkit.Must(t, os.WriteFile(path, []byte(testkit.Written(t, part.Write)), 0o666))
		if errors.Is(err, context.Canceled) {
			continue
		}
		testkit.Must(t, err)
		result, err := part.Summary()
		testkit.Must(t, err)
		if round < 2 || testkit.Written(t, result.WriteCSV) != testkit.Written(t, testkit.Run(t, keys).WriteCSV) {
			t.Errorf("other bytes after %d rounds", round)
		}
		return
	}
}

func TestARowImputersNumbersDoNotDependOnItsNeighbours(t *testing.T) {
	const common = "n: 12, spare_helpers: 1, trees: 3, imputations: 2, replicates: 700, "
	large := testkit.Run(t, common+"imputation: [pooled, hot-deck, pmm, forest, knn], statistics: [permutation, "+
		"rubin_pmm, naive]")
	for _, imputation := range []string{"pmm", "forest", "pooled"} {
		alone := testkit.Run(t, common+"statistics: [naive, rubin_pmm], imputation: "+imputation)
		for line := range strings.Lines(testkit.Written(t, alone.WriteCSV)) {
			_, afterCell, _ := strings.Cut(line, ",")
			testkit.Says(t, testkit.Written(t, large.WriteCSV), afterCell)
		}
	}
}
