// Package tune finds the α that calibrates eq. 27, and tests the formula for α against it.
//
// V is linear in α, so each replicate has an α_i under which it rejects. The calibrating α is the
// (1 − level) quantile of the α_i, and order statistics give its interval. No search is needed.
//
// There are two passes. The first (estimate.go) finds each α on replicates 1 to R. The second (validate.go)
// counts how often that α and each rule for α reject on replicates R + 1 to 2R. What the counts support is then
// said imputer by imputer (rule.go, words.go), in the terminal and on a page.
package tune

import (
	"context"
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
)

// Row is the tuning of one cell at one level. An α that doesn't exist is NaN.
type Row struct {
	Cell             *scenario.Cell
	Level            float64
	Alpha, Low, High float64
	AlphaVariance    float64 // The α that makes the variance ratio 1.

	levelIndex  int
	critical    float64 // The t² that rejects.
	defined     int64
	needed      int64 // The replicates needed, if there are too few.
	noEffect    bool
	unreachable bool // α has an effect, but on too few replicates to reach the level.
	biased      bool

	fresh   counts
	formula formulaSum
}

// AlphaTheory is the α that calibrates eq. 27 for large n, or NaN where the theory doesn't apply.
func (r *Row) AlphaTheory() float64 {
	setting, applies := r.Cell.Theory()
	if !applies || !r.Cell.Imputation.Linear {
		return math.NaN()
	}
	return setting.Alpha()
}

// AlphaAuto is the formula's α. Where the counts vary, it is the mean over datasets.
func (r *Row) AlphaAuto() float64 { return r.formula.sum / r.formula.datasets }

// Observed is the cell's expected n_o.
func (r *Row) Observed() float64 {
	return r.Cell.Population.ExpectedObserved(0) + r.Cell.Population.ExpectedObserved(1)
}

// Total is the cell's N.
func (r *Row) Total() float64 { return float64(r.Cell.Population.Size()) }

// OverTotal is α/N.
func (r *Row) OverTotal() float64 { return r.Alpha / r.Total() }

// Tuning is a tuned scenario.
type Tuning struct {
	*scenario.Scenario
	Rows []*Row // By cell, then level.
	// Common is, for each level, the least α that keeps every cell at or under it: the highest end of any interval.
	Common []float64
}

// Check refuses a scenario that can't be tuned.
func Check(s *scenario.Scenario) error {
	if s.OfTables() {
		return input.At(s.Name, 0, "simulates whole tables, but tune finds the α that calibrates one feature's "+
			"false-positive rate, and no such quantile gives a false discovery rate. Remove features and the other "+
			"keys of tables, or sweep alpha with the run command")
	}
	for i := range s.Cells {
		if p := &s.Cells[i].Population; p.Effect() != 0 {
			return input.At(s.Name, 0,
				"%s is not under H0 (mu_1 = %v, mu_2 = %v), and α is tuned on false positives; "+
					"give both classes one mean",
				s.CellName(i), p.Classes[0].Mean, p.Classes[1].Mean)
		}
	}
	if held := newMemory(s).bytes(); held > mostBytes {
		return input.At(s.Name, 0, "tune keeps replicates × level values in memory, "+
			"and %.3g GB is past the limit of %.0f GB; use fewer replicates", held/1e9, mostBytes/1e9)
	}
	return nil
}

// Run tunes every cell on replicates 1 to R, and validates on R + 1 to 2R. The scenario must pass [Check].
func Run(ctx context.Context, pool engine.Pool, s *scenario.Scenario) (*Tuning, error) {
	t, err := Estimate(ctx, pool, s)
	if err != nil {
		return nil, err
	}
	return t, t.validate(ctx, pool)
}

// Estimate is the first pass of [Run]: it finds each α, and tries none.
func Estimate(ctx context.Context, pool engine.Pool, s *scenario.Scenario) (*Tuning, error) {
	t := &Tuning{Scenario: s, Rows: make([]*Row, len(s.Cells)*len(s.Levels))}
	if err := t.estimate(ctx, pool); err != nil {
		return nil, err
	}
	for level := range s.Levels {
		t.Common = append(t.Common, t.highestEnd(level))
	}
	return t, nil
}

// Row finds a row from indices.
func (t *Tuning) Row(cell, level int) *Row { return t.rowsOf(cell)[level] }

func (t *Tuning) rowsOf(cell int) []*Row { return t.Rows[cell*len(t.Levels):][:len(t.Levels)] }

func (t *Tuning) highestEnd(level int) float64 {
	highest := math.NaN()
	for cell := range t.Cells {
		high := t.Row(cell, level).High
		if !math.IsInf(high, 0) && (math.IsNaN(highest) || high > highest) {
			highest = high
		}
	}
	return highest
}

// plan lists the cells for the engine, and lets at most mostShared of them share a dataset.
func (t *Tuning) plan(mostShared int) engine.Plan {
	const enoughShared = 64 // Past this, the draw is a small part of the work.
	plan := t.Plan()
	plan.MostShared = min(max(mostShared, 1), enoughShared)
	for i := range t.Cells {
		plan.Cells[i] = t.Cells[i].Imputing()
	}
	return plan
}
