//go:build unix

package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
)

// ending waits for a started program, and kills one that hangs.
func ending(cmd *exec.Cmd) error {
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	return cmd.Wait()
}

func pipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	testkit.Must(t, err)
	t.Cleanup(func() {
		r.Close()
		w.Close()
	})
	return r, w
}

func TestASignalEndsAWaitForInput(t *testing.T) {
	inScratch(t, "replicates: 100\nexpect: [{statistic: naive, bias: [-9, 9]}]")
	fifo := filepath.Join(filepath.Dir(testkit.TempFile(t, "summary.csv", "")), "run.json")
	places := strings.NewReplacer("FIFO", fifo, "FOLDER", filepath.Dir(fifo))
	testkit.Must(t, syscall.Mkfifo(fifo, 0o666))
	for _, line := range []string{
		"run FIFO", "run s.yaml --estimates FIFO", "check s.yaml --baseline FIFO --out d",
		"screen FIFO --target g --out d/r.csv",
		"table FOLDER", "plot FOLDER --out d",
	} {
		cmd, printed := program(t, "", strings.Fields(places.Replace(line))...)
		testkit.Must(t, cmd.Start())
		idle, err := os.OpenFile(fifo, os.O_WRONLY, 0) // This waits until the program opens its end.
		testkit.Must(t, err)
		testkit.Must(t, cmd.Process.Signal(syscall.SIGTERM))
		testkit.Refused(t, ending(cmd), "exit status 130")
		testkit.Says(t, line+": "+printed.String(), "interrupted")
		testkit.Must(t, idle.Close())
		expectFiles(t, ".", "s.yaml")
	}
}

func TestAClockShowsWhileEstimatesAreAwaited(t *testing.T) {
	r, w := pipe(t)
	screen := make(lines, 1000)
	c := newConsole(t.Context(), io.Discard, screen)
	c.onTerminal = true
	go func() {
		defer w.Close()
		select {
		case status := <-screen:
			testkit.Says(t, status, "scoring")
			_, _ = io.WriteString(w, "cell,replicate,statistic,own_p\n1,1,mine,0.5\n")
		case <-time.After(time.Minute):
		}
	}()
	a := &app{console: c, estimates: []string{fmt.Sprint("/dev/fd/", r.Fd())}}
	defer a.close()
	_, err := a.scoreFiles(testkit.Scenario(t, "replicates: 1"))
	testkit.Must(t, err)
}

func TestASignalEndsAWaitForAReader(t *testing.T) {
	inScratch(t, "n: {from: 10, to: 5000, step: 1}\nsampler: rows")
	for _, line := range []string{"dataset s.yaml", "run s.yaml --dry-run"} {
		r, w := pipe(t)
		// Filled beforehand, the pipe takes nothing more than is read from it.
		testkit.Must(t, w.SetWriteDeadline(time.Now().Add(50*time.Millisecond)))
		_, _ = w.Write(make([]byte, 1<<24))
		cmd, printed := program(t, "", strings.Fields(line+" --seed 1 --seed 2")...)
		warnings, stderr := pipe(t)
		cmd.Stdout, cmd.Stderr = w, io.MultiWriter(printed, stderr)
		testkit.Must(t, cmd.Start())
		_, err := warnings.Read(make([]byte, 1)) // The warning about --seed shows that the program has started.
		testkit.Must(t, err)
		time.Sleep(300 * time.Millisecond)
		testkit.Must(t, cmd.Process.Signal(syscall.SIGINT))
		testkit.Refused(t, ending(cmd), "signal: interrupt")
		testkit.Must(t, r.Close())
	}
}

func TestAClosedPipeLeavesOnlyTheResults(t *testing.T) {
	inScratch(t, "replicates: 1e6") // Long enough for a checkpoint.
	put(t, "t.csv", tinyTable)
	for line, want := range map[string]string{
		"run s.yaml --no-plots --out d":                   "run.json summary.csv tallies.bin",
		"tune s.yaml --no-plots --replicates 1e4 --out d": "tune.csv tune.json",
		"screen t.csv --target g --out d/r.csv":           "r.csv",
	} {
		r, w := pipe(t)
		testkit.Must(t, r.Close())
		cmd, _ := program(t, "", strings.Fields(line)...)
		cmd.Stdout, cmd.Stderr = w, w
		testkit.Refused(t, cmd.Run(), "exit status 141")
		if entries, err := os.ReadDir("d"); err != nil || len(entries) != len(strings.Fields(want)) {
			t.Errorf("%s left %v, %v", line, entries, err)
		}
		expectFiles(t, "d", want)
		testkit.Must(t, os.RemoveAll("d"))
	}
}

func TestCtrlCStopsAShellLoop(t *testing.T) {
	inScratch(t, "replicates: 1e11")
	self, err := os.Executable()
	testkit.Must(t, err)
	const loop = `for i in 1 2; do "$0" run s.yaml --shard $i/2 --out d; echo > went-on; exit; done`
	cmd := exec.Command("bash", "-c", loop, self)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), asProgram+"=1"), &syscall.SysProcAttr{Setpgid: true}
	testkit.Must(t, cmd.Start())
	waitFor(t, "a saved shard", func() bool { return exists("d/shard-1-of-2.part") })
	testkit.Must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)) // As a terminal does, to the whole group.
	testkit.Refused(t, ending(cmd), "signal: interrupt")
	expectFiles(t, ".", "d/shard-1-of-2.part s.yaml")
}
