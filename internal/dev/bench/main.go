//go:build unix

// Command bench times imputesim beside its peers, in one run, and prints each ratio with its target, in Markdown.
//
//	go run ./internal/dev/bench [-page FILE] PROGRAM [all | SECTION...]
//
// It exits with 1 if a target is missed by more than the noise. With -page, each section's table also replaces the one
// of the same heading in that file. It needs gcc. RSCRIPT names an R with mice and limma, and PYTHON a Python with
// numpy, scipy and scikit-learn.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
)

const baselines = "internal/dev/bench/baselines"

// rounds is how often each command runs. Commands take turns, and a ratio is the median over the
// rounds, since a shared machine's speed drifts more than two neighbouring runs differ.
const rounds = 5

type bench struct {
	program, scratch string
	slow             map[string]usage // Of the slow commands that have run.
	table            string           // The section's, so far.
	missed           int
}

var sections = []struct {
	name, heading string
	run           func(*bench)
	usual         bool // It runs when none is named.
}{
	// Linux counts in a child's peak memory what its parent held when it started it. So these two come first,
	// before this program has held a large table.
	{"memory", "Memory", (*bench).memory, true},
	{"long", "Long runs", (*bench).long, false},
	{"tables", "Tables", (*bench).tables, true},
	{"scaling", "More features", (*bench).scaling, true},
	{"speed", "Samplers", (*bench).speed, true},
	{"imputers", "Imputers", (*bench).imputers, true},
	{"workers", "Workers", (*bench).workers, true},
	{"shuffles", "Shuffles", (*bench).shuffles, true},
	{"growth", "More rows", (*bench).growth, false},
	{"costs", "Costs", (*bench).costs, false},
	{"screen", "Reading", (*bench).screen, false},
	{"sweep", "The study", (*bench).sweep, false},
}

func main() {
	log.SetFlags(0)
	page := flag.String("page", "", "a Markdown file whose tables to replace")
	flag.Parse()
	names := []string{"all"}
	for _, section := range sections {
		names = append(names, section.name)
	}
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args()[1:], unknown) {
		log.Fatalf("usage: bench [-page FILE] PROGRAM [%s]...", strings.Join(names, "|"))
	}
	scratch, err := os.MkdirTemp("", "imputesim-bench")
	if err != nil {
		log.Fatal(err)
	}
	b, asked := &bench{program: flag.Arg(0), scratch: scratch, slow: map[string]usage{}}, flag.Args()[1:]
	for _, section := range sections {
		if len(asked) == 0 && section.usual || slices.Contains(asked, section.name) || slices.Contains(asked, "all") {
			b.table = ""
			fmt.Println()
			b.printRow(section.heading, "Times", "Measured", "Target")
			b.printRow("---", "---", "---", "---")
			section.run(b)
			if *page != "" {
				b.must(replaceTable(*page, b.table))
			}
		}
	}
	b.must(os.RemoveAll(scratch))
	if b.missed > 0 {
		log.Fatal("\nTargets missed: ", b.missed)
	}
}

func (b *bench) printRow(cells ...string) {
	row := "| " + strings.Join(cells, " | ") + " |\n"
	b.table += row
	fmt.Print(row)
}

// replaceTable puts a table in place of the one in a file that has the same first line.
func replaceTable(path, table string) error {
	page, err := os.ReadFile(path)
	heading, _, _ := strings.Cut(table, "\n")
	old := regexp.MustCompile(regexp.QuoteMeta(heading) + `\n(\|.*\n)*`)
	if err != nil || !old.Match(page) {
		return errors.Join(err, fmt.Errorf("%s has no table headed %s", path, heading))
	}
	return os.WriteFile(path, old.ReplaceAllLiteral(page, []byte(table)), 0o666)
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
	b.report(what, duration(tops.median())+" ÷ "+duration(bottoms.median()), tops.by(bottoms), want)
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
	b.printRow(what, times, rounded(figure.median()), want.text)
}

// rounded keeps three digits, with no exponent.
func rounded(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return rounded(1e6*seconds) + " µs"
	case seconds < 1:
		return rounded(1e3*seconds) + " ms"
	}
	return rounded(seconds) + " s"
}
