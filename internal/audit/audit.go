// Package audit measures how often a user's imputer makes false positives on the user's own table.
//
// Each round adds probes to the table: copies of features that have gaps, shuffled over the rows, gaps and all. A probe
// is null by construction, while the real features keep their link to the class, from which an imputer can learn it.
// The user's command completes the table, and the ordinary t-test is applied to each probe. The share that it rejects
// is the false-positive rate. A round adds few probes, so that the imputer sees nearly the table that it really gets.
//
// A probe has lost its correlation with the other features, so the bias of a helper shift does not show.
package audit

import (
	"context"
	"fmt"
	"io"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/screen/scan"
)

// MostProbes bounds the probes that can be asked for, all of whose tests are kept.
const MostProbes = 1_000_000

const (
	leastInRound = 5
	leastRounds  = 5 // Their spread gives the interval.
)

// Imputer completes a table: feed writes it, and read takes the result. It is called from several goroutines.
type Imputer func(ctx context.Context, seed uint64, feed func(io.Writer) error, read func(io.Reader) error) error

// Audit is a plan of rounds for a table and, once it has run, their probes.
type Audit struct {
	*scan.Table
	Level  float64
	Rounds int

	seed       uint64
	sent       []*scan.Column // The features that have a value.
	sources    []*scan.Column // Those that probes copy.
	probeNames []string       // The same in every round.

	probes []probe
	// altered says that some round's observed values did not come back in their order.
	altered bool
}

// New plans the rounds that give at least so many probes. The table must have been read with [scan.HoldAll].
func New(t *scan.Table, probes int, level float64, seed uint64) (*Audit, error) {
	a := &Audit{Table: t, Level: level, seed: seed}
	for _, c := range t.Features {
		if !c.IsHeld() {
			return nil, input.At(t.File, 0, "is too large to audit: %s; give it some of the features", scan.HeldLimit)
		}
		if c.Observed() > 0 {
			a.sent = append(a.sent, c)
		}
		if c.HasGaps() && c.Low() < c.High() {
			a.sources = append(a.sources, c)
		}
	}
	inRound := max((len(a.sent)+5)/10, leastInRound)
	const targetAndIndex = 2
	switch {
	case a.sources == nil:
		return nil, input.At(t.File, 0, "no feature has both gaps and values that vary, so there is nothing to audit; "+
			"if a code marks the gaps, use --na or --zero-is-gap")
	case min(t.Sizes[0], t.Sizes[1]) < 2:
		return nil, input.At(t.File, 0, "a t-test needs 2 rows in each class, but the classes have %d and %d",
			t.Sizes[0], t.Sizes[1])
	case len(a.sent)+inRound+targetAndIndex > table.MaxColumns:
		return nil, input.At(t.File, 0, "with its probes it would have over %s columns, the limit",
			table.Grouped(table.MaxColumns))
	}
	a.Rounds = max((probes+inRound-1)/inRound, leastRounds)
	a.nameProbes(inRound)
	return a, nil
}

// Run has the imputer complete each round's table, and tests the probes. The pool's Progress hears of each round.
func (a *Audit) Run(ctx context.Context, pool engine.Pool, impute Imputer) error {
	return pool.Run(ctx, func(yield func(engine.Task) bool) {
		for number := range a.Rounds {
			task := func(ctx context.Context) (func() error, error) {
				r := a.newRound(number)
				read := func(output io.Reader) error { return r.read(ctx, output) }
				if err := impute(ctx, r.seed, r.write, read); err != nil {
					return nil, fmt.Errorf("in round %d of %d, %w", number+1, a.Rounds, err)
				}
				probes, altered := r.probes, r.altered // The round's values need not wait their turn.
				return func() error {
					a.probes, a.altered = append(a.probes, probes...), a.altered || altered
					pool.Report(1)
					return nil
				}, nil
			}
			if !yield(task) {
				return
			}
		}
	})
}
