//go:build unix

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

// speed times both samplers against the same work in C, in numpy and in the release.
func (b *bench) speed() {
	c := filepath.Join(b.scratch, "baseline")
	b.once([]string{"gcc", "-O3", "-march=native", filepath.Join(baselines, "baseline.c"), "-o", c, "-lm"})
	b.speedAt(c, 100, 0.3, 1)
	b.speedAt(c, 1000, 0.03, 0.85)
}

func (b *bench) speedAt(c string, n int, momentsTarget, rowsTarget float64) {
	const byMoments = 4e6
	inC := 1e8 / n
	byRows, inNumpy, size := float64(inC/2), inC/5, fmt.Sprint("n=", n)
	plain, rows := b.command("run", byMoments, size), b.command("run", byRows, size, "sampler=rows")
	commands := [][]string{
		{c, strconv.Itoa(n), strconv.Itoa(inC)}, plain, rows, portably(rows), b.byRelease(rows), b.byRelease(plain),
	}
	hasNumpy := b.has("numpy", python, "-c", "import numpy, scipy")
	if hasNumpy { // The second run is only Python's start, which is taken off.
		for _, replicates := range []int{inNumpy, 1} {
			script := filepath.Join(baselines, "baseline.py")
			commands = append(commands, []string{python, script, strconv.Itoa(n), strconv.Itoa(replicates)})
		}
	}
	cpu, _ := b.inTurns(commands...)
	baseline, moments := cpu[0].each(float64(inC)), cpu[1].each(byMoments)
	vector, portable, release := cpu[2].each(byRows), cpu[3].each(byRows), cpu[4].each(byRows)
	fmt.Printf("n = %d, µs a replicate: C %.3g, moments %.3g, rows %.3g, portable %.3g, the release's rows %.3g\n", n,
		1e6*baseline.median(), 1e6*moments.median(), 1e6*vector.median(), 1e6*portable.median(), 1e6*release.median())
	b.atMost("default sampler ÷ C", moments.over(baseline), momentsTarget)
	b.noWorse("÷ the release's", cpu[1], cpu[5])
	b.atMost("rows sampler ÷ C", vector.over(baseline), rowsTarget)
	b.noWorse("÷ the release's", vector, release)
	b.atMost("rows on the portable path ÷ the release's", portable.over(release), 1)
	if hasNumpy {
		numpy := (cpu[6].median() - cpu[7].median()) / float64(inNumpy)
		b.atMost("rows sampler ÷ numpy", vector.median()/numpy, 1)
	}
}

func sizes(cells int) string { return fmt.Sprintf("n={from: 100, to: %d, step: 1}", 99+cells) }

// workers goes by the clock, so it needs two idle cores.
func (b *bench) workers() {
	// Runs of a few seconds, so that start-up, which no worker shares, doesn't count.
	b.speedUp("one cell", b.command("run", 1e7))
	b.speedUp("200 cells", b.command("run", 5e4, sizes(200)))
}

func (b *bench) speedUp(what string, one []string) {
	two := slices.Concat(one, []string{"--workers", "2"})
	_, wall := b.inTurns(one, two, b.byRelease(one), b.byRelease(two))
	b.atLeast("speed-up of two workers, "+what, wall[0].over(wall[1]), 1.8)
	b.noWorse(fmt.Sprintf("the release's, %.3g, ÷ it", wall[2].over(wall[3])), wall[1].by(wall[0]), wall[3].by(wall[2]))
}

func (b *bench) extras() {
	const size, statistics = 2e6, "statistics=[naive, eq16, eq27, %s]"
	b.features(b.command("run", size),
		feature{"with two_phase ÷ without", b.command("run", size, fmt.Sprintf(statistics, "two_phase")), 1.5, 1},
		feature{"with rubin (20 imputations) ÷ without", b.command("run", size/5, fmt.Sprintf(statistics, "rubin")), 16, 5},
		feature{"tune ÷ run", b.command("tune", size), 2.5, 1})
	b.features(b.command("run", 1000, sizes(500)),
		feature{"5,000 cells ÷ 500 cells", b.command("run", 1000, sizes(5000)), 10, 1})
}

func (b *bench) memory() {
	measure := func(what string, target float64, command []string) {
		b.atMost("MB: "+what, b.once(append(command, "--workers", "2")).megabytes, target)
	}
	measure("1,000 cells", 50, b.command("run", 1e4, sizes(1000)))
	measure("10⁸ replicates", 50, b.command("run", 1e8))
	measure("n = 10⁸ by rows, t5 and MNAR", 50, b.command("run", 2, "n=1e8", "errors=t5", "mechanism=mnar"))
	measure("tune at 10⁸ replicates", 200, b.command("tune", 1e8))
	const replicates = 3_333_334
	b.once(append(b.command("run", replicates), "--save-estimates"))
	estimates := filepath.Join(b.scratch, "out", "estimates.csv")
	measure("scoring 10⁷ lines of estimates", 200, append(b.command("run", replicates), "--estimates", estimates))
}

// saving times the saves themselves, since 2% is less than two runs differ by anyway.
func (b *bench) saving() {
	s, err := scenario.Parse("saving", []byte("{n: {from: 100, to: 1099, step: 1}, replicates: 100000}"))
	b.must(err)
	dir, err := outdir.Open(filepath.Join(b.scratch, "saving"), "run")
	b.must(err)
	defer dir.Close()
	var saving time.Duration
	saves, start := 0, time.Now()
	b.must(study.Resumable{
		Simulation: study.Simulation{Scenario: s}, Part: store.NewPart(s, store.Whole, nil, nil),
		Dir: dir, File: store.CheckpointFile, Interval: study.SaveInterval,
		Saved: func(took time.Duration) { saving, saves = saving+took, saves+1 },
	}.Finish(context.Background(), engine.Pool{Workers: 1}))
	percent := 100 * saving.Seconds() / time.Since(start).Seconds()
	b.atMost(fmt.Sprintf("%% of a 1,000-cell run spent in its %d saves", saves), percent, 2)
}
