//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

// speed times both samplers against the same work in C.
func (b *bench) speed() {
	baseline := filepath.Join(b.scratch, "baseline")
	b.once(program("gcc", "-O3", "-march=native", filepath.Join(baselines, "baseline.c"), "-o", baseline, "-lm"))
	for _, c := range []struct {
		n             int
		moments, rows float64 // Targets.
	}{{100, 0.3, 0.8}, {1000, 0.03, 0.85}} {
		size, replicates := fmt.Sprint("n=", c.n), 1e8/c.n
		inC, rows := program(baseline, c.n, replicates).per(replicates), b.run(replicates/2, size, "sampler=rows")
		b.ratio("Default sampler ÷ C, "+size, b.run(4e6, size), inC, atMost(c.moments))
		b.ratio("`sampler: rows` ÷ C, "+size, rows, inC, atMost(c.rows))
	}
}

// contest sets a whole replicate of the program against a peer's imputation alone.
type contest struct {
	imputation           string
	n, spares            int
	replicates, peerRuns int // Each is under half a second's work.
	target               float64
}

var imputerPeers = map[string]struct{ name, script string }{
	"pmm":    {"mice.impute.pmm", "pmm.R"},
	"knn":    {"KNNImputer", "imputers.py"},
	"forest": {"RandomForestRegressor", "imputers.py"},
}

func (b *bench) hold(contests ...contest) {
	for _, c := range contests {
		ours := b.run(c.replicates,
			fmt.Sprint("n=", c.n), fmt.Sprint("spare_helpers=", c.spares), "imputation="+c.imputation)
		theirs := imputerPeers[c.imputation]
		what := fmt.Sprintf("`%s` ÷ `%s`, n=%d, %d spare helpers", theirs.name, c.imputation, c.n, c.spares)
		b.ratio(what, peer(theirs.script, c.n, c.peerRuns, c.imputation, c.spares), ours, atLeast(c.target))
	}
}

func (b *bench) imputers() {
	b.hold(
		contest{"pmm", 100, 0, 40_000, 1000, 10}, contest{"pmm", 100, 10, 20_000, 1000, 15},
		contest{"knn", 100, 0, 40_000, 200, 50}, contest{"knn", 100, 10, 15_000, 200, 80},
		contest{"forest", 100, 0, 4000, 3, 25}, contest{"forest", 100, 10, 150, 3, 30})
}

// growth times the imputers at a larger n. For a hundredfold n, growth as n·log n costs a row 1.6 times as much.
func (b *bench) growth() {
	b.hold(contest{"pmm", 1000, 0, 4000, 500, 3}, contest{"knn", 1000, 0, 4000, 15, 50},
		contest{"forest", 1000, 0, 200, 3, 4})
	const small, large, rows = 1000, 100_000, 4_000_000
	const cacheAllowance = 1.5 // The larger dataset doesn't fit in the nearer caches.
	target := atMost(cacheAllowance * math.Log(2*large) / math.Log(2*small))
	for _, name := range []string{"pmm", "knn"} {
		at := func(n int) job { return b.run(rows/n, "imputation="+name, fmt.Sprint("n=", n)).per(rows) }
		b.ratio("`"+name+"`, a row at n=10⁵ ÷ one at n=1000", at(large), at(small), target)
	}
}

// costs sets each feature against a run without it.
func (b *bench) costs() {
	const statistics = "statistics=[naive, eq16, eq27, %s]"
	plain, rows := b.run(2e6), b.run(4e5, "sampler=rows")
	b.ratio("With `two_phase` ÷ without", b.run(2e6, fmt.Sprintf(statistics, "two_phase")), plain, atMost(1.5))
	b.ratio("With `rubin` ÷ without", b.run(4e5, fmt.Sprintf(statistics, "rubin")), plain, atMost(16))
	b.ratio("`tune` ÷ `run`", b.command("tune", featureScenario, 2e6), plain, atMost(2.5))
	b.ratio("5,000 cells ÷ 500", b.run(1000, cells(5000)), b.run(1000, cells(500)), atMost(10))
	b.ratio("`sampler: rows` with AVX2 off ÷ on", rows.portably(), rows, none)
	b.ratio("`sampler: rows` ÷ numpy", rows, peer("baseline.py", 100, 100_000), atMost(1))
	one := b.run(1e5, "n=1000", "sampler=rows")
	twelve := one.with("--set", "imputation=[known, pooled, mean, class-term, by-class, class-mean]",
		"--set", "noise=[false, true]")
	b.ratio("Twelve imputer settings ÷ one, by rows at n=1000", twelve, one, atMost(1.5))
	for _, key := range []string{
		"errors=t5", "errors=exponential", "errors=uniform", "errors=lognormal",
		"mechanism=mar", "mechanism=mnar", "mechanism=detection-limit",
	} {
		b.ratio("`"+key+"` ÷ normal MCAR rows", b.run(4e5, key), rows, atMost(3))
	}
	b.saving()
}

func cells(count int) string { return fmt.Sprintf("n={from: 100, to: %d, step: 1}", 99+count) }

// workers needs two idle cores. Its runs take a few seconds, so that start-up, which no worker shares, doesn't count.
func (b *bench) workers() {
	b.speedUp("One cell", b.run(1e7))
	b.speedUp("200 cells", b.run(5e4, cells(200)))
	b.speedUp("Tables", b.command("run", tableScenario, 2000, sampleKNN.key))
}

func (b *bench) speedUp(what string, one job) {
	one.timer = byClock
	b.ratio(what+", one worker ÷ two", one, one.with("--workers", "2"), atLeast(1.8))
}

func (b *bench) memory() {
	all := []string{"imputation=[none, pooled, sample-knn, low-rank]", "statistics=[moderated, learned]"}
	large := shape{100, 20_000}
	b.peak(fmt.Sprint("Tables of ", large, ", five pipelines"),
		b.command("run", tableScenario, 4, all...).with(large.keys()...), 300)
	b.peak("1,000 cells", b.run(1e4, cells(1000)), 50)
}

// long shows that memory doesn't grow with the length of a run.
func (b *bench) long() {
	b.peak("10⁸ replicates", b.run(1e8), 50)
	b.peak("n=10⁸ by rows, with `t5` and `mnar`", b.run(2, "n=1e8", "errors=t5", "mechanism=mnar"), 50)
	b.peak("`tune` at 10⁸ replicates", b.command("tune", featureScenario, 1e8), 200)
	run, estimates := b.run(3_333_334), filepath.Join(b.scratch, "estimates.csv")
	b.once(run.with("--save-estimates"))
	b.must(os.Rename(filepath.Join(b.scratch, "out", "estimates.csv"), estimates))
	b.peak("Scoring 10⁷ lines of estimates", run.with("--estimates", estimates), 200)
}

// sweep times the whole study, figures and pages included, on every core.
func (b *bench) sweep() {
	u := b.once(program(b.program, "sweep", "--quiet", "--out", filepath.Join(b.scratch, "sweep")))
	b.report("`sweep`, seconds of CPU", "", samples{u.cpu}, none)
	b.report("`sweep`, seconds by the clock", "", samples{u.wall}, none)
	b.report("`sweep`, peak MB", "", samples{u.megabytes}, none)
}

// saving times the saves themselves, since 2% is less than two runs differ by anyway.
func (b *bench) saving() {
	s, err := scenario.Parse("saving", []byte("{n: {from: 100, to: 1099, step: 1}, replicates: 100000}"))
	b.must(err)
	dir, err := outdir.Guard{}.Open(filepath.Join(b.scratch, "saving"), "run")
	b.must(err)
	defer dir.Close()
	var saving time.Duration
	start := time.Now()
	part := store.NewPart(s, store.Whole, nil, nil)
	save := func() error {
		defer func(start time.Time) { saving += time.Since(start) }(time.Now())
		return dir.Replace(context.Background(), store.CheckpointFile, part.Write)
	}
	run := study.Run{Part: part, Save: save, Interval: study.SaveInterval}
	b.must(run.Finish(context.Background(), engine.Pool{Workers: 1}))
	percent := 100 * saving.Seconds() / time.Since(start).Seconds()
	b.report("Percent of a 1,000-cell run spent saving checkpoints", "", samples{percent}, atMost(2))
}
