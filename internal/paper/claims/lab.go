package claims

import (
	"context"
	"fmt"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// base is the setting that every measurement starts from. Its σ is 1, so tallies need no change of unit.
const base = "{sigma: 1, sigma_eps: 0.6, n: 100, missing: 0.5, level: 0.05, replicates: 400000}"

// Lab runs the measurements.
type Lab struct {
	// Statistic builds a statistic by name. A test swaps in a broken one.
	Statistic func(name string, alpha float64) engine.Statistic

	overrides []scenario.Override
	base      *scenario.Scenario
}

// NewLab returns a lab. The overrides may set the seed and the replicates.
func NewLab(overrides ...scenario.Override) (Lab, error) {
	s, err := scenario.Parse("claims", []byte(base), overrides...)
	return Lab{overrides: overrides, base: s, Statistic: builtIn}, err
}

func builtIn(name string, alpha float64) engine.Statistic {
	return method.Standard.Statistic(name).New(method.Settings{Alpha: alpha})
}

// Base is the scenario of the setting that every measurement starts from.
func (l Lab) Base() *scenario.Scenario { return l.base }

// Simulations is roughly how many runs of the base scenario the claims take.
func Simulations(claims []Claim) (count int) {
	for _, claim := range claims {
		for _, scope := range claim.scopes {
			count += len(scope.trials)
		}
	}
	return count // Some measurements compare two simulations, and about as many share one.
}

// Cost is roughly the work of checking claims, in the units of [engine.Cell.Cost].
func (l Lab) Cost(claims []Claim) float64 { return float64(Simulations(claims)) * l.base.Cost() }

// Check measures each claim in each of its settings.
func (l Lab) Check(ctx context.Context, pool engine.Pool, claims []Claim) ([]Checked, error) {
	design := fmt.Sprintf("Unless a row says otherwise: σ = 1, σε = 0.6 (correlation 0.8), n = 100 per class, "+
		"half missing completely at random, level 0.05, α = 1. Each setting has %s, with seed %d.",
		table.Plural(l.base.Replicates, "replicate"), l.base.Seed)
	b := &bench{Lab: l, ctx: ctx, pool: pool, tested: map[string][]measure.Statistic{}}
	var all []Checked
	for _, claim := range claims {
		checked := Checked{Claim: claim, Design: design}
		for i, scope := range claim.scopes {
			for _, t := range scope.trials {
				b.keys = t.setting.keys
				row := t.measure(b)
				if b.err != nil {
					return nil, b.err
				}
				row.Setting, row.Finding = t.setting.words, judge(row.Observed, row.Claimed, l.base.Replicates)
				row.scope, row.OwnSetting = i, scope.role == stated || scope.role == special
				checked.Rows = append(checked.Rows, row)
			}
		}
		all = append(all, checked)
	}
	return all, nil
}
