//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

var tableScenario = filepath.Join(baselines, "tables.yaml")

// pipeline is an imputer or a test for tables. An imputer is followed by moderated.
type pipeline struct {
	name, key string
	values    float64 // That it gets through in about half a second.
}

var (
	moderated  = pipeline{"`none` with `moderated`", "imputation=none", 4e7}
	sampleKNN  = pipeline{"`sample-knn`", "imputation=sample-knn", 1e7}
	featureKNN = pipeline{"`feature-knn`", "imputation=feature-knn", 2e6}
	lowRank    = pipeline{"`low-rank`", "imputation=low-rank", 4e6}
	learned    = pipeline{"`learned`", "statistics=[learned]", 1e6}
	pooled     = pipeline{"`pooled`", "imputation=pooled", 4e6}
)

// shape is a table's size.
type shape struct{ rows, features int }

func (s shape) String() string { return fmt.Sprint(s.rows, " × ", s.features) }

func (s shape) keys() []string {
	return []string{"--set", fmt.Sprint("n=", s.rows/2), "--set", fmt.Sprint("features=", s.features)}
}

// runTables runs a pipeline on one worker, for at least two tables.
func (b *bench) runTables(p pipeline, s shape) job {
	replicates := max(int(p.values)/(s.rows*s.features), 2)
	return b.command("run", tableScenario, replicates, p.key).with(s.keys()...)
}

// tables compares a whole replicate of the program with the peer's own step, on one of the same tables.
func (b *bench) tables() {
	path := filepath.Join(b.scratch, "drawn.csv")
	for _, c := range []struct {
		shape
		peerRuns int
		learned  float64 // Its target.
	}{{shape{60, 500}, 3, 4}, {shape{100, 5000}, 1, 1}} {
		drawn := b.once(program(b.program, "dataset", tableScenario).with(c.keys()...))
		b.must(os.WriteFile(path, []byte(drawn.output), 0o666))
		race := func(p pipeline, name string, peer job, target float64) {
			peer.slow = c.peerRuns == 1
			b.ratio(fmt.Sprintf("%s ÷ %s, %v", name, p.name, c.shape), peer, b.runTables(p, c.shape), atLeast(target))
		}
		limma, bySample := peer("limma.R", path, 3*c.peerRuns), peer("neighbours.py", path, c.peerRuns, "samples")
		race(moderated, "limma", limma, 60)
		race(sampleKNN, "`KNNImputer`", bySample, 80)
		race(featureKNN, "`KNNImputer`, transposed", peer("neighbours.py", path, c.peerRuns, "features"), 20)
		race(learned, "limma", limma, c.learned)
		race(lowRank, "`KNNImputer`", bySample, 20)
	}
}

// scaling times ten times the features. feature-knn is left out, since it must compare every pair of them.
func (b *bench) scaling() {
	for _, p := range []pipeline{moderated, sampleKNN, lowRank, learned, pooled} {
		wide, narrow := b.runTables(p, shape{60, 20_000}), b.runTables(p, shape{60, 2000})
		b.ratio(p.name+", 20,000 features ÷ 2,000", wide, narrow, atMost(12))
	}
}
