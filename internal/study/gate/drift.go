package gate

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// minLogReplicates is the fewest defined replicates at which a measure is compared by its logarithm. With fewer, that z
// is not near enough normal as far into the tail as [drift.threshold].
const minLogReplicates = 1000

// leastRelativeSE allows for the digits that a CSV keeps, in a measure that is the same in every replicate.
const leastRelativeSE = 1e-6

// drift compares a run with a baseline. Each comparison gives a z: the difference between the two runs, over its SE.
// A share is compared by its counts, a positive measure by its logarithm, whose error is nearer normal, and any other
// as it is.
type drift struct {
	*Outcome
	*baseline
	threshold float64 // The largest |z| that passes.
	// largestSE is each measure's largest SE over the rows compared, from which [drift.describe] says what drift would
	// be caught. It is the SE of the log ratio for a positive measure, and otherwise of the difference.
	largestSE map[*measure.Measure]float64
	unknown   map[*measure.Measure]bool // The run has it in some row where the baseline has NA.
}

func (o *Outcome) judgeBaseline(ctx context.Context, run *summary.Summary, b *baseline, falseAlarms float64) error {
	if err := b.checkOverlap(run.Scenario, false); err != nil {
		return err
	}
	shared := 0
	for i := range b.rows {
		earlier := &b.rows[i]
		if _, _, found := earlier.locate(run.Scenario); found {
			shared++
		} else {
			o.Failures.add(func() string {
				return fmt.Sprintf("%s:%d: the baseline's row for cell %s, %s, level %v is gone from this run",
					b.path, earlier.line, earlier.cellName, earlier.Statistic, earlier.Level)
			})
		}
	}
	// Bonferroni's bound: a comparison fails on either side, so each tail of each one gets an equal part of the risk.
	comparisons := shared * len(b.measures)
	if b.countsUndefined {
		comparisons += shared
	}
	d := drift{
		Outcome: o, baseline: b,
		threshold: -distuv.UnitNormal.Quantile(falseAlarms / float64(2*comparisons)),
		largestSE: map[*measure.Measure]float64{}, unknown: map[*measure.Measure]bool{},
	}
	matched := map[[3]int]bool{} // By cell, series and level.
	for i := range b.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		earlier := &b.rows[i]
		cell, series, found := earlier.locate(run.Scenario)
		if !found {
			continue
		}
		d.compareRow(run.Row(cell, series, earlier.LevelIndex), earlier)
		for other := range run.Series { // Two may be one test here, as α = total and α = 200 are with 200 rows.
			if earlier.IsOf(run.Scenario, &run.Cells[cell], run.Series[other]) {
				matched[[3]int{cell, other, earlier.LevelIndex}] = true
			}
		}
	}
	d.describe(shared)
	if added := run.Len() - len(matched); added > 0 {
		o.note("Not in the baseline, and so not compared: %s.", table.Plural(added, "row"))
	}
	return nil
}

func (d *drift) compareRow(row *summary.Row, earlier *earlierRow) {
	fewest := min(row.Defined(), earlier.Defined())
	switch {
	case !d.usable(row):
		return
	case earlier.Defined() < 2:
		d.Failures.about(row, "the baseline's row is all undefined, so there is nothing to compare")
		return
	case fewest < minIntervalReplicates: // Fewer could catch next to nothing.
		d.Undecided.about(row, "each run needs at least %d defined replicates", minIntervalReplicates)
		return
	}
	if d.countsUndefined {
		z := measure.CompareRates(row.Undefined, row.Replicates, earlier.Undefined, earlier.Replicates)
		d.judge(row, scenario.UndefinedShare, row.UndefinedShare().Value, earlier.UndefinedShare().Value, z)
	}

	// More replicates meet rarer datasets, so a longer baseline may be unreliable where this run is not.
	unreliable := row.Unreliable || row.Cell.Unreliable(row.Series.Method, earlier.Replicates)
	for _, m := range d.measures {
		switch now, before := row.Of(m), earlier.Of(m); {
		case m.Fragile && unreliable:
			d.skip(row, m, fewRows)
		case math.IsNaN(before.Value + before.MCSE):
			d.unknown[m] = d.unknown[m] || !math.IsNaN(now.Value+now.MCSE)
		case math.IsNaN(now.Value + now.MCSE):
			d.Failures.about(row, "%s is NA, but %.5g in the baseline", m.Name, before.Value)
		case m.Scale == measure.Positive && fewest < minLogReplicates:
			d.skip(row, m, fmt.Sprintf("it rests on fewer than %d replicates", minLogReplicates))
		default:
			z, se := compare(m.Scale, now, before, row.Defined(), earlier.Defined())
			d.judge(row, m.Name, now.Value, before.Value, z)
			d.largestSE[m] = max(d.largestSE[m], se)
		}
	}
}

// compare gives the z of a measure in a run of n replicates against a baseline of m, and the SE that their difference
// has if nothing has changed.
func compare(scale measure.Scale, now, before measure.Estimate, n, m int64) (z, se float64) {
	switch {
	case scale == measure.Share: // Half an event is added, so that a share of 0 has an SE too.
		events, earlierEvents := measure.Events(now.Value, n), measure.Events(before.Value, m)
		share := (float64(earlierEvents) + 0.5) / float64(m+1)
		se = math.Sqrt(share * (1 - share) * (1/float64(n) + 1/float64(m)))
		return measure.CompareRates(events, n, earlierEvents, m), se
	case scale != measure.Positive:
		// This takes the larger of Welch's SE and the pooled one, since either alone can be too small. A measure such
		// as the false discovery rate is 0 in most tables. If the short run meets only zeros, its MCSE is far too
		// small, and so is Welch's SE. If it meets several rare values, the pooled SE is, as it leans on the long run's
		// spread. Each run's variance is its count times MCSE², so the pooled s²·(1/n + 1/m) is
		// MCSE_now²·n/m + MCSE_before²·m/n.
		root := math.Sqrt(float64(n) / float64(m))
		pooled := math.Hypot(now.MCSE*root, before.MCSE/root)
		se = max(math.Hypot(now.MCSE, before.MCSE), pooled, leastRelativeSE*max(now.Value, before.Value))
		return (now.Value - before.Value) / max(se, math.SmallestNonzeroFloat64), se
	case now.Value == 0 || before.Value == 0: // Every replicate gave 0, which has no logarithm.
		return (now.Value - before.Value) / max(now.MCSE, before.MCSE, math.SmallestNonzeroFloat64), 0
	}
	// The difference is log(now/before). By the delta method, the SE of log x is MCSE(x)/x.
	se = max(math.Hypot(now.MCSE/now.Value, before.MCSE/before.Value), leastRelativeSE)
	return math.Log(now.Value/before.Value) / se, se
}

func (d *drift) judge(row *summary.Row, name string, now, before, z float64) {
	if math.Abs(z) <= d.threshold {
		d.Passed++
	} else {
		d.Failures.about(row, "%s is %.5g, but %.5g in the baseline, z = %.1f", name, now, before, z)
	}
}

// describe says what the comparison could catch, and what it left out. A drift of threshold + z90 standard errors
// gives a z past the threshold 9 times in 10.
func (d *drift) describe(rows int) {
	var caught, unknown []string
	for _, m := range d.measures {
		switch size := (d.threshold + z90) * d.largestSE[m]; {
		case size == 0:
		case m.Scale != measure.Positive:
			caught = append(caught, table.Brief(size)+" in "+m.Name)
		default:
			caught = append(caught, fmt.Sprintf("%.1f%% in %s", 100*math.Expm1(size), m.Name))
		}
		if d.unknown[m] {
			unknown = append(unknown, m.Name)
		}
	}
	note := fmt.Sprintf("Against the baseline: %s, failing at |z| above %.2f.", table.Plural(rows, "row"), d.threshold)
	if caught != nil {
		note += " In every row it would catch, 9 times in 10, a drift of " + strings.Join(caught, ", or ") + "."
	}
	d.note("%s", note)
	if unknown != nil {
		d.note("NA in some rows of the baseline, and so not compared there: %s.", strings.Join(unknown, ", "))
	}
}
