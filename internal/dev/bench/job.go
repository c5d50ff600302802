//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// job is a command to time.
type job struct {
	command []string
	units   float64 // Of work, such as replicates. Times are for one.
	timer   timer
	slow    bool // It is timed only once, whatever the rounds.
}

type timer int

const (
	byCPU timer = iota // The whole process's, start-up included.
	byClock
	byItself // The command prints the CPU seconds of its own step.
)

func program(words ...any) job {
	j := job{units: 1}
	for _, word := range words {
		j.command = append(j.command, fmt.Sprint(word))
	}
	return j
}

// peer is a script in R or Python, among the baselines.
func peer(script string, arguments ...any) job {
	interpreter := cmp.Or(os.Getenv("PYTHON"), "python3")
	if filepath.Ext(script) == ".R" {
		interpreter = cmp.Or(os.Getenv("RSCRIPT"), "Rscript")
	}
	j := program(append([]any{interpreter, filepath.Join(baselines, script)}, arguments...)...)
	j.timer = byItself
	return j
}

// command gives a scenario to one of the program's commands, on one worker, with some keys set.
func (b *bench) command(name, scenario string, replicates int, keys ...string) job {
	j := program(b.program, name, scenario, "--quiet", "--no-plots",
		"--workers", 1, "--out", filepath.Join(b.scratch, "out"), "--replicates", replicates)
	for _, key := range keys {
		j = j.with("--set", key)
	}
	return j.per(replicates)
}

var featureScenario = filepath.Join(baselines, "scenario.yaml")

func (b *bench) run(replicates int, keys ...string) job {
	return b.command("run", featureScenario, replicates, keys...)
}

func (j job) with(arguments ...string) job {
	j.command = slices.Concat(j.command, arguments)
	return j
}

func (j job) per(units int) job {
	j.units = float64(units)
	return j
}

// portably runs the job on the kernel's portable path.
func (j job) portably() job {
	j.command = slices.Concat([]string{"env", "GODEBUG=cpu.avx2=off"}, j.command)
	return j
}

// usage is what a command took, and what it printed on standard output.
type usage struct {
	cpu, wall, megabytes float64
	output               string
}

func (b *bench) once(j job) usage {
	b.must(os.RemoveAll(filepath.Join(b.scratch, "out"))) // A run would go on from the last one's results.
	var output, messages strings.Builder
	cmd := exec.Command(j.command[0], j.command[1:]...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stdout, cmd.Stderr = &output, &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.must(fmt.Errorf("%v: %w\n%s%s", j.command, err, &output, &messages))
	}
	state := cmd.ProcessState
	megabytes := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS != "darwin" { // Only macOS counts bytes.
		megabytes *= 1024
	}
	cpu := state.UserTime() + state.SystemTime()
	return usage{cpu.Seconds(), time.Since(start).Seconds(), megabytes, output.String()}
}

// seconds is the time of one unit of the job's work.
func (b *bench) seconds(j job) float64 {
	name := strings.Join(j.command, " ")
	u, known := b.slow[name]
	if !known {
		u = b.once(j)
	}
	if j.slow {
		b.slow[name] = u
	}
	switch j.timer {
	case byClock:
		return u.wall / j.units
	case byItself:
		seconds, err := strconv.ParseFloat(strings.TrimSpace(u.output), 64)
		b.must(err)
		return seconds
	default:
		return u.cpu / j.units
	}
}
