package main

import (
	"os"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

// storedRuns are the second release's runs, by folder, with the command that each one scored.
var storedRuns = map[string]string{
	"rows":    "",
	"command": " -- awk -f observed.awk",
}

// inEachStoredRun runs a test in a copy of each stored run.
func inEachStoredRun(t *testing.T, test func(t *testing.T, command string)) {
	for folder, command := range storedRuns {
		t.Run(folder, func(t *testing.T) {
			inRelease(t, "v2/"+folder)
			test(t, command)
		})
	}
}

func TestASeedGivesTheSecondReleasesNumbers(t *testing.T) {
	inRelease(t, "v2")
	succeed(t, "run everything.yaml --set stream=2 --no-plots --out out")
	expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, "everything.csv"))
	rows, _ := succeed(t, "dataset everything.yaml --set stream=2 --cell 7 --replicate 2")
	expectReleased(t, rows, testkit.ReadFile(t, "dataset.csv"))
}

func TestTheSecondReleasesShardsMerge(t *testing.T) {
	inEachStoredRun(t, func(t *testing.T, _ string) {
		succeed(t, "merge . --no-plots --out out")
		expectSummary(t)
	})
}

func TestANewShardMergesWithOneOfTheSecondRelease(t *testing.T) {
	inEachStoredRun(t, func(t *testing.T, command string) {
		testkit.Must(t, os.Remove("shard-2-of-2.part"))
		succeed(t, "run scenario.yaml --shard 2/2 --out ."+command)
		succeed(t, "merge . --no-plots --out out")
		expectSummary(t)
	})
}

func TestTheSecondReleasesCheckpointsResume(t *testing.T) {
	inEachStoredRun(t, func(t *testing.T, command string) {
		t.Setenv("FAIL_IN_CELL", "1") // The command did that cell, so it must not be asked again.
		released := testkit.ReadFile(t, "summary.csv")
		_, said := succeed(t, "run scenario.yaml --no-plots --out ."+command)
		testkit.Says(t, said, "resuming from checkpoint.bin")
		expectReleased(t, testkit.ReadFile(t, "summary.csv"), released)
	})
}

func TestTheSecondReleasesRecordsRepeatTheirRuns(t *testing.T) {
	inEachStoredRun(t, func(t *testing.T, command string) {
		succeed(t, "run run.json --no-plots --out out"+command)
		expectSummary(t)
	})
}

func TestTheSecondReleasesRunsCanBeTabulated(t *testing.T) {
	inEachStoredRun(t, func(t *testing.T, _ string) {
		printed, _ := succeed(t, "table . --format markdown")
		testkit.Says(t, printed, "Naive")
	})
}

func TestTheSecondReleasesBaselineIsCompared(t *testing.T) {
	inRelease(t, "v2/command")
	printed, _ := succeed(t, "check scenario.yaml --baseline summary.csv --seed 2 -- awk -f observed.awk")
	testkit.Says(t, printed, "Against the baseline: 12 rows", "The check passed")
}

func TestScreenGivesItsReleasedRanking(t *testing.T) {
	inRelease(t, "v2/table")
	for released, flags := range map[string]string{"welch.csv": "", "helper.csv": " --helper age"} {
		succeed(t, "screen table.csv --target outcome --seed 3 --out new-"+released+flags)
		expectReleased(t, testkit.ReadFile(t, "new-"+released), testkit.ReadFile(t, released))
	}
}

func TestAuditGivesItsReleasedRates(t *testing.T) {
	inRelease(t, "v2/table")
	succeed(t, "audit table.csv --target outcome --probes 100 --seed 3 --out out -- awk -f class-mean.awk")
	expectReleased(t, testkit.ReadFile(t, "out/audit.csv"), testkit.ReadFile(t, "audit/audit.csv"))
}

func TestAnotherAuditKeepsTheReleasedOnesFiles(t *testing.T) {
	inRelease(t, "v2/table")
	released := testkit.Snapshot(t, "audit")
	testkit.Must(t, os.Rename("table.csv", "other.csv"))
	succeed(t, "audit other.csv --target outcome --ignore age --probes 25 --out audit -- awk -f class-mean.awk")
	for _, name := range []string{"audit.csv", "audit.html", "audit.json"} {
		if kept := testkit.ReadFile(t, "audit/earlier-1", name); kept != released[name] {
			t.Errorf("%s was not set aside whole", name)
		}
	}
}
