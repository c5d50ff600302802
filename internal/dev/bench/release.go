//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// releaseCommit is the first release, which is built from the repository's history as a peer.
const releaseCommit = "1def233"

// byRelease is a command of the program, given to the release instead, with a folder of its own.
func (b *bench) byRelease(command []string) []string {
	if b.release == "" {
		source, archive := filepath.Join(b.scratch, "release"), filepath.Join(b.scratch, "release.tar")
		b.release = filepath.Join(source, "imputesim")
		b.must(os.Mkdir(source, 0o777))
		b.once([]string{"git", "archive", "--output", archive, releaseCommit})
		b.once([]string{"tar", "-xf", archive, "-C", source})
		b.once([]string{"go", "build", "-C", source, "-o", b.release, "./cmd/imputesim"})
	}
	return slices.Concat([]string{b.release}, command[1:], []string{"--out", filepath.Join(b.scratch, "release-out")})
}

// portably runs a command of the program on the kernel's portable path.
func portably(command []string) []string {
	return append([]string{"env", "GODEBUG=cpu.avx2=off"}, command...)
}

// noWorse sets a cost, or a ratio of costs, against the release's in the same rounds. It misses
// only if it is higher by more than the noise, which the spread of those rounds shows.
func (b *bench) noWorse(what string, ours, released samples) {
	change := ours.by(released)
	low, high := change.spread()
	fmt.Printf("%-52s %8.4g  (%.2f to %.2f) %s\n", "  "+what, change.median(), low, high, b.mark(low <= 1))
}

// feature is a command that costs more than a plain one.
type feature struct {
	what    string
	command []string
	target  float64 // For its cost over the plain command's.
	times   float64 // How many times fewer replicates it runs.
}

// features holds each one to its target, and to the release: in its own cost, and in its ratio to the plain command.
func (b *bench) features(plain []string, features ...feature) {
	for _, f := range features {
		cpu, _ := b.inTurns(f.command, plain, b.byRelease(plain), b.byRelease(f.command))
		b.atMost(f.what, f.times*cpu[0].over(cpu[1]), f.target)
		ours, released := cpu[0].by(cpu[1]), cpu[3].by(cpu[2])
		b.noWorse(fmt.Sprintf("÷ the release's ratio, %.3g", f.times*released.median()), ours, released)
		b.atMost("  its time ÷ the release's", cpu[0].over(cpu[3]), 1)
	}
}

// laws times what only the rows sampler can draw, against normal MCAR rows.
func (b *bench) laws() {
	const replicates, target = 4e5, 3
	normal := b.command("run", replicates, "sampler=rows")
	for _, key := range []string{"errors=t5", "errors=exponential", "errors=uniform", "mechanism=mar", "mechanism=mnar"} {
		b.features(normal, feature{key + " ÷ normal MCAR rows", b.command("run", replicates, key), target, 1})
	}
	for _, key := range []string{"errors=lognormal", "mechanism=detection-limit"} { // The release has neither.
		cpu, _ := b.inTurns(b.command("run", replicates, key), normal)
		b.atMost(key+" ÷ normal MCAR rows", cpu[0].over(cpu[1]), target)
	}
}

// sweepRounds is few, since a round takes a minute.
const sweepRounds = 3

// sweep times the whole study, figures and pages included, on every core.
func (b *bench) sweep() {
	command := []string{b.program, "sweep", "--quiet", "--out", filepath.Join(b.scratch, "sweep")}
	var cpu, wall [2]samples
	var megabytes [2]float64
	for range sweepRounds {
		for i, command := range [][]string{command, b.byRelease(command)} {
			out := command[len(command)-1]
			b.must(os.RemoveAll(out))
			u := b.once(command)
			cpu[i], wall[i], megabytes[i] = append(cpu[i], u.cpu), append(wall[i], u.wall), max(megabytes[i], u.megabytes)
		}
	}
	for i, whose := range []string{"this program", "the release"} {
		fmt.Printf("%s: %.1f s of CPU, %.1f s by the clock, %.0f MB\n",
			whose, cpu[i].median(), wall[i].median(), megabytes[i])
	}
	b.atMost("the sweep's CPU time ÷ the release's", cpu[0].over(cpu[1]), 1.5)
	b.sameScenarios()
}

// sameScenarios sets like against like, since the sweep has grown: both programs run the release's scenario files.
func (b *bench) sameScenarios() {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(b.release), "scenarios", "*.yaml"))
	b.must(err)
	ours, released := make(samples, sweepRounds), make(samples, sweepRounds)
	for round := range sweepRounds {
		for _, file := range files {
			command := []string{b.program, "run", file, "--quiet", "--out", filepath.Join(b.scratch, "same")}
			ours[round] += b.once(command).cpu
			released[round] += b.once(b.byRelease(command)).cpu
		}
	}
	b.atMost(fmt.Sprintf("the release's %d scenarios ÷ its time for them", len(files)), ours.over(released), 1)
}
