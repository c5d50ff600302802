package main

import (
	"math"
	"os"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestASeedGivesItsReleasedNumbers(t *testing.T) {
	inRelease(t, "v1")
	for _, name := range []string{"laws", "methods", "counts"} {
		succeed(t, "run "+name+".yaml --set stream=1 --no-plots --out out")
		expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, name+".csv"))
	}
	succeed(t, "tune counts.yaml --set stream=1 --no-plots --out out")
	expectReleased(t, testkit.ReadFile(t, "out/tune.csv"), testkit.ReadFile(t, "tune.csv"))
	rows, _ := succeed(t, "dataset laws.yaml --set stream=1 --set n=4 --set classes=fixed --replicates 1")
	expectReleased(t, rows, testkit.ReadFile(t, "dataset.csv"))
}

func TestReleasedShardsMerge(t *testing.T) {
	inRelease(t, "v1/stored")
	succeed(t, "merge . --no-plots --out out")
	expectSummary(t)
	for _, row := range testkit.Records(t, testkit.ReadFile(t, "out/summary.csv")) {
		if row["coverage"]+row["interval_width"]+row["rejection_upper"] != "NANANA" || !(row.Number("mse") > 0) {
			t.Fatalf("what was never stored must be NA, and what follows from the sums a number: %v", row)
		}
	}
}

func TestAMissingReleasedShardIsRunOnItsStream(t *testing.T) {
	inRelease(t, "v1/stored")
	testkit.Must(t, os.Remove("shard-2-of-2.part"))
	_, said := expectStatus(t, 2, "merge .")
	testkit.Says(t, said, "--set stream=1")
	_, rerun, _ := strings.Cut(said, "run: imputesim ")

	succeed(t, "run scenario.yaml --shard 2/2 --out .")
	_, said = expectStatus(t, 2, "merge .")
	testkit.Says(t, said, "stream version 2, not 1", "--set stream=1")

	succeed(t, rerun)
	succeed(t, "merge . --no-plots --out out")
	expectSummary(t)
}

func TestTheNewStreamChangesOnlyCellsThatDrawRows(t *testing.T) {
	inRelease(t, "v1/stored")
	succeed(t, "run scenario.yaml --no-plots --out out")
	released := testkit.Records(t, testkit.ReadFile(t, "summary.csv"))
	for i, row := range testkit.Records(t, testkit.ReadFile(t, "out/summary.csv")) {
		same := math.Abs(row.Number("bias")/released[i].Number("bias")-1) < 1e-6
		if same != (row["sampler"] == "moments") {
			t.Errorf("row %d, by %s: the bias is %s, and was %s", i+1, row["sampler"], row["bias"], released[i]["bias"])
		}
	}
}

func TestAReleasedCheckpointResumes(t *testing.T) {
	inRelease(t, "v1/stored")
	released := testkit.ReadFile(t, "summary.csv")
	_, said := succeed(t, "run scenario.yaml --no-plots --out .")
	testkit.Says(t, said, "resuming from checkpoint.bin")
	expectReleased(t, testkit.ReadFile(t, "summary.csv"), released)
	testkit.Says(t, testkit.ReadFile(t, "run.json"), `"stream_version": 1`, "run scenario.yaml --set stream=1")
}

func TestAReleasedBaselineIsCompared(t *testing.T) {
	inRelease(t, "v1/stored")
	printed, _ := succeed(t, "check scenario.yaml --baseline summary.csv --seed 2")
	testkit.Says(t, printed, "Against the baseline: 36 rows", "The check passed")
}

func TestAReleasedRecordRepeatsItsRun(t *testing.T) {
	inRelease(t, "v1/stored")
	succeed(t, "run run.json --no-plots --out out")
	expectSummary(t)
}
