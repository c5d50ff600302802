//go:build unix

package sim_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// inProject moves the test into a folder that holds the example's program as ./mine, and its scenario as s.yaml.
func inProject(t *testing.T) {
	const example = "../docs/examples/own-methods"
	folder := filepath.Dir(testkit.TempFile(t, "s.yaml", testkit.ReadFile(t, example, "scenario.yaml")))
	shell(t, 0, "go build -ldflags=-w -o '"+folder+"/mine' "+example)
	t.Chdir(folder)
}

func shell(t *testing.T, status int, line string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v\n%s", line, err, printed)
	}
	return string(printed)
}

func after(t *testing.T, text, lead string) string {
	t.Helper()
	testkit.Says(t, text, lead)
	_, rest, _ := strings.Cut(text, lead)
	return strings.TrimSpace(rest)
}

func TestAUsersOwnProgram(t *testing.T) {
	inProject(t)
	t.Run("prints commands that run it", printsCommandsThatRunIt)
	t.Run("makes runs that the stock program can read", makesRunsThatTheStockProgramCanRead)
	t.Run("gates its methods", gatesItsMethods)
	t.Run("notices that it was rebuilt", noticesThatItWasRebuilt)
	t.Run("warns of go run under Slurm", warnsOfGoRunUnderSlurm)
}

func printsCommandsThatRunIt(t *testing.T) {
	shell(t, 0, "./mine run s.yaml --replicates 3000 --out whole")
	testkit.Says(t, testkit.ReadFile(t, "whole/run.json"), `"command": "./mine run s.yaml`)
	testkit.Says(t, testkit.ReadFile(t, "whole/report.html"), "./mine run s.yaml")
	testkit.Says(t, testkit.ReadFile(t, "whole/rejection-rate.svg"), "rank_sum", "nearest-by-class")
	testkit.Says(t, shell(t, 0, "./mine merge --help"), "  mine merge DIR", "./mine merge parts")

	merge := after(t, shell(t, 0, "./mine run s.yaml --replicates 3000 --shard 1/3 --out parts"), "is done:")
	shell(t, 0, "./mine slurm s.yaml --replicates 3000 --shards 3 --out parts | SLURM_ARRAY_TASK_ID=2 sh")
	shell(t, 0, after(t, shell(t, 2, merge), "part 3/3 is missing; run:"))
	shell(t, 0, merge+" --no-plots")
	if testkit.ReadFile(t, "parts/summary.csv") != testkit.ReadFile(t, "whole/summary.csv") {
		t.Error("the shards give other bytes than one run")
	}
}

func gatesItsMethods(t *testing.T) {
	testkit.Says(t, shell(t, 0, "./mine check s.yaml"), "8 passed")
	wrong := "--set 'expect=[{statistic: rank_sum, rejection_rate: [0, 0.06]}]' --replicates 3000"
	testkit.Says(t, shell(t, 1, "./mine check s.yaml "+wrong), "FAIL", "nearest-by-class")
}

func warnsOfGoRunUnderSlurm(t *testing.T) {
	const copied = "go-build123/b001/exe/mine"
	shell(t, 0, "mkdir -p "+filepath.Dir(copied)+" && cp mine "+copied)
	testkit.Says(t, shell(t, 0, copied+" slurm s.yaml --shards 2"), "go build")
}

func noticesThatItWasRebuilt(t *testing.T) {
	const changed = "the program that holds your methods"
	shell(t, 0, "cp mine rebuilt && echo >> rebuilt")
	for flags, noticed := range map[string]bool{
		"--set imputation=pooled":                        true,
		"--set statistics=naive":                         true,
		"--set imputation=pooled --set statistics=naive": false,
	} {
		run := " run s.yaml --replicates 200 --out builds " + flags + " --shard "
		shell(t, 0, "rm -rf builds && ./mine"+run+"1/2 && ./rebuilt"+run+"2/2")
		for _, line := range []string{"./mine merge builds --no-plots", "./rebuilt" + run + "1/2"} {
			if printed := shell(t, 0, line); strings.Contains(printed, changed) != noticed {
				t.Errorf("%s, with %s:\n%s", line, flags, printed)
			}
		}
	}
}

func makesRunsThatTheStockProgramCanRead(t *testing.T) {
	shell(t, 0, "./mine run s.yaml --replicates 200 --no-plots --out feature")
	shell(t, 0, "printf 'features: 10\nn: 8\nimputation: [none, nearest]\nstatistics: [naive, rank_sum]' > t.yaml")
	shell(t, 0, "./mine run t.yaml --replicates 20 --no-plots --out tables")
	for folder, rows := range map[string]int{"feature": 8, "tables": 3} {
		finished, err := study.OpenFinished(t.Context(), scenario.Loader{}, folder)
		testkit.Must(t, err)
		if finished.Len() != rows {
			t.Errorf("%s has %d rows, want %d", folder, finished.Len(), rows)
		}
	}
}
