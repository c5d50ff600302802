package tune

import (
	"context"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
)

// Choice is a way to set α, which is tried on the fresh datasets.
type Choice int

// The choices.
const (
	Tuned  Choice = iota // The row's own α.
	Common               // The level's common α.
	Auto                 // Each dataset's α by formula.
	Total                // α = N.
	Naive                // α = −n_o, which is the ordinary t-test.
	choices
)

// Rate is how often eq. 27 rejects a row's fresh datasets, with this choice of α.
func (c Choice) Rate(r *Row) measure.Rate {
	return measure.NewRate(r.fresh[c].rejected, r.fresh[c].defined)
}

// Verdict judges that rate.
func (c Choice) Verdict(r *Row) measure.Verdict {
	return measure.Judge(c.Rate(r), r.fresh[c].defined, measure.Target{Level: r.Level})
}

func (c Choice) value(r *Row) float64 { return c.Rate(r).Value }

func (c Choice) mcse(r *Row) float64 { return c.Rate(r).MCSE }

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

// counts has a count for each choice of α that is tried at a level.
type counts [choices]count

// formulaSum adds up the formula's α, over the datasets that have one.
type formulaSum struct{ sum, datasets float64 }

// validation is what the second pass gathers of one block.
type validation struct {
	levels  []counts
	formula formula
	formulaSum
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

// addTo adds a block's tallies to the rows of its cell.
func (v *validation) addTo(rows []*Row) {
	for level := range v.levels {
		row := rows[level]
		for choice, c := range &v.levels[level] {
			row.fresh[choice].rejected += c.rejected
			row.fresh[choice].defined += c.defined
		}
		row.formula.sum += v.sum
		row.formula.datasets += v.datasets
	}
}

func (t *Tuning) validate(ctx context.Context, pool engine.Pool) error {
	const mostCounts = 4096 // In one block of a group, which bounds the memory of those waiting their turn.
	plan := t.plan(mostCounts / len(t.Levels))
	plan.Skip = t.Replicates
	return engine.Watch[validation]{
		Plan: plan, Name: "eq27",
		Add: func(cell int, v *validation, sample *estimator.Sample, _ estimator.Rand) {
			if l, defined := newLine(sample); defined {
				t.try(v, cell, l, sample)
			}
		},
		Collect: func(block engine.Block, v *validation) {
			v.addTo(t.rowsOf(block.Cell))
			pool.Report(float64(block.Count) * float64(len(t.Levels)) * validationCost)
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
		v.sum += auto
		v.datasets++
	}
	for level, row := range t.rowsOf(cell) {
		alpha := row.Alpha
		if row.noEffect || row.unreachable { // No α changes much, so this is the rate that the user will get.
			alpha = 0
		}
		c := &v.levels[level]
		c[Tuned].add(l, alpha, row.critical)
		c[Common].add(l, t.Common[level], row.critical)
		c[Auto].add(l, auto, row.critical)
		c[Total].add(l, total, row.critical)
		c[Naive].add(l, none, row.critical)
	}
}
