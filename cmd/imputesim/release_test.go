package main

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

// asProgram makes the test binary act as the program. These tests see only what a user's script would.
const asProgram = "IMPUTESIM_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// inRelease moves the test into a copy of a folder of the release's files.
func inRelease(t *testing.T, folder string) {
	scratch := t.TempDir()
	testkit.Must(t, os.CopyFS(scratch, os.DirFS(filepath.Join("testdata/v1", folder))))
	t.Chdir(scratch)
}

func succeed(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	return expectStatus(t, 0, line)
}

func expectStatus(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	self, err := os.Executable()
	testkit.Must(t, err)
	var warnings bytes.Buffer
	cmd := exec.CommandContext(t.Context(), self, strings.Fields(line)...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	cmd.Stderr = &warnings
	printed, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v\n%s%s", line, err, printed, &warnings)
	}
	return string(printed), warnings.String()
}

// expectReleased holds a table to a released one: its columns come first, and hold the same values.
func expectReleased(t *testing.T, got, released string) {
	t.Helper()
	header, _, _ := strings.Cut(released, "\n")
	if !strings.HasPrefix(got, header) {
		t.Errorf("the header doesn't start with the released one, %s", header)
	}
	gotRows, releasedRows := testkit.Records(t, got), testkit.Records(t, released)
	if len(gotRows) != len(releasedRows) {
		t.Fatalf("%d rows, want %d", len(gotRows), len(releasedRows))
	}
	for i, want := range releasedRows {
		for name, text := range want {
			// Another CPU may round the last digits differently.
			near := math.Abs(gotRows[i].Number(name)-want.Number(name)) <= 1e-6*math.Abs(want.Number(name))
			if gotRows[i][name] != text && !near {
				t.Fatalf("row %d: %s is %s, but was released as %s", i+1, name, gotRows[i][name], text)
			}
		}
	}
}

func TestASeedGivesItsReleasedNumbers(t *testing.T) {
	inRelease(t, ".")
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
	inRelease(t, "stored")
	succeed(t, "merge . --no-plots --out out")
	expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, "summary.csv"))
	for _, row := range testkit.Records(t, testkit.ReadFile(t, "out/summary.csv")) {
		if row["coverage"]+row["interval_width"]+row["rejection_upper"] != "NANANA" || !(row.Number("mse") > 0) {
			t.Fatalf("what was never stored must be NA, and what follows from the sums a number: %v", row)
		}
	}
}

func TestAMissingReleasedShardIsRunOnItsStream(t *testing.T) {
	inRelease(t, "stored")
	testkit.Must(t, os.Remove("shard-2-of-2.part"))
	_, said := expectStatus(t, 2, "merge .")
	testkit.Says(t, said, "--set stream=1")
	_, rerun, _ := strings.Cut(said, "run: imputesim ")

	succeed(t, "run scenario.yaml --shard 2/2 --out .")
	_, said = expectStatus(t, 2, "merge .")
	testkit.Says(t, said, "stream version 2, not 1", "--set stream=1")

	succeed(t, rerun)
	succeed(t, "merge . --no-plots --out out")
	expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, "summary.csv"))
}

func TestTheNewStreamChangesOnlyCellsThatDrawRows(t *testing.T) {
	inRelease(t, "stored")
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
	inRelease(t, "stored")
	released := testkit.ReadFile(t, "summary.csv")
	_, said := succeed(t, "run scenario.yaml --no-plots --out .")
	testkit.Says(t, said, "resuming from checkpoint.bin")
	expectReleased(t, testkit.ReadFile(t, "summary.csv"), released)
	testkit.Says(t, testkit.ReadFile(t, "run.json"), `"stream_version": 1`, "run scenario.yaml --set stream=1")
}

func TestAReleasedBaselineIsCompared(t *testing.T) {
	inRelease(t, "stored")
	printed, _ := succeed(t, "check scenario.yaml --baseline summary.csv --seed 2")
	testkit.Says(t, printed, "Against the baseline: 36 rows", "The check passed")
}

func TestAReleasedProgramStillRuns(t *testing.T) {
	printed, err := exec.CommandContext(t.Context(), "go", "run", "./testdata/v1/program").CombinedOutput()
	if err != nil || string(printed) != testkit.ReadFile(t, "testdata/v1/program/output.txt") {
		t.Errorf("%v; it printed:\n%s", err, printed)
	}
}

func TestAReleasedRecordRepeatsItsRun(t *testing.T) {
	inRelease(t, "stored")
	succeed(t, "run run.json --no-plots --out out")
	expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, "summary.csv"))
}
