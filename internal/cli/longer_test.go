//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
)

func expectSameTable(t *testing.T, folder, other string) {
	t.Helper()
	if got, want := testkit.ReadFile(t, folder, "summary.csv"), testkit.ReadFile(t, other, "summary.csv"); got != want {
		t.Errorf("%s holds\n%s\nbut %s holds\n%s", folder, got, other, want)
	}
}

// into runs s.yaml into a folder, with no figures, and returns its standard error.
func into(t *testing.T, folder, flags string) string {
	t.Helper()
	return imputesim(t, 0, strings.Fields("run s.yaml --no-plots --out "+folder+" "+flags)...).stderr
}

func TestAFinishedRunGoesOnToTheBytesOfALongerOne(t *testing.T) {
	inScratch(t, "n: [10, 200]\nmu_2: [0, 0.5]\nsampler: rows\nimputation: [pooled, pmm]\nstatistics: [naive, welch]\n"+
		"versus: welch\nadjust_power: true")
	into(t, "d", "--replicates 1100")
	testkit.Says(t, into(t, "d", "--replicates 2048"), "going on from the 1,100 replicates")
	for _, shard := range []string{"1/3", "2/3", "3/3"} {
		testkit.Says(t, into(t, "d", "--replicates 3500 --shard "+shard), "going on from the 2,048 replicates")
	}
	imputesim(t, 0, "merge", "d", "--no-plots")
	testkit.Says(t, into(t, "d", "--replicates 4000"), "going on from the 3,500 replicates")
	into(t, "whole", "--replicates 4000")
	expectSameTable(t, "d", "whole")
}

func TestALongerRunStartsTheCommandOnlyForWhatIsNew(t *testing.T) {
	inCommandScratch(t)
	const command = " -- awk -f mine.awk"
	into(t, "d", "--replicates 25"+command)
	put(t, "batches.log", "")
	into(t, "d", "--replicates 40 --workers 1"+command)
	if again := testkit.ReadFile(t, "batches.log"); again != "1,21\n1,31\n2,21\n2,31\n" {
		t.Errorf("the second run did these batches:\n%s", again)
	}
	into(t, "d", "--replicates 120"+command) // Alone, it would have batches of 15.
	testkit.Says(t, testkit.ReadFile(t, "d/run.json"), "--replicates 120 --batch 10 -- awk", `"batch": 10`)
	into(t, "whole", "--replicates 120 --batch 10"+command)
	expectSameTable(t, "d", "whole")
	imputesim(t, 0, withCommand("run", "d/run.json", "--no-plots", "--out", "repeat")...)
	expectSameTable(t, "d", "repeat")
}

func TestALongerRunSaysWhyItStartsAfresh(t *testing.T) {
	for why, change := range map[string]struct{ flags, file, text string }{
		"has seed 1, not 2":         {flags: "--seed 2"},
		"is of another scenario":    {flags: "--set versus=naive"},
		"has batches of 10, not 20": {flags: "--batch 20"},
		"before mine.awk changed":   {file: "mine.awk", text: seededScript + "# Edited.\n"},
		"before mine changed":       {file: "bin/mine", text: "#!/bin/sh\nawk -f $1\n"},
		"cut short or corrupt":      {file: "d/tallies.bin", text: "imputesim part 3\n"},
	} {
		inCommandScratch(t)
		put(t, "bin/mine", "#!/bin/sh\nexec awk -f $1\n")
		testkit.Must(t, os.Chmod("bin/mine", 0o777))
		folder, err := os.Getwd()
		testkit.Must(t, err)
		t.Setenv("PATH", folder+"/bin:"+os.Getenv("PATH"))
		into(t, "d", "--replicates 10 -- mine mine.awk")
		if change.file != "" {
			put(t, change.file, change.text)
		}
		longer := "--replicates 20 " + change.flags + " -- mine mine.awk"
		testkit.Says(t, into(t, "d", longer), "starting afresh", why)
		into(t, "whole", longer)
		expectSameTable(t, "d", "whole")
	}
}

func TestOnlyARepeatReplacesAFinishedRunInSilence(t *testing.T) {
	inScratch(t, "n: 10")
	into(t, "d", "--replicates 300")
	if said := into(t, "d", "--replicates 300"); strings.Contains(said, "tallies") {
		t.Errorf("a repeat said: %s", said)
	}
	testkit.Says(t, into(t, "d", "--replicates 300 --seed 2"), "starting afresh", "has seed 1, not 2")
	testkit.Says(t, into(t, "d", "--replicates 200 --seed 2"), "starting afresh", "has 300 replicates, not 200")
	testkit.Says(t, into(t, "d", "--replicates 400 --seed 2 --save-estimates"), "starting afresh")
}

func TestABatchSizeIsUsedAndSuggested(t *testing.T) {
	inCommandScratch(t)
	dryRun := imputesim(t, 0, withCommand("run", "s.yaml", "--batch", "30", "--shard", "1/2", "--dry-run")...)
	testkit.Says(t, dryRun.all(), "shard 1/2: 60 datasets", "start 2 times")
	said := into(t, "d", "--batch 30 -- awk -f mine.awk")
	if batchesBegun(t) != 4 || strings.Contains(said, "--batch") {
		t.Errorf("%d batches, and: %s", batchesBegun(t), said)
	}
	testkit.Says(t, imputesim(t, statusBadInput, "run", "s.yaml", "--batch", "30").stderr, "for a command")
	if runtime.GOOS == "linux" {
		put(t, "slow.sh", "sleep 0.6; exec awk -f mine.awk")
		testkit.Says(t, into(t, "slow", "--replicates 20 --set n=8 -- sh slow.sh"), "in starting; --batch 20")
	}
}

func TestAScriptThatIsSavedDuringARunIsNoted(t *testing.T) {
	inCommandScratch(t)
	put(t, "mine.sh", `awk -f mine.awk; if [ "$(tail -n 1 batches.log)" = 2,21 ]; then echo >> mine.sh; fi`)
	const warning = "mine.sh changed during the run, by the end of cell 2 (n=12), replicates 21 to 30"
	testkit.Says(t, into(t, "d", "--workers 1 --shard 1/1 -- sh mine.sh"), warning)
	testkit.Says(t, imputesim(t, 0, "merge", "d", "--no-plots").stderr, warning)
	testkit.Says(t, testkit.ReadFile(t, "d/run.json"), warning)
	for _, row := range testkit.Records(t, testkit.ReadFile(t, "d/summary.csv")) {
		if strings.Contains(row["note"], warning) != (row["statistic"] == "mine") {
			t.Errorf("the note of %s is %q", row["statistic"], row["note"])
		}
	}
}

func TestACommandsEstimatesAreSavedAndKnownByTheirContent(t *testing.T) {
	inCommandScratch(t)
	into(t, "d", "--save-estimates -- awk -f mine.awk")
	saved := testkit.ReadFile(t, "d/estimates.csv")
	put(t, "e.csv", saved)
	into(t, "scored", "--estimates e.csv")
	rescored := testkit.Records(t, testkit.ReadFile(t, "scored/summary.csv"))
	for i, row := range testkit.Records(t, testkit.ReadFile(t, "d/summary.csv")) {
		testkit.Close(t, row["statistic"], rescored[i].Number("bias"), row.Number("bias"), 1e-6)
	}

	put(t, "renamed.csv", saved)
	expectNothingSetAside(t, output{stderr: into(t, "scored", "--estimates renamed.csv")})
	first := snapshot(t, "scored")
	put(t, "renamed.csv", strings.ReplaceAll(saved, "mine", "other"))
	testkit.Says(t, into(t, "scored", "--estimates renamed.csv"), "set aside")
	expectUnchanged(t, "scored/earlier-1", first)
}

func TestACommandGetsItsParametersAndIsPaired(t *testing.T) {
	inScratch(t, "n: 8\nstatistics: naive\nreplicates: 40\nparameters: {p: [0, 1]}\nversus: naive")
	put(t, "p.awk", `BEGIN { FS = OFS = ","; print "cell,replicate,statistic,own_p" }
NR > 1 && $2 != last { last = $2; print $1, $2, "mine", ENVIRON["IMPUTESIM_P"] }`)
	into(t, "d", "-- awk -f p.awk")
	rows := testkit.Records(t, testkit.ReadFile(t, "d/summary.csv"))
	for cell, rate := range []float64{1, 0} {
		naive, mine := rows[2*cell], rows[2*cell+1]
		testkit.Close(t, "rate", mine.Number("rejection_rate"), rate, 0)
		testkit.Close(t, "difference", mine.Number("rejection_difference"), rate-naive.Number("rejection_rate"), 1e-6)
	}
}

func TestAKilledRunLeavesNothingRunning(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGQUIT} {
		inScratch(t, "replicates: 10")
		testkit.Must(t, syscall.Mkfifo("alive", 0o666))
		// It reads a line first, which the run writes only once the command is watched.
		cmd, _ := program(t, "", "run", "s.yaml", "--", "sh", "-c", "read -r _; exec 3> alive; sleep 100 & wait")
		testkit.Must(t, cmd.Start())
		alive, err := os.Open("alive")
		testkit.Must(t, err)
		testkit.Must(t, cmd.Process.Signal(signal))
		_ = cmd.Wait()
		_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
		_, err = io.ReadAll(alive) // It ends once no process holds the pipe.
		testkit.Must(t, errors.Join(err, alive.Close()))
	}
}

func TestARunDoesNotGoOnFromAnEditThatWasUndone(t *testing.T) {
	inCommandScratch(t)
	const script = `awk -f mine.awk; if [ -e edit ]; then rm edit; echo >> mine.sh; fi`
	put(t, "mine.sh", script)
	put(t, "edit", "")
	into(t, "d", "--replicates 20 --workers 1 -- sh mine.sh")
	put(t, "mine.sh", script)
	testkit.Says(t, into(t, "d", "--replicates 30 -- sh mine.sh"), "starting afresh", "before mine.sh changed")
}
