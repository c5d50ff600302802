// Package tune finds the α that calibrates eq. 27.
//
// V is linear in α, so each replicate has an α_i under which it rejects. The calibrating α is the
// (1 − level) quantile of the α_i, and order statistics give its interval. No search is needed.
package tune

import (
	"context"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/scenario"
)

// maxKept bounds the α_i held in memory, at 10 bytes each.
const maxKept = 2e8

// Row is the tuning of one cell at one level. An α that doesn't exist is NaN.
type Row struct {
	Cell                       *scenario.Cell
	Level                      float64
	Alpha, Low, High           float64
	AlphaVariance, AlphaTheory float64
	// The rates on fresh datasets, of Alpha and of the level's common α.
	Validated, AtCommon measure.Rate

	defined     int64
	needed      int64 // The replicates needed, if there are too few.
	noEffect    bool
	unreachable bool // α has an effect, but on too few replicates to reach the level.
	lost        bool // α is so negative that it leaves some variances at or under 0.
	biased      bool
}

// Tuning is a tuned scenario.
type Tuning struct {
	*scenario.Scenario
	Rows []*Row // By cell, then level.
	// Common is, for each level, the least α that keeps every cell at or under it: the highest end of any interval.
	Common []float64
}

// Check refuses a scenario that can't be tuned.
func Check(s *scenario.Scenario) error {
	for i := range s.Cells {
		if p := &s.Cells[i].Population; p.Effect() != 0 {
			return input.At(s.Name, 0, "%s is not under H0 (mu_1 = %v, mu_2 = %v), and α is tuned on false positives; give both classes one mean",
				s.CellName(i), p.Classes[0].Mean, p.Classes[1].Mean)
		}
	}
	kept := 0.0
	for _, level := range s.Levels {
		kept += level * float64(s.Replicates)
	}
	if kept > maxKept {
		return input.At(s.Name, 0, "tune keeps replicates × level values in memory, and %.3g is past the limit of %.0g; use fewer replicates", kept, maxKept)
	}
	return nil
}

// Run tunes every cell on replicates 1 to R, and validates on R + 1 to 2R. The scenario must pass [Check].
func Run(ctx context.Context, pool engine.Pool, s *scenario.Scenario) (*Tuning, error) {
	t := &Tuning{Scenario: s}
	if err := t.estimate(ctx, pool); err != nil {
		return nil, err
	}
	for level := range s.Levels {
		common := math.NaN()
		for cell := range s.Cells {
			if high := t.Row(cell, level).High; !math.IsInf(high, 0) && (math.IsNaN(common) || high > common) {
				common = high
			}
		}
		t.Common = append(t.Common, common)
	}
	return t, t.validate(ctx, pool)
}

// Row finds a row from indices.
func (t *Tuning) Row(cell, level int) *Row { return t.Rows[cell*len(t.Levels)+level] }

// linearForm is eq. 27 at α = 0. In place of the df, which is always N − 2, it gives V's slope in α.
func linearForm() estimator.Statistic {
	atZero := estimator.Eq27(0).Test
	return estimator.Statistic{Name: "eq27", Test: func(sample *estimator.Sample, _ estimator.Rand) estimator.Result {
		result, d := atZero(sample, nil), (*fit.Sealed)(sample).Data()
		if !result.Defined() {
			return estimator.Result{Difference: math.NaN()}
		}
		result.DF = d.Scale * d.MissingFraction * d.ResidualVariance / d.Observed
		return result
	}}
}

// pass is the state of the one cell being collected.
type pass struct {
	stores   []largest
	critical []float64
	moments  measure.Moments
	slopeSum float64
}

func (t *Tuning) estimate(ctx context.Context, pool engine.Pool) error {
	p := pass{stores: make([]largest, len(t.Levels)), critical: make([]float64, len(t.Levels))}
	form := []estimator.Statistic{linearForm()}
	return pool.Do(ctx, engine.Plan{
		Jobs: len(t.Cells), KeepResults: true,
		Job: func(cell int) (*engine.Job, engine.Span) {
			job := &engine.Job{Cell: &t.Cells[cell].Cell, Seed: t.Seed, Replicates: t.Replicates, Statistics: form, Probes: true}
			return job, job.Whole()
		},
		Collect: func(block engine.Block) error {
			cell := &t.Cells[block.Job]
			if block.Number == 0 {
				p.moments, p.slopeSum = measure.Moments{}, 0
				for i, level := range t.Levels {
					_, most := centralCounts(t.Replicates, level)
					p.stores[i].reset(most + 3) // The interval's end, and slack for the two ways that counts are bounded.
					p.critical[i] = student.CriticalSquared(level, float64(cell.Population.Size()-2))
				}
			}
			p.add(block)
			if block.Number == cell.Blocks(t.Replicates)-1 {
				for level := range t.Levels {
					t.Rows = append(t.Rows, t.newRow(cell, level, &p))
				}
			}
			return nil
		},
	})
}

func (p *pass) add(block engine.Block) {
	p.moments.Merge(block.Tally.Statistics[0].Moments)
	for _, r := range block.Results {
		if math.IsNaN(r.Difference) {
			continue
		}
		p.slopeSum += r.DF
		for i := range p.stores {
			alpha := (r.Difference*r.Difference/p.critical[i] - r.Variance) / r.DF // ±Inf where α has no effect.
			if math.IsNaN(alpha) {
				alpha = math.Inf(-1)
			}
			p.stores[i].add(alpha)
		}
	}
}

func (t *Tuning) newRow(cell *scenario.Cell, level int, p *pass) *Row {
	nan, defined := math.NaN(), p.moments.Count
	row := &Row{
		Cell: cell, Level: t.Levels[level], defined: defined,
		Alpha: nan, Low: nan, High: nan, AlphaVariance: nan, AlphaTheory: theory.Alpha(&cell.Cell),
	}
	if defined < 2 {
		return row
	}
	mean, variance := p.moments.MeanOfD(), p.moments.Variance().Value
	row.biased = math.Abs(mean.Value) > max(measure.DecisiveZ*mean.MCSE, 0.05*math.Sqrt(variance))
	if row.noEffect = p.slopeSum == 0; row.noEffect {
		return row
	}
	row.AlphaVariance = (variance - p.moments.MeanV) / (p.slopeSum / float64(defined))
	if float64(defined)*row.Level < measure.MinExpectedRejections {
		row.needed = int64(math.Ceil(measure.MinExpectedRejections/row.Level*float64(t.Replicates)/float64(defined) - 1e-6))
		return row
	}
	store := &p.stores[level]
	alpha := store.rank(int(row.Level*float64(defined)+1e-9) + 1)
	if row.unreachable = math.IsInf(alpha, 0); !row.unreachable {
		few, many := centralCounts(defined, row.Level)
		row.Alpha, row.Low, row.High = alpha, store.rank(many+1), store.rank(few)
	}
	return row
}

func (t *Tuning) validate(ctx context.Context, pool engine.Pool) error {
	tests := student.NewTests(t.Levels)
	jobs := make([]*engine.Job, len(t.Cells))
	for cell := range jobs {
		jobs[cell] = &engine.Job{Cell: &t.Cells[cell].Cell, Seed: t.Seed, Replicates: t.Replicates, Skip: t.Replicates, Tests: tests}
		for level := range t.Levels {
			row := t.Row(cell, level)
			alpha := row.Alpha
			if row.noEffect || row.unreachable { // No α changes much, so this is the rate that the user will get.
				alpha = 0
			}
			jobs[cell].Statistics = append(jobs[cell].Statistics, estimator.Eq27(alpha), estimator.Eq27(t.Common[level]))
		}
	}
	totals, err := pool.Tally(ctx, jobs)
	for cell, total := range totals {
		for level := range t.Levels {
			own, common := total.Statistics[2*level], total.Statistics[2*level+1]
			row := t.Row(cell, level)
			row.Validated = measure.NewRate(own.Rejections[level], own.Moments.Count)
			row.AtCommon = measure.NewRate(common.Rejections[level], common.Moments.Count)
			row.lost = row.Alpha < 0 && measure.CompareRates(row.defined, t.Replicates, own.Moments.Count, t.Replicates) > measure.DecisiveZ
		}
	}
	return err
}
