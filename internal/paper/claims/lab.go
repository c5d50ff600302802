// Package claims tests the paper's claims by simulation. It holds what each claim predicts, and no finding.
package claims

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/scenario"
)

// base is the setting that every measurement starts from. Its σ is 1, so tallies need no change of unit.
const base = "{sigma: 1, sigma_eps: 0.6, n: 100, missing: 0.5, level: 0.05, replicates: 400000}"

// minReplicates is the least at which a standard error is trusted.
const minReplicates = 1000

// Finding is the outcome for a claim in one setting.
type Finding string

// The findings.
const (
	Holds        Finding = "holds"
	Fails        Finding = "fails"
	Inconclusive Finding = "inconclusive"
)

// Region is the range of a measure in which a claim holds.
type Region struct {
	Low, High float64
	Neutral   float64 // The value claimed or, for a claim of a difference, the value with none.
}

func around(value, tolerance float64) Region {
	return Region{value - tolerance, value + tolerance, value}
}
func above(value, by float64) Region { return Region{value + by, math.Inf(1), value} }

func (r Region) String() string {
	switch {
	case math.IsInf(r.Low, -1):
		return "below " + table.Brief(r.High)
	case math.IsInf(r.High, 1):
		return "above " + table.Brief(r.Low)
	}
	return fmt.Sprintf("within %s of %s", table.Brief(r.High-r.Neutral), table.Brief(r.Neutral))
}

// judge decides only when the whole interval is on one side of the tolerance.
func judge(observed measure.Estimate, claimed Region, replicates int64) Finding {
	low, high := observed.Interval(measure.DecisiveZ)
	switch {
	case replicates < minReplicates:
	case low >= claimed.Low && high <= claimed.High:
		return Holds
	case high < claimed.Low || low > claimed.High:
		return Fails
	}
	return Inconclusive
}

// Row is one measurement of a claim.
type Row struct {
	Subject, Setting, Measure string
	Claimed                   Region
	Observed                  measure.Estimate
	Finding                   Finding
}

// Checked is a claim with its measurements.
type Checked struct {
	Claim
	Design string
	Rows   []Row
}

// Lab runs the measurements.
type Lab struct {
	// Statistic builds a statistic by name. A test swaps in a broken one.
	Statistic func(name string, alpha float64) estimator.Statistic

	overrides []scenario.Override
	base      *scenario.Scenario
}

// NewLab returns a lab. The overrides may set the seed and the replicates.
func NewLab(overrides ...scenario.Override) (Lab, error) {
	s, err := scenario.Parse("claims", []byte(base), overrides...)
	return Lab{overrides: overrides, base: s, Statistic: func(name string, alpha float64) estimator.Statistic {
		return method.Entries[method.Index(name)].New(method.Settings{Alpha: alpha})
	}}, err
}

// Seed is the lab's seed.
func (l Lab) Seed() uint64 { return l.base.Seed }

// Base is the scenario of the setting that every measurement starts from.
func (l Lab) Base() *scenario.Scenario { return l.base }

// Simulations is roughly how many runs of the base scenario the claims take.
func Simulations(claims []Claim) (count int) {
	for _, claim := range claims {
		count += len(claim.trials)
	}
	return count * 3 / 2 // About half of the measurements compare two simulations.
}

// Cost is roughly the work of checking claims, in the units of [engine.Cell.Cost].
func (l Lab) Cost(claims []Claim) float64 { return float64(Simulations(claims)) * l.base.Cost() }

// Check measures each claim in each of its settings.
func (l Lab) Check(ctx context.Context, pool engine.Pool, claims []Claim) ([]Checked, error) {
	design := fmt.Sprintf("Unless a row says otherwise: σ = 1, σε = 0.6 (correlation 0.8), n = 100 per class, half missing completely at random, "+
		"level 0.05, α = 1. %s, seed %d.", table.Plural(l.base.Replicates, "replicate"), l.base.Seed)
	var all []Checked
	for _, claim := range claims {
		checked := Checked{Claim: claim, Design: design}
		for _, t := range claim.trials {
			b := &bench{Lab: l, ctx: ctx, pool: pool, keys: t.setting.keys}
			row := t.measure(b)
			if b.err != nil {
				return nil, b.err
			}
			row.Setting, row.Finding = t.setting.words, judge(row.Observed, row.Claimed, l.base.Replicates)
			checked.Rows = append(checked.Rows, row)
		}
		all = append(all, checked)
	}
	return all, nil
}

// bench simulates one setting. It keeps its first error and gives empty tallies from then on,
// so that a measurement reads as its formula.
type bench struct {
	Lab
	ctx  context.Context
	pool engine.Pool
	keys string
	err  error
}

// scenario is the setting, with some more KEY=VALUE words.
func (b *bench) scenario(more ...string) *scenario.Scenario {
	overrides := b.overrides[:len(b.overrides):len(b.overrides)]
	for _, pair := range append(strings.Fields(b.keys), more...) {
		key, value, _ := strings.Cut(pair, "=")
		overrides = append(overrides, scenario.Override{Flag: "claims", Key: key, Value: value})
	}
	s, err := scenario.Parse("claims", []byte(base), overrides...)
	b.err = cmp.Or(b.err, err)
	return cmp.Or(s, b.base)
}

func (b *bench) run(job *engine.Job) *measure.Statistic {
	totals, err := b.pool.Tally(b.ctx, []*engine.Job{job})
	if b.err = cmp.Or(b.err, err); err != nil {
		return &measure.Statistic{Rejections: []int64{0}}
	}
	return &totals[0].Statistics[0]
}

func (b *bench) job(statistic estimator.Statistic, more ...string) *engine.Job {
	s := b.scenario(more...)
	job := s.Job(0, student.NewTests(s.Levels))
	job.Statistics = []estimator.Statistic{statistic}
	return job
}

// test tallies a statistic by name, with the paper's α = 1.
func (b *bench) test(name string, more ...string) *measure.Statistic {
	return b.run(b.job(b.Statistic(name, 1), more...))
}

// probe tallies any pair of numbers, in the places of a result's difference and variance.
func (b *bench) probe(name string, pair func(*estimator.Sample, estimator.Rand) (d, v float64), more ...string) *measure.Moments {
	job := b.job(estimator.Statistic{Name: name, Test: func(s *estimator.Sample, rand estimator.Rand) estimator.Result {
		d, v := pair(s, rand)
		return estimator.Result{Difference: d, Variance: v}
	}}, more...)
	job.Probes, job.Tests = true, nil
	return &b.run(job).Moments
}
