package tune

import (
	"context"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
)

// count tallies the datasets on which eq. 27, with one choice of α, is defined and rejects.
type count struct{ rejected, defined int64 }

func (c *count) add(l line, alpha, criticalSquared float64) {
	variance := l.variance(alpha)
	if !(variance > 0 && variance <= math.MaxFloat64) {
		return
	}
	c.defined++
	if l.difference*l.difference > criticalSquared*variance {
		c.rejected++
	}
}

func (c *count) merge(other count) {
	c.rejected += other.rejected
	c.defined += other.defined
}

func (c *count) trial(level float64) Trial {
	rate := measure.NewRate(c.rejected, c.defined)
	return Trial{rate, measure.Judge(rate, c.defined, measure.Target{Level: level})}
}

// counts has a count for each choice of α that is tried at a level.
type counts struct{ tuned, common, auto, total, naive count }

// validation is what the second pass has gathered of one cell.
type validation struct {
	levels []counts
	// The sum of the formula's α, over the datasets that have one.
	autoSum, autoCount float64
	formula            formula
}

// formula remembers one cell's [estimator.Sample.AutoAlpha], which changes only when the counts of rows do.
type formula struct{ size1, size2, observed1, observed2, alpha float64 }

func (f *formula) of(sample *estimator.Sample) float64 {
	size1, size2, observed1, observed2 := sample.Counts()
	if size1 != f.size1 || size2 != f.size2 || observed1 != f.observed1 || observed2 != f.observed2 {
		*f = formula{size1, size2, observed1, observed2, sample.AutoAlpha()}
	}
	return f.alpha
}

func (v *validation) merge(other *validation) {
	for level, theirs := range other.levels {
		ours := &v.levels[level]
		ours.tuned.merge(theirs.tuned)
		ours.common.merge(theirs.common)
		ours.auto.merge(theirs.auto)
		ours.total.merge(theirs.total)
		ours.naive.merge(theirs.naive)
	}
	v.autoSum += other.autoSum
	v.autoCount += other.autoCount
}

func (t *Tuning) validate(ctx context.Context, pool engine.Pool) error {
	const mostCounts = 4096 // In one block of a group, which bounds the memory of those waiting their turn.
	plan := t.plan(mostCounts / len(t.Levels))
	plan.Skip = t.Replicates
	open := map[int]*validation{}
	return engine.Watch[validation]{
		Plan: plan, Name: "eq27",
		Add: func(cell int, v *validation, sample *estimator.Sample, _ estimator.Rand) {
			if l, defined := newLine(sample); defined {
				t.try(v, cell, l, sample)
			}
		},
		Collect: func(block engine.Block, v *validation) {
			if block.Number == 0 {
				open[block.Cell] = &validation{levels: make([]counts, len(t.Levels))}
			}
			open[block.Cell].merge(v)
			pool.Report(float64(block.Count) * float64(len(t.Levels)) * validationCost)
			if block.First+block.Count == t.Replicates {
				t.setTrials(block.Cell, open[block.Cell])
				delete(open, block.Cell)
			}
		},
	}.Run(ctx, pool)
}

// try tests one dataset at every level.
func (t *Tuning) try(v *validation, cell int, l line, sample *estimator.Sample) {
	if v.levels == nil {
		v.levels = make([]counts, len(t.Levels))
	}
	auto, total := v.formula.of(sample), float64(t.Cells[cell].Population.Size())
	none := -total * (1 - sample.MissingFraction())
	if !math.IsNaN(auto) {
		v.autoSum += auto
		v.autoCount++
	}
	for level, row := range t.rowsOf(cell) {
		alpha := row.Alpha
		if row.noEffect || row.unreachable { // No α changes much, so this is the rate that the user will get.
			alpha = 0
		}
		c := &v.levels[level]
		c.tuned.add(l, alpha, row.critical)
		c.common.add(l, t.Common[level], row.critical)
		c.auto.add(l, auto, row.critical)
		c.total.add(l, total, row.critical)
		c.naive.add(l, none, row.critical)
	}
}

func (t *Tuning) setTrials(cell int, v *validation) {
	for level, row := range t.rowsOf(cell) {
		c := &v.levels[level]
		row.Validated, row.AtCommon = c.tuned.trial(row.Level), c.common.trial(row.Level)
		row.AtAuto, row.AtTotal, row.Naive = c.auto.trial(row.Level), c.total.trial(row.Level), c.naive.trial(row.Level)
		row.AlphaAuto = v.autoSum / v.autoCount
		fewerDefined := measure.CompareRates(row.defined, t.Replicates, c.tuned.defined, t.Replicates)
		row.lost = row.Alpha < 0 && fewerDefined > measure.DecisiveZ
	}
}
