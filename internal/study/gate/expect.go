package gate

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

func matchExpectations(run *summary.Summary) ([][]rowIndex, error) {
	matched := make([][]rowIndex, len(run.Expect))
	var faults []error
	for i := range run.Expect {
		entry := &run.Expect[i]
		name := entry.Statistic
		if builtIn, err := scenario.Lookup("statistics").Parse(name); err == nil && !slices.Contains(run.Statistics, name) {
			name = builtIn.Word // Any spelling that the statistics key takes.
		}
		if !slices.Contains(run.Statistics, name) {
			faults = append(faults, entry.Fault("the run has no statistic %s, only %s; %s",
				input.Quote(entry.Statistic), input.Shorten(strings.Join(run.Statistics, ", "), 200), input.Nearest(name, run.Statistics)))
			continue
		}
		for cell := range run.Cells {
			for series := range run.Series {
				for level := range run.Levels {
					if index := (rowIndex{cell, series, level}); run.Series[series].Statistic == name && meets(run, index, entry.Where) {
						matched[i] = append(matched[i], index)
					}
				}
			}
		}
		if matched[i] == nil {
			faults = append(faults, entry.Fault("where matches no row of %s", name))
		}
	}
	return matched, errors.Join(faults...)
}

func meets(run *summary.Summary, index rowIndex, conditions []scenario.Condition) bool {
	cell, series := &run.Cells[index.cell], run.Series[index.series]
	for _, c := range conditions {
		var value scenario.Value
		switch {
		case c.Key == scenario.LevelKey:
			value.Number = run.Levels[index.level]
		case c.Key == scenario.AlphaKey && c.Value.Word != "":
			value = series.Alpha
		case c.Key == scenario.AlphaKey:
			value.Number = series.AlphaIn(cell)
		default:
			value = c.Key.Resolved(cell)
		}
		if value.Word != c.Value.Word || !(math.Abs(value.Number-c.Value.Number) <= 1e-12*math.Abs(value.Number)) {
			return false
		}
	}
	return true
}

func (o *Outcome) judgeEntry(run *summary.Summary, entry *scenario.Expectation, rows []rowIndex) error {
	skipped := 0
	for _, index := range rows {
		row := run.Row(index.cell, index.series, index.level)
		if !o.usable(row) {
			continue
		}
		for _, band := range entry.Bands {
			if band.Measure == scenario.VarianceRatio && row.Unreliable {
				o.skipRatio(row, fewRows)
				skipped++
			} else {
				o.judgeBand(row, band)
			}
		}
	}
	if skipped > 0 && skipped == len(rows)*(len(entry.Bands)-1) {
		return entry.Fault("every variance_ratio that this entry covers is unreliable, as %s, so it compares nothing; give it a rejection_rate", fewRows)
	}
	return nil
}

// minIntervalReplicates is the least at which a normal 95% interval is trusted.
const minIntervalReplicates = 100

func (o *Outcome) judgeBand(row *summary.Row, band scenario.Band) {
	var measured measure.Estimate
	var low, high float64
	switch band.Measure {
	case scenario.RejectionRate:
		measured, low, high = row.Rejection.Estimate, row.Rejection.Low, row.Rejection.High
	case scenario.UndefinedShare: // Held to its band as counted: a limit of 0 could never hold an interval.
		measured = measure.NewRate(row.Undefined, row.Replicates).Estimate
		low, high = measured.Value, measured.Value
	case scenario.VarianceRatio:
		measured = row.VarianceRatio
		low, high = measured.Interval(measure.Z95)
	case scenario.Bias:
		measured = row.Bias
		low, high = measured.Interval(measure.Z95)
	}
	if (band.Measure == scenario.VarianceRatio || band.Measure == scenario.Bias) && row.Defined() < minIntervalReplicates {
		o.Undecided = append(o.Undecided, fmt.Sprintf("%s: %s needs at least %d defined replicates for its interval to hold", row.Name(), band.Measure, minIntervalReplicates))
		return
	}
	if low >= band.Low && high <= band.High {
		o.Passed++
		return
	}
	edge := band.Low
	if math.Abs(measured.Value-band.High) < math.Abs(measured.Value-band.Low) {
		edge = band.High
	}
	if measured.MCSE == 0 && high > low { // A rate of 0 or 1 has an interval, but no SE.
		measured.MCSE = (high - low) / (2 * measure.Z95)
	}
	z := (measured.Value - edge) / measured.MCSE
	text := fmt.Sprintf("%s is %s, expected [%v, %v], z = %.1f", band.Measure, table.PlusMinus(measured.Value, measured.MCSE), band.Low, band.High, z)
	if !(high >= band.Low && low <= band.High) {
		o.fail(row, "%s", text)
		return
	}
	advice := "it is too near the edge for any number of replicates to decide"
	shortfall := (measure.Z95 + z90) / z
	if needed := float64(row.Replicates) * shortfall * shortfall; needed <= engine.MaxReplicates {
		step := math.Pow(10, math.Floor(math.Log10(needed))-1)
		advice = fmt.Sprintf("about %.0f replicates would decide it", math.Ceil(needed/step)*step)
	}
	o.Undecided = append(o.Undecided, fmt.Sprintf("%s: %s; %s", row.Name(), text, advice))
}
