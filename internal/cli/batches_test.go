//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
)

// seededScript is an estimator whose every line depends on its dataset and on the batch's seed. It logs each batch.
// If a file named after the batch's cell and first replicate exists, it fails there.
const seededScript = `BEGIN { FS = OFS = ","; print "cell,replicate,statistic,difference,variance,df" }
NR == 2 {
	if ((getline line < ("fail-" $1 "-" $2)) >= 0) { print "out of luck" > "/dev/stderr"; exit 1 }
	print $1, $2 >> "batches.log"
}
NR > 1 && $2 != last { last = $2; print $1, $2, "mine", $4 + ENVIRON["IMPUTESIM_SEED"] % 100 / 1000, 1, 30 }
`

func inCommandScratch(t *testing.T) {
	inScratch(t, "n: [8, 12]\nstatistics: naive\nreplicates: 60") // Six batches in each cell.
	put(t, "mine.awk", seededScript)
}

func withCommand(args ...string) []string { return append(args, "--", "awk", "-f", "mine.awk") }

func expectSameAsOneRun(t *testing.T, folder string) {
	t.Helper()
	imputesim(t, 0, withCommand("run", "s.yaml", "--no-plots", "--workers", "3", "--out", "reference")...)
	got := testkit.ReadFile(t, folder, "summary.csv")
	if got != testkit.ReadFile(t, "reference/summary.csv") || strings.Count(got, ",mine,") != 2 {
		t.Errorf("%s has other bytes than a single, uninterrupted run:\n%s", folder, got)
	}
}

func TestAFailedCommandResumesFromItsFinishedBatches(t *testing.T) {
	inCommandScratch(t)
	run := withCommand("run", "s.yaml", "--no-plots", "--workers", "1", "--out", "d")
	put(t, "fail-2-31", "")
	testkit.Says(t, imputesim(t, statusBadInput, run...).all(), "replicates 31 to 40", "out of luck", "saved progress")
	expectFiles(t, "d", "checkpoint.bin")

	testkit.Must(t, os.Remove("fail-2-31"))
	put(t, "batches.log", "")
	put(t, "mine.awk", seededScript+"# Mended.\n")
	testkit.Says(t, imputesim(t, 0, run...).stderr, "resuming", "has changed")
	if again := testkit.ReadFile(t, "batches.log"); again != "2,31\n2,41\n2,51\n" {
		t.Errorf("the second run did these batches:\n%s", again)
	}
	expectSameAsOneRun(t, "d")
}

func TestShardsOfACommandMergeWithoutRunningIt(t *testing.T) {
	inCommandScratch(t)
	for _, shard := range []string{"1/4", "2/4", "4/4"} {
		imputesim(t, 0, withCommand("run", "s.yaml", "--shard", shard, "--out", awkward)...)
	}
	_, rerun, _ := strings.Cut(imputesim(t, statusBadInput, "merge", awkward).stderr, "part 3/4 is missing; run: ")
	self, err := os.Executable()
	testkit.Must(t, err)
	elsewhere := exec.CommandContext(t.Context(), "sh", "-c", `imputesim() { "$0" "$@"; }; `+rerun, self)
	elsewhere.Dir, elsewhere.Env = t.TempDir(), append(os.Environ(), asProgram+"=1")
	if printed, err := elsewhere.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", rerun, err, printed)
	}
	imputesim(t, 0, "merge", awkward, "--no-plots")
	if batches := batchesBegun(t); batches != 12 {
		t.Errorf("the command ran %d times, for 12 batches", batches)
	}
	expectSameAsOneRun(t, awkward)
}

func TestAnotherCommandsResultsAreSetAside(t *testing.T) {
	inCommandScratch(t)
	run := withCommand("run", "s.yaml", "--no-plots", "--out", "d")
	imputesim(t, 0, run...)
	put(t, "mine.awk", seededScript+"# Edited.\n")
	expectNothingSetAside(t, imputesim(t, 0, run...))
	first := snapshot(t, "d")
	testkit.Says(t, imputesim(t, 0, append(run, "other=1")...).stderr, "d/earlier-1")
	expectUnchanged(t, "d/earlier-1", first)
}

func TestAScriptThatIsAlsoAnOutputIsSpared(t *testing.T) {
	inCommandScratch(t)
	put(t, "d/summary.csv", seededScript)
	refusal := imputesim(t, statusBadInput, "run", "s.yaml", "--out", "d", "--", "awk", "-f", "d/summary.csv")
	testkit.Says(t, refusal.stderr, "would be overwritten")
}

// troubledScript is mine.awk until it reaches a batch that a file is named after. There it starts a helper, which holds
// the pipe named alive open, and does what the file says.
const troubledScript = `batch=$(cat)
trouble=trouble-$(echo "$batch" | sed -n 2p | cut -d , -f 1,2)
if [ -e "$trouble" ]; then
	echo waiting for a licence >&2
	exec 3> alive
	sleep 600 &
	. "./$trouble"
fi
echo "$batch" | awk -f mine.awk
`

func TestATroubledScriptIsExplainedAndLeavesNothingRunning(t *testing.T) {
	for _, c := range []struct{ trouble, status, said string }{
		{"exit 7", "exit status 2", "failed (exit status 7)"},
		{"echo Hello; exit", "exit status 2", "printed what can't be used"},
		{"trap '' INT TERM; touch stalled; wait", "signal: interrupt", "was stopped after running for"},
	} {
		for _, command := range []string{"run", "check"} {
			inCommandScratch(t)
			put(t, "mine.sh", troubledScript)
			put(t, "trouble-2,31", c.trouble)
			testkit.Must(t, syscall.Mkfifo("alive", 0o666))
			line := []string{
				command, "s.yaml", "--set", "expect=[{statistic: mine, undefined: [0, 0]}]",
				"--no-plots", "--out", "d", "--workers", "2", "--", "sh", "mine.sh",
			}
			cmd, printed := program(t, "", line...)
			testkit.Must(t, cmd.Start())
			alive, err := os.Open("alive")
			testkit.Must(t, err)
			if c.status == "signal: interrupt" {
				// Once the other worker is at the last batch, those before the stalled one are done.
				waitFor(t, "the stall", func() bool { return exists("stalled") && batchesBegun(t) == 11 })
				testkit.Must(t, cmd.Process.Signal(syscall.SIGINT))
			}
			testkit.Refused(t, ending(cmd), c.status)
			testkit.Says(t, printed.String(), "replicates 31 to 40", c.said, "waiting for a licence")
			// Where a pipe takes none, the test's own limit serves.
			_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
			_, err = io.ReadAll(alive) // It ends once no process holds the pipe.
			testkit.Must(t, errors.Join(err, alive.Close()))

			testkit.Must(t, os.Remove("trouble-2,31"))
			if again := imputesim(t, 0, line...); command == "run" {
				testkit.Says(t, again.stderr, "resuming")
			}
			expectSameAsOneRun(t, "d")
		}
	}
}

func batchesBegun(t *testing.T) int { return strings.Count(testkit.ReadFile(t, "batches.log"), "\n") }
