//go:build unix

package cli

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/study/store"
)

// program is the real program, started through a line of shell.
func program(t *testing.T, before string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	self, err := os.Executable()
	testkit.Must(t, err)
	cmd, printed := exec.CommandContext(t.Context(), "sh",
		append([]string{"-c", before + ` exec "$0" "$@"`, self}, args...)...), new(bytes.Buffer)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), asProgram+"=1"), printed, printed
	return cmd, printed
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func expectSameSummary(t *testing.T, folder string, reference ...string) {
	t.Helper()
	imputesim(t, 0, append(reference, "--no-plots", "--out", "reference")...)
	if testkit.ReadFile(t, folder, "summary.csv") != testkit.ReadFile(t, "reference/summary.csv") {
		t.Errorf("%s has other bytes than a single, uninterrupted run", folder)
	}
}

func TestKilledAtManyMomentsItEndsWithTheSameBytes(t *testing.T) {
	inScratch(t, "n: [20, 300]\nsampler: [moments, rows]\nreplicates: 200000")
	random := rand.New(rand.NewPCG(1, 1))
	for _, shard := range [][]string{nil, {"--shard", "1/2"}} {
		kills, resumed := 0, 0
		for ; ; kills++ {
			cmd, printed := program(t, "", append([]string{"run", "s.yaml", "--no-plots", "--out", "out", "--workers",
				strconv.Itoa(1 + kills%3)}, shard...)...)
			testkit.Must(t, cmd.Start())
			// The window grows geometrically, so that even a slow machine soon gets to the end.
			window := 50 * float64(time.Millisecond) * math.Pow(1.03, float64(kills))
			timer := time.AfterFunc(time.Duration(random.Float64()*window), func() { _ = cmd.Process.Kill() })
			err := cmd.Wait()
			timer.Stop()
			if resumed += strings.Count(printed.String(), "resuming"); strings.Contains(printed.String(), "warning") ||
				cmd.ProcessState.ExitCode() > 0 {
				t.Fatalf("after %d kills: %v\n%s", kills, err, printed)
			} else if err == nil {
				break
			}
		}
		if t.Logf("%v: %d kills, %d resumes", shard, kills, resumed); resumed == 0 {
			t.Error("no run resumed")
		}
	}
	expectFiles(t, "out", "run.json shard-1-of-2.part summary.csv tallies.bin")
	expectSameSummary(t, "out", "run", "s.yaml")

	testkit.Must(t, os.Remove("out/summary.csv"))
	testkit.Says(t, imputesim(t, statusBadInput, "merge", "out").stderr, "part 2/2 is missing")
	imputesim(t, 0, "run", "s.yaml", "--shard", "2/2", "--out", "out")
	imputesim(t, 0, "merge", "out")
	expectSameSummary(t, "out", "run", "s.yaml")
	testkit.Says(t, testkit.ReadFile(t, "out/report.html"), "rejection-rate.png")
}

func TestASignalSavesProgressAndKeepsEarlierResults(t *testing.T) {
	// Under nohup a child would inherit deafness to SIGHUP, unless its parent listens for it.
	_, stop := signal.NotifyContext(t.Context(), syscall.SIGHUP)
	t.Cleanup(stop)
	for sent, want := range map[syscall.Signal]string{
		syscall.SIGINT: "signal: interrupt", syscall.SIGTERM: "exit status 130", syscall.SIGHUP: "exit status 130",
	} {
		inScratch(t, "replicates: 1000")
		imputesim(t, 0, "run", "s.yaml", "--no-plots", "--out", "out")
		before := snapshot(t, "out")
		cmd, printed := program(t, "", "run", "s.yaml", "--out", "out", "--replicates", "1e11")
		testkit.Must(t, cmd.Start())
		waitFor(t, "a checkpoint", func() bool { return exists(filepath.Join("out", store.CheckpointFile)) })
		testkit.Says(t, imputesim(t, statusUnfinished, "run", "s.yaml", "--out", "out").stderr,
			"another imputesim is writing")

		testkit.Must(t, cmd.Process.Signal(sent))
		testkit.Refused(t, cmd.Wait(), want)
		testkit.Says(t, printed.String(), "the same command resumes")
		after := snapshot(t, "out")
		if delete(after, store.CheckpointFile); !maps.Equal(before, after) {
			t.Errorf("the folder changed to %v", slices.Collect(maps.Keys(after)))
		}
		testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--no-plots", "--out", "out").stderr,
			"has 100000000000 replicates, not 1000", "set aside")
	}
}

// A limit on file size fails a write part-way, as a full disk does, and needs no privileges.
func TestAFullDiskLeavesEarlierResults(t *testing.T) {
	inScratch(t, "n: [10, 20]\nreplicates: 3000")
	imputesim(t, 0, "run", "s.yaml", "--out", "out")
	before := snapshot(t, "out")
	for _, blocks := range []string{"0", "1", "16"} { // At 16 the tables and the checkpoint fit, but no figure.
		cmd, printed := program(t, "ulimit -f "+blocks+";", "run", "s.yaml", "--seed", "2", "--out", "out")
		testkit.Refused(t, cmd.Run(), "exit status 3")
		testkit.Says(t, printed.String(), "file too large")
		after := snapshot(t, "out")
		if delete(after, store.CheckpointFile); !maps.Equal(before, after) {
			t.Errorf("at %s blocks, the folder changed to %v", blocks, slices.Collect(maps.Keys(after)))
		}
	}
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--seed", "2", "--out", "out").stderr, "resuming", "100% done")
	expectSameSummary(t, "out", "run", "s.yaml", "--seed", "2")
}

// awkward is a folder name that a careless script would split or run.
const awkward = `it's a "$(touch oops)" folder`

func TestTheBatchScriptTakesAwkwardPaths(t *testing.T) {
	inScratch(t, "replicates: 5000")
	script := imputesim(t, 0, "slurm", "s.yaml", "--shards", "2", "--set", "n=[10, 20]", "--out", awkward).stdout
	testkit.Says(t, script, "#SBATCH --array=1-2", "sbatch --wait")
	_, merge, _ := strings.Cut(script, "job.sh\n#   ")
	merge, _, _ = strings.Cut(merge, "\n")
	for _, lines := range []string{"SLURM_ARRAY_TASK_ID=1\n" + script, "SLURM_ARRAY_TASK_ID=2\n" + script, merge} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", lines)
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), asProgram+"=1")
		if printed, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		expectFiles(t, cmd.Dir, "")
	}
	expectSameSummary(t, awkward, "run", "s.yaml", "--set", "n=[10, 20]")
}
