//go:build unix

// Command bench times imputesim beside its peers, in one run, and prints each ratio with its target, in Markdown.
//
//	go run ./internal/dev/bench PROGRAM [SECTION...]
//
// It needs gcc. RSCRIPT names an R with mice, and PYTHON a Python with numpy, scipy and scikit-learn.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

const baselines = "internal/dev/bench/baselines"

// rounds is how often each command runs. Commands take turns, and a ratio is the median over the
// rounds, since a shared machine's speed drifts more than two neighbouring runs differ.
const rounds = 5

type bench struct {
	program, scratch string
	missed           int
}

var sections = []struct {
	name string
	run  func(*bench)
}{
	{"speed", (*bench).speed}, {"imputers", (*bench).imputers}, {"growth", (*bench).growth}, {"costs", (*bench).costs},
	{"workers", (*bench).workers}, {"memory", (*bench).memory}, {"screen", (*bench).screen},
	{"saving", (*bench).saving}, {"sweep", (*bench).sweep},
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
	b := &bench{program: os.Args[1], scratch: scratch}
	for _, section := range sections {
		if len(os.Args) == 2 || slices.Contains(os.Args[2:], section.name) {
			fmt.Printf("\n| %s | Times | Measured | Target |\n| --- | --- | --- | --- |\n", section.name)
			section.run(b)
		}
	}
	b.must(os.RemoveAll(scratch))
	fmt.Println("\nTargets missed:", b.missed)
}

func (b *bench) must(err error) {
	if err != nil {
		_ = os.RemoveAll(b.scratch) // The first error is the one to report.
		log.Fatal(err)
	}
}

// samples are one measurement's value in each round.
type samples []float64

func (s samples) median() float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// by divides each round's value by the other's.
func (s samples) by(other samples) samples { return floats.DivTo(make(samples, len(s)), s, other) }

// target is the range in which a figure must lie.
type target struct {
	text      string
	low, high float64
}

var none = target{high: math.Inf(1)}

func atMost(x float64) target  { return target{fmt.Sprintf("≤ %.3g", x), 0, x} }
func atLeast(x float64) target { return target{fmt.Sprintf("≥ %.3g", x), x, math.Inf(1)} }

// ratio reports the time of one job over that of another.
func (b *bench) ratio(what string, top, bottom job, want target) {
	var tops, bottoms samples
	for range rounds {
		tops, bottoms = append(tops, b.seconds(top)), append(bottoms, b.seconds(bottom))
	}
	b.report(what, fmt.Sprintf("%.3g ÷ %.3g µs", 1e6*tops.median(), 1e6*bottoms.median()), tops.by(bottoms), want)
}

// peak reports the most memory that a job holds on two workers.
func (b *bench) peak(what string, j job, megabytes float64) {
	b.report(what+", peak MB", "", samples{b.once(j.with("--workers", "2")).megabytes}, atMost(megabytes))
}

// report prints a row. Its target is missed by more than the noise when every round misses it:
// the range of five rounds holds their true median 94% of the time.
func (b *bench) report(what, times string, figure samples, want target) {
	if slices.Min(figure) > want.high || slices.Max(figure) < want.low {
		b.missed++
		want.text += ", **missed**"
	}
	fmt.Printf("| %s | %s | %.3g | %s |\n", what, times, figure.median(), want.text)
}
