//go:build unix

// Command bench times imputesim beside its baselines, in one run, and prints each ratio with its target.
//
//	go run ./internal/dev/bench PROGRAM [speed|workers|extras|memory|saving|screen]...
//
// It needs gcc, and for the numpy baseline a PYTHON with numpy and scipy.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const baselines = "internal/dev/bench/baselines"

// rounds is how often each command runs. Commands take turns, and a ratio is the median over the
// rounds, since a shared machine's speed drifts more than two neighbouring runs differ.
const rounds = 11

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

// samples are one measurement's value in each round.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// over is the median of the rounds' ratios.
func (s samples) over(other samples) float64 {
	ratios := make(samples, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios.median()
}

// inTurns times each command.
func (b *bench) inTurns(commands ...[]string) (cpu, wall []samples) {
	cpu, wall = make([]samples, len(commands)), make([]samples, len(commands))
	for range rounds {
		for i, command := range commands {
			u := b.once(command)
			cpu[i], wall[i] = append(cpu[i], u.cpu), append(wall[i], u.wall)
		}
	}
	return cpu, wall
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
