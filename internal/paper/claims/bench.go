package claims

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
)

// bench simulates one setting at a time. It keeps its first error and gives empty tallies from then on,
// so that a measurement reads as its formula.
type bench struct {
	Lab
	ctx    context.Context
	pool   engine.Pool
	keys   string
	tested map[string][]measure.Statistic // Several claims rest on the same setting.
	err    error
}

// scenario is the setting, with some more KEY=VALUE words.
func (b *bench) scenario(more ...string) *scenario.Scenario {
	overrides := slices.Clip(b.overrides)
	for _, pair := range append(strings.Fields(b.keys), more...) {
		key, value, _ := strings.Cut(pair, "=")
		overrides = append(overrides, scenario.Override{Flag: "claims", Key: key, Value: value})
	}
	s, err := scenario.Parse("claims", []byte(base), overrides...)
	b.err = cmp.Or(b.err, err)
	return cmp.Or(s, b.base)
}

func (b *bench) plan(more ...string) engine.Plan { return b.scenario(more...).Plan() }

func (b *bench) score(plan engine.Plan, statistics ...engine.Statistic) []measure.Statistic {
	scoring := engine.Scoring{
		Plan: plan, Tests: student.NewTests(b.base.Levels),
		Statistics: func(int) []engine.Statistic { return statistics },
	}
	totals, err := scoring.Job(engine.Options{}).Tally(b.ctx, b.pool)
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return slices.Repeat([]measure.Statistic{measure.NewStatistic(1)}, len(statistics))
	}
	return totals[0].Statistics
}

// testedTogether are statistics that the claims ask for in the same settings. A dataset costs far more than they do.
var testedTogether = [][]string{{"naive", "naive_obs", "eq14", "eq16", "eq27"}, {"complete_case", "two_phase"}}

// test tallies a statistic by name, with the paper's α = 1.
func (b *bench) test(name string, more ...string) *measure.Statistic {
	hasIt := func(names []string) bool { return slices.Contains(names, name) }
	names := testedTogether[slices.IndexFunc(testedTogether, hasIt)]
	key := fmt.Sprint(names, b.keys, more)
	if b.tested[key] == nil {
		var statistics []engine.Statistic
		for _, name := range names {
			statistics = append(statistics, b.Statistic(name, 1))
		}
		b.tested[key] = b.score(b.plan(more...), statistics...)
	}
	return &b.tested[key][slices.Index(names, name)]
}

// quantity is a number read from each dataset.
type quantity func(*estimator.Sample, estimator.Rand) float64

// spreadOf simulates a quantity, which is the D of the moments. Its name keys its random stream.
func (b *bench) spreadOf(name string, of quantity, more ...string) *measure.Moments {
	return b.watch(name, b.plan(more...), func(sums *measure.Sums, s *estimator.Sample, rand estimator.Rand) {
		sums.Add(of(s, rand), 0)
	})
}

// shareOfVariance is the mean of a product of two terms, over var(Δ). Under H0 with no shift each term
// has mean 0, so that mean is their covariance.
func (b *bench) shareOfVariance(product func(one, two estimator.Class) float64) measure.Estimate {
	moments := b.watch("covariance", b.plan(), func(sums *measure.Sums, s *estimator.Sample, _ estimator.Rand) {
		sums.Add(s.Difference(), product(s.Classes()))
	})
	return moments.Ratio()
}

func (b *bench) watch(
	name string, plan engine.Plan, add func(*measure.Sums, *estimator.Sample, estimator.Rand),
) *measure.Moments {
	var total measure.Moments
	err := engine.Watch[measure.Sums]{
		Plan: plan, Name: name,
		Add:     func(_ int, sums *measure.Sums, s *estimator.Sample, rand estimator.Rand) { add(sums, s, rand) },
		Collect: func(_ engine.Block, sums *measure.Sums) { total.Merge(sums.Moments()) },
	}.Run(b.ctx, b.pool)
	b.err = cmp.Or(b.err, err)
	return &total
}
