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

// laws times what only the rows sampler can draw, against normal MCAR rows and against the release.
func (b *bench) laws() {
	const replicates = 4e5
	released := []string{"errors=t5", "errors=exponential", "errors=uniform", "mechanism=mar", "mechanism=mnar"}
	normal := b.command("run", replicates, "sampler=rows")
	for _, key := range append(released, "errors=lognormal") {
		commands := [][]string{b.command("run", replicates, key), normal}
		if slices.Contains(released, key) {
			commands = append(commands, b.byRelease(commands[0]))
		}
		cpu, _ := b.inTurns(commands...)
		b.atMost(key+" ÷ normal MCAR rows", cpu[0].over(cpu[1]), 3)
		if len(cpu) > 2 {
			b.atMost(key+" ÷ the release's", cpu[0].over(cpu[2]), 1)
		}
	}
}

// sweep times the whole study, figures and pages included, on every core.
func (b *bench) sweep() {
	const sweepRounds = 3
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
		fmt.Printf("%s: %.1f s of CPU, %.1f s by the clock, %.0f MB\n", whose, cpu[i].median(), wall[i].median(), megabytes[i])
	}
	b.atMost("the sweep's CPU time ÷ the release's", cpu[0].over(cpu[1]), 1.5)
}
