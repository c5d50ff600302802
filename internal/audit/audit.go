// Package audit measures how often a user's imputer makes false positives on the user's own table.
//
// Each round adds probes to the table: copies of features that have gaps, shuffled over the rows, gaps and all. A probe
// is null by construction, while the real features keep their link to the class, from which an imputer can learn it.
// The user's command completes the table, and the ordinary t-test is applied to each probe. The share that it rejects
// is the false-positive rate. A round adds few probes, so that the imputer sees nearly the table that it really gets.
//
// A probe has lost its correlation with the other features, and its gaps and spread are alike in both classes. So a
// good rate clears no imputer, and the result never says that it does.
package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// MostProbes bounds the probes that can be asked for, all of whose tests are kept.
const MostProbes = 1_000_000

const (
	leastInRound = 5
	leastRounds  = 5 // Their spread gives the interval.
)

// Imputer completes a table, as [child.Command.Do] does with a user's command. It is called from several goroutines.
type Imputer func(context.Context, child.Call) error

// Audit is a plan of rounds for a table and, once it has run, their probes.
type Audit struct {
	*features.Table
	Level  float64
	Rounds int
	Values *estimator.FeatureTable // Of the features that have any.
	// Compare is the command that runs compare on the same table and imputer, which the result recommends.
	Compare string

	seed       uint64
	sent       []*features.Feature // The features of Values.
	places     []int               // Where each of the file's rows is in Values, which has class 1 first.
	sources    []int               // The indices in sent of the features that probes copy.
	probeNames []string            // The same in every round.

	probes  []probe
	altered bool // Some round's observed values did not come back in their order.
}

// New plans enough rounds to give at least that number of probes. It takes the values out of held.
func New(held *features.Held, probes int, level float64, seed uint64) (*Audit, error) {
	a := &Audit{Table: held.Table, Level: level, seed: seed, places: make([]int, len(held.ClassOf))}
	for place, row := range held.RowsByClass() {
		a.places[row] = place
	}
	a.Values = &estimator.FeatureTable{Size1: a.Sizes[0], Log2: a.Log2}
	for i, column := range held.Columns().Columns {
		f := a.Features[i]
		if f.HasGaps() && f.Low() < f.High() {
			a.sources = append(a.sources, len(a.sent))
		}
		if f.Observed() > 0 {
			a.sent = append(a.sent, f)
			a.Values.Names, a.Values.Columns = append(a.Values.Names, f.Name), append(a.Values.Columns, column)
		}
	}
	inRound := max((len(a.sent)+5)/10, leastInRound) // A tenth of the features, rounded.
	const targetAndIndex = 2
	switch {
	case a.sources == nil:
		return nil, input.At(a.File, 0, "no feature has both gaps and values that vary, so there is nothing to audit; "+
			"if a code marks the gaps, use --na or --zero-is-gap")
	case min(a.Sizes[0], a.Sizes[1]) < 2:
		return nil, input.At(a.File, 0, "a t-test needs 2 rows in each class, but the classes have %d and %d",
			a.Sizes[0], a.Sizes[1])
	case len(a.sent)+inRound+targetAndIndex > table.MaxColumns:
		return nil, input.At(a.File, 0, "with its probes it would have over %s columns, the limit",
			table.Grouped(table.MaxColumns))
	}
	a.Rounds = max((probes+inRound-1)/inRound, leastRounds)
	a.nameProbes(inRound)
	return a, nil
}

// nameProbes picks names that no column has, and that neither R nor pandas would change.
func (a *Audit) nameProbes(count int) {
	prefix := "probe_"
	taken := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), prefix) }
	for taken(a.Target) || slices.ContainsFunc(a.Values.Names, taken) {
		prefix = "null_" + prefix
	}
	for i := range count {
		a.probeNames = append(a.probeNames, fmt.Sprint(prefix, i+1))
	}
}

// Run has the imputer complete each round's table, and tests the probes. The pool's Progress hears of each round.
func (a *Audit) Run(ctx context.Context, pool engine.Pool, impute Imputer) error {
	run := func(ctx context.Context, number int) (round, error) { return a.runRound(ctx, number, impute) }
	return engine.Map(ctx, pool, a.Rounds, run, func(_ int, r round) error {
		a.probes, a.altered = append(a.probes, r.probes...), a.altered || r.altered
		pool.Report(1)
		return nil
	})
}
