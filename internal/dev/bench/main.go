//go:build unix

// Command bench times imputesim beside its baselines, in one run, and prints each ratio with its target.
//
//	go run ./internal/dev/bench PROGRAM [SECTION...]
//
// It needs gcc and the repository's history. A peer in R or Python that isn't installed is left out, and named:
// RSCRIPT needs mice, and PYTHON needs numpy, scipy and scikit-learn.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const baselines = "internal/dev/bench/baselines"

// rounds is how often each command runs. Commands take turns, and a ratio is the median over the
// rounds, since a shared machine's speed drifts more than two neighbouring runs differ.
const rounds = 11

var python, rscript = cmp.Or(os.Getenv("PYTHON"), "python3"), cmp.Or(os.Getenv("RSCRIPT"), "Rscript")

type bench struct {
	program, scratch string
	release          string          // The first release's program, once it is built.
	installed        map[string]bool // The peers that were looked for.
	missed           int
}

var sections = []struct {
	name string
	run  func(*bench)
}{
	{"speed", (*bench).speed}, {"laws", (*bench).laws}, {"imputers", (*bench).imputers}, {"growth", (*bench).growth},
	{"sharing", (*bench).sharing}, {"workers", (*bench).workers}, {"extras", (*bench).extras},
	{"memory", (*bench).memory}, {"screen", (*bench).screen}, {"saving", (*bench).saving}, {"sweep", (*bench).sweep},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
	}
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if len(os.Args) < 2 || slices.ContainsFunc(os.Args[2:], unknown) {
		log.Fatalf("usage: bench PROGRAM [%s]...", strings.Join(names, "|"))
	}
	scratch, err := os.MkdirTemp("", "imputesim-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{program: os.Args[1], scratch: scratch, installed: map[string]bool{}}
	for _, section := range sections {
		if len(os.Args) == 2 || slices.Contains(os.Args[2:], section.name) {
			fmt.Println("#", section.name)
			section.run(b)
		}
	}
	b.must(os.RemoveAll(scratch))
	fmt.Println("Targets missed:", b.missed)
}

// has reports whether a peer is installed, by a command that loads it, and says so once if it isn't.
func (b *bench) has(peer string, probe ...string) bool {
	if _, known := b.installed[peer]; !known {
		b.installed[peer] = exec.Command(probe[0], probe[1:]...).Run() == nil
		if !b.installed[peer] {
			fmt.Printf("NOT MEASURED against %s, which %s can't load: set PYTHON or RSCRIPT\n", peer, probe[0])
		}
	}
	return b.installed[peer]
}

func (b *bench) must(err error) {
	if err != nil {
		_ = os.RemoveAll(b.scratch) // The first error is the one to report.
		log.Fatal(err)
	}
}

// usage is what a command took, and what it printed on standard output.
type usage struct {
	cpu, wall, megabytes float64
	output               string
}

func (b *bench) once(command []string) usage {
	var output, messages strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stdout, cmd.Stderr = &output, &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.must(fmt.Errorf("%v: %w\n%s%s", command, err, &output, &messages))
	}
	state := cmd.ProcessState
	u := usage{cpu: (state.UserTime() + state.SystemTime()).Seconds(), wall: time.Since(start).Seconds()}
	u.output = output.String()
	if rusage, ok := state.SysUsage().(*syscall.Rusage); ok {
		u.megabytes = float64(rusage.Maxrss) * 1024 / 1e6
		if runtime.GOOS == "darwin" { // It counts bytes there.
			u.megabytes /= 1024
		}
	}
	return u
}

// samples are one measurement's value in each round.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// each divides the values among so many replicates.
func (s samples) each(replicates float64) (shares samples) {
	for _, value := range s {
		shares = append(shares, value/replicates)
	}
	return shares
}

// by divides each round's value by the other's.
func (s samples) by(other samples) samples {
	ratios := make(samples, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

// over is the median of the rounds' ratios.
func (s samples) over(other samples) float64 { return s.by(other).median() }

// spread runs from the second least value to the second greatest.
// Of 11 rounds, it holds the true median 99% of the time.
func (s samples) spread() (low, high float64) {
	sorted := slices.Sorted(slices.Values(s))
	return sorted[1], sorted[len(s)-2]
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
	command := []string{b.program, name, filepath.Join(baselines, "scenario.yaml"), "--quiet", "--no-plots",
		"--workers", "1", "--out", filepath.Join(b.scratch, "out"), "--replicates", fmt.Sprint(int64(replicates))}
	for _, key := range keys {
		command = append(command, "--set", key)
	}
	return command
}

func (b *bench) atMost(what string, value, target float64) {
	b.print(what, value, "≤", target, value <= target)
}

func (b *bench) atLeast(what string, value, target float64) {
	b.print(what, value, "≥", target, value >= target)
}

func (b *bench) print(what string, value float64, relation string, target float64, met bool) {
	fmt.Printf("%-52s %8.4g  (target %s %v) %s\n", what, value, relation, target, b.mark(met))
}

func (b *bench) mark(met bool) string {
	if met {
		return "ok"
	}
	b.missed++
	return "MISSED"
}
