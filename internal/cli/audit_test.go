//go:build unix

package cli

import (
	"errors"
	"html"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

const gappyTable = "g,x\na,1\na,NA\na,3\nb,4\nb,NA\nb,7\n"

// auditLine audits an imputer that puts one value in every gap.
func auditLine(value string, flags ...string) []string {
	line := append([]string{"audit", "t.csv", "--target", "g", "--probes", "40"}, flags...)
	return append(line, "--", "sed", "s/NA/"+value+"/g")
}

func TestAuditReplacesOnlyItsOwnResults(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "t.csv", gappyTable)
	testkit.Says(t, imputesim(t, 0, auditLine("3")...).all(), "Each of 8 rounds added 5 probes")
	expectFiles(t, ".", "t.csv")

	imputesim(t, 0, auditLine("3", "--out", "d", "--workers", "1")...)
	first := snapshot(t, "d")
	testkit.Says(t, first["audit.csv"],
		"missing,probes,undefined,level,"+
			"rejection_rate,rejection_mcse,rejection_low,rejection_high,verdict\nall,40,0,0.05,")
	imputesim(t, 0, auditLine("3", "--out", "d", "--workers", "4")...)
	if testkit.ReadFile(t, "d/audit.html") != first["audit.html"] {
		t.Error("the workers changed the result")
	}
	imputesim(t, 0, auditLine("3", "--out", "d", "--seed", "2")...)
	expectFiles(t, "d", "audit.csv audit.html audit.json")

	put(t, "d/audit.csv", "mine")
	testkit.Says(t, imputesim(t, 0, auditLine("3", "--out", "d")...).stderr, "d/earlier-1: audit.csv")
	testkit.Says(t, imputesim(t, 0, auditLine("4", "--out", "d")...).stderr, "other work", "d/earlier-2")
	last := snapshot(t, "d")
	if last["earlier-1/audit.csv"] != "mine" || last["earlier-2/audit.html"] != first["audit.html"] {
		t.Error("an earlier file was lost")
	}
}

func TestAuditPrintsTheCompareCommandForItsTableAndImputer(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "my table.csv", gappyTable)
	out := imputesim(t, 0, "audit", "my table.csv", "--target", "g", "--na", "<1", "--probes", "40", "--out", "d",
		"--workers", "1", "--", "sed", "s/NA/3/g; s/$x//")
	const want = "imputesim compare 'my table.csv' --na '<1' --target g -- sed 's/NA/3/g; s/$x//'"
	testkit.Says(t, out.stdout, "\n  "+want+"\n")
	testkit.Says(t, html.UnescapeString(testkit.ReadFile(t, "d/audit.html")), want)
}

func TestAnAuditIsKnownByWhatItRead(t *testing.T) {
	t.Chdir(t.TempDir())
	line := []string{"audit", "-", "--target", "g", "--probes", "40", "--out", "d", "--", "sed", "s/NA/3/g"}
	withInput(t, gappyTable, 0, line...)
	withInput(t, gappyTable, 0, line...)
	expectFiles(t, "d", "audit.csv audit.html audit.json")
	first := snapshot(t, "d")
	testkit.Says(t, withInput(t, strings.Replace(gappyTable, "7", "8", 1), 0, line...).stderr, "d/earlier-1")
	if testkit.ReadFile(t, "d/earlier-1/audit.html") != first["audit.html"] {
		t.Error("the first table's audit was lost")
	}
}

func TestAuditRefusalsWriteNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "audit.csv", gappyTable)
	for line, want := range map[string]string{
		"--out . -- cat":            "would be overwritten",
		"--out d -- cat":            "gaps were left",
		"--out d -- false":          "exit status 1",
		"--out d -- no-such-tool":   "can't run",
		"--out d cat":               "after --",
		"--out d --probes 0 -- cat": `"--probes" flag: it must be a whole number from 1 to 1000000`,
	} {
		args := append([]string{"audit", "audit.csv", "--target", "g"}, strings.Fields(line)...)
		testkit.Says(t, imputesim(t, statusBadInput, args...).stderr, want)
		entries, err := os.ReadDir(".")
		if err != nil || len(entries) != 1 || testkit.ReadFile(t, "audit.csv") != gappyTable {
			t.Errorf("%s left %v, %v", line, entries, err)
		}
	}
}

func TestASignalEndsAnAuditAndItsImputer(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "t.csv", gappyTable)
	cmd, _ := program(t, "", "audit", "t.csv", "--target", "g", "--out", "d", "--workers", "1", "--",
		"sh", "-c", "echo $$ > new; mv new pid; exec sleep 600")
	testkit.Must(t, cmd.Start())
	waitFor(t, "the imputer", func() bool { return exists("pid") })
	testkit.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	testkit.Refused(t, ending(cmd), "exit status 130")
	pid, err := strconv.Atoi(strings.TrimSpace(testkit.ReadFile(t, "pid")))
	testkit.Must(t, err)
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) || exists("d") {
		t.Errorf("the imputer or the folder is still there: %v", err)
	}
}
