package gate

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// minRatioReplicates is the least at which a ratio's error is normal as far into the tail as the threshold.
const minRatioReplicates = 1000

// measuresCompared is the rate, the ratio and the undefined share.
const measuresCompared = 3

func (o *Outcome) judgeBaseline(run *summary.Summary, b *baseline, falseAlarms float64) {
	o.Failures = append(o.Failures, b.gone...)
	comparisons := measuresCompared * len(b.rows)
	threshold := -distuv.UnitNormal.Quantile(falseAlarms / float64(2*comparisons)) // Bonferroni, two-sided.
	matched := map[rowIndex]bool{}
	var rateSE, logRatioSE float64 // The largest of any comparison.

	for _, earlier := range b.rows {
		matched[earlier.rowIndex] = true
		row := run.Row(earlier.cell, earlier.series, earlier.level)
		if !o.usable(row) {
			continue
		}
		compare := func(name string, now, before, z float64) {
			if math.Abs(z) <= threshold {
				o.Passed++
			} else {
				o.fail(row, "%s is %.5g, but %.5g in the baseline, z = %.1f", name, now, before, z)
			}
		}
		compareShares := func(name string, events, trials, earlierEvents, earlierTrials int64) {
			compare(name, float64(events)/float64(trials), float64(earlierEvents)/float64(earlierTrials), measure.CompareRates(events, trials, earlierEvents, earlierTrials))
		}
		defined, earlierDefined := row.Defined(), earlier.replicates-earlier.undefined
		if earlierDefined < 2 {
			o.fail(row, "the baseline's row is all undefined, so there is nothing to compare")
			continue
		}
		if min(defined, earlierDefined) < minIntervalReplicates { // So few could catch next to nothing.
			o.Undecided = append(o.Undecided, fmt.Sprintf("%s: each run needs at least %d defined replicates", row.Name(), minIntervalReplicates))
			continue
		}
		compareShares(scenario.UndefinedShare, row.Undefined, row.Replicates, earlier.undefined, earlier.replicates)
		compareShares(scenario.RejectionRate, int64(math.Round(row.Rejection.Value*float64(defined))), defined, earlier.rejections, earlierDefined)
		rate := (float64(earlier.rejections) + 0.5) / float64(earlierDefined+1)
		rateSE = max(rateSE, math.Sqrt(rate*(1-rate)*(1/float64(defined)+1/float64(earlierDefined))))

		switch now, before := row.VarianceRatio, earlier.ratio; {
		case row.Unreliable || earlier.unreliable:
			o.skipRatio(row, fewRows)
		case min(defined, earlierDefined) < minRatioReplicates:
			o.skipRatio(row, fmt.Sprintf("it rests on fewer than %d replicates", minRatioReplicates))
		default: // On the log scale, where the error is nearer normal.
			se := math.Hypot(now.MCSE/now.Value, before.MCSE/before.Value)
			compare(scenario.VarianceRatio, now.Value, before.Value, math.Log(now.Value/before.Value)/se)
			logRatioSE = max(logRatioSE, se)
		}
	}

	note := fmt.Sprintf("Against the baseline: %s, failing at |z| above %.2f. In every row it would catch, 9 times in 10, a drift of %s in the rate",
		table.Plural(len(b.rows), "row"), threshold, table.Brief((threshold+z90)*rateSE))
	if logRatioSE > 0 {
		note += fmt.Sprintf(", or of %.1f%% in the variance ratio", 100*math.Expm1((threshold+z90)*logRatioSE))
	}
	o.Notes = append(o.Notes, note+".")
	if added := run.Len() - len(matched); added > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("Not in the baseline, and so not compared: %s.", table.Plural(added, "row")))
	}
}
