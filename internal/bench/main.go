//go:build unix

// Command bench times imputesim beside its baselines, in one run, and prints each ratio with its target.
//
//	go run ./internal/bench PROGRAM [speed|workers|extras|memory|saving|screen]...
//
// It needs gcc, and for the numpy baseline a PYTHON with numpy and scipy.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const baselines = "internal/bench/baselines"

// rounds is how often each command runs. Commands take turns and the fastest run counts, since other load only adds time.
const rounds = 7

type bench struct {
	program, scratch string
	missed           int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: bench PROGRAM [SECTION...]")
	}
	scratch, err := os.MkdirTemp("", "imputesim-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{program: os.Args[1], scratch: scratch}
	for _, section := range []struct {
		name string
		run  func()
	}{{"speed", b.speed}, {"workers", b.workers}, {"extras", b.extras}, {"memory", b.memory}, {"screen", b.screen}, {"saving", b.saving}} {
		if len(os.Args) == 2 || slices.Contains(os.Args[2:], section.name) {
			fmt.Println("#", section.name)
			section.run()
		}
	}
	b.must(os.RemoveAll(scratch))
	fmt.Println("Targets missed:", b.missed)
}

func (b *bench) must(err error) {
	if err != nil {
		_ = os.RemoveAll(b.scratch) // The first error is the one to report.
		log.Fatal(err)
	}
}

// usage is what a command took.
type usage struct{ cpu, wall, megabytes float64 }

func (b *bench) once(command []string) usage {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	start := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		b.must(fmt.Errorf("%v: %w\n%s", command, err, output))
	}
	u := usage{cpu: (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), wall: time.Since(start).Seconds()}
	if rusage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		if u.megabytes = float64(rusage.Maxrss) * 1024 / 1e6; runtime.GOOS == "darwin" { // It counts bytes there.
			u.megabytes /= 1024
		}
	}
	return u
}

func (b *bench) best(commands ...[]string) []usage {
	best := slices.Repeat([]usage{{cpu: math.Inf(1), wall: math.Inf(1)}}, len(commands))
	for range rounds {
		for i, command := range commands {
			u := b.once(command)
			best[i] = usage{min(u.cpu, best[i].cpu), min(u.wall, best[i].wall), max(u.megabytes, best[i].megabytes)}
		}
	}
	return best
}

// command runs the benchmark scenario on one worker, with some keys set.
func (b *bench) command(name string, replicates float64, keys ...string) []string {
	command := []string{b.program, name, filepath.Join(baselines, "scenario.yaml"), "--quiet", "--no-plots", "--workers", "1",
		"--out", filepath.Join(b.scratch, "out"), "--replicates", fmt.Sprint(int64(replicates))}
	for _, key := range keys {
		command = append(command, "--set", key)
	}
	return command
}

func (b *bench) atMost(what string, value, target float64) {
	b.print(what, value, "≤", target, value <= target)
}

func (b *bench) print(what string, value float64, relation string, target float64, met bool) {
	mark := "ok"
	if !met {
		mark = "MISSED"
		b.missed++
	}
	fmt.Printf("%-52s %8.3g  (target %s %v) %s\n", what, value, relation, target, mark)
}
