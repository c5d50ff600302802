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

// inRelease moves the test into a copy of a folder of a release's files, such as v1/stored.
func inRelease(t *testing.T, folder string) {
	scratch := t.TempDir()
	testkit.Must(t, os.CopyFS(scratch, os.DirFS(filepath.Join("testdata", folder))))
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

// expectSummary holds the summary.csv in the folder out to the released one beside it.
func expectSummary(t *testing.T) {
	t.Helper()
	expectReleased(t, testkit.ReadFile(t, "out/summary.csv"), testkit.ReadFile(t, "summary.csv"))
}

func TestReleasedProgramsStillRun(t *testing.T) {
	for _, program := range []string{"./testdata/v1/program", "./testdata/v2/program"} {
		printed, err := exec.CommandContext(t.Context(), "go", "run", program).CombinedOutput()
		if err != nil || string(printed) != testkit.ReadFile(t, program, "output.txt") {
			t.Errorf("%s: %v; it printed:\n%s", program, err, printed)
		}
	}
}
