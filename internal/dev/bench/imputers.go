//go:build unix

package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
)

// contest sets one of the program's imputers against the library that people use for it.
type contest struct {
	imputation, peer     string
	n                    int
	replicates, peerRuns int     // Each is about half a second's work.
	lead                 float64 // How many times quicker the program must be.
}

var contests = []contest{
	{"pmm", "mice.impute.pmm", 100, 40_000, 2000, 10},
	{"pmm", "mice.impute.pmm", 1000, 4000, 500, 3},
	{"knn", "KNNImputer", 100, 40_000, 300, 50},
	{"knn", "KNNImputer", 1000, 4000, 15, 50},
	{"forest", "RandomForestRegressor", 100, 2000, 6, 25},
	{"forest", "RandomForestRegressor", 1000, 200, 3, 4},
}

// imputers compares a whole replicate of the program with the peer's imputation alone, which the peer times itself.
func (b *bench) imputers() {
	for _, c := range contests {
		peer := []string{python, filepath.Join(baselines, "imputers.py"), c.imputation}
		available := b.has("scikit-learn", python, "-c", "import sklearn")
		if c.imputation == "pmm" {
			peer = []string{rscript, filepath.Join(baselines, "pmm.R")}
			available = b.has("mice", rscript, "-e", "library(mice)")
		}
		if available {
			b.hold(c, append(peer, strconv.Itoa(c.n), strconv.Itoa(c.peerRuns)))
		}
	}
}

func (b *bench) hold(c contest, peer []string) {
	run := b.command("run", float64(c.replicates), fmt.Sprint("n=", c.n), "imputation="+c.imputation)
	var ours, theirs samples
	for range rounds {
		ours = append(ours, b.once(run).cpu/float64(c.replicates))
		seconds, err := strconv.ParseFloat(strings.TrimSpace(b.once(peer).output), 64)
		b.must(err)
		theirs = append(theirs, seconds)
	}
	fmt.Printf("n = %d, µs a replicate: %s %.1f, %s %.0f\n",
		c.n, c.imputation, 1e6*ours.median(), c.peer, 1e6*theirs.median())
	b.atLeast(c.peer+" ÷ "+c.imputation, theirs.over(ours), c.lead)
}

// growth times a hundredfold n, on as many rows in all. Growth as n·log n gives 1, and as n² over 60.
func (b *bench) growth() {
	const small, large, rows = 1000, 100_000, 4e6
	const cacheAllowance = 1.5 // The larger dataset doesn't fit in the nearer caches.
	for _, imputation := range []string{"imputation=pmm", "imputation=knn"} {
		cpu, _ := b.inTurns(
			b.command("run", rows/small, imputation, fmt.Sprint("n=", small)),
			b.command("run", rows/large, imputation, fmt.Sprint("n=", large)))
		growth := cpu[1].over(cpu[0]) * math.Log(2*small) / math.Log(2*large)
		b.atMost(imputation+": growth to n = 10⁵ ÷ n·log n's", growth, cacheAllowance)
	}
}

// sharing shows that cells which differ only in the imputer draw their datasets once.
func (b *bench) sharing() {
	run := func(keys ...string) []string { return b.command("run", 1e5, append(keys, "n=1000", "sampler=rows")...) }
	twelve := run("imputation=[known, pooled, mean, class-term, by-class, class-mean]", "noise=[false, true]")
	cpu, _ := b.inTurns(run(), twelve)
	b.atMost("twelve imputer settings ÷ one, by rows at n = 1000", cpu[1].over(cpu[0]), 1.5)
}
