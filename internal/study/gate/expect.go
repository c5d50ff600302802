package gate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// minIntervalReplicates is the least at which a normal 95% interval is trusted.
const minIntervalReplicates = 100

func (o *Outcome) judgeEntry(row *summary.Row, set *measure.Set, e *entry) {
	if !slices.Contains(e.Verdicts, measure.Undefined) && !o.usable(row) {
		return
	}
	if e.Verdicts != nil {
		o.judgeVerdict(row, set.Judged, e.Verdicts)
		e.compared = true
	}
	if row.Verdict == measure.Undefined { // As the entry allows.
		return
	}
	for _, band := range e.Bands {
		switch m := set.Named(band.Measure); {
		case m == nil: // The undefined share is held to its band as counted: a limit of 0 could never hold an interval.
			share := row.UndefinedShare()
			o.judgeBand(row, band, measure.Share, measure.Rate{Estimate: share, Low: share.Value, High: share.Value})
		case m.Fragile && row.Unreliable:
			o.skip(row, m, fewRows)
			e.skipped = m.Name
		default:
			o.judgeMeasure(row, m, band)
			e.compared = true
		}
	}
}

func (o *Outcome) judgeVerdict(row *summary.Row, judged *measure.Measure, expected []measure.Verdict) {
	line := func() string {
		names := strings.ReplaceAll(strings.Trim(fmt.Sprint(expected), "[]"), " ", " or ")
		return fmt.Sprintf("%s: verdict is %s, expected %s; %s is %s", row.Name(), row.Verdict,
			names, judged.Name, table.PlusMinus(row.Judged.Value, row.Judged.MCSE))
	}
	isAboutLevel := func(v measure.Verdict) bool { return v != measure.Power && v != measure.Undefined }
	switch {
	case slices.Contains(expected, row.Verdict):
		o.Passed++
	case row.Verdict == measure.Inconclusive && slices.ContainsFunc(expected, isAboutLevel):
		o.Undecided.add(func() string { return line() + "; more replicates may decide it" })
	default:
		o.Failures.add(line)
	}
}

func (o *Outcome) judgeMeasure(row *summary.Row, m *measure.Measure, band scenario.Band) {
	measured := row.Of(m)
	switch {
	case math.IsNaN(measured.Value + measured.MCSE):
		o.Failures.about(row, "%s is NA for this statistic, so there is nothing to compare", m.Name)
	case m.Scale != measure.Share && row.Defined() < minIntervalReplicates:
		o.Undecided.about(row, "%s needs at least %d defined replicates for its interval to hold",
			m.Name, minIntervalReplicates)
	default:
		low, high := row.Interval(m)
		o.judgeBand(row, band, m.Scale, measure.Rate{Estimate: measured, Low: low, High: high})
	}
}

// judgeBand passes an interval that is inside the band, and fails one that is wholly outside.
func (o *Outcome) judgeBand(row *summary.Row, band scenario.Band, scale measure.Scale, measured measure.Rate) {
	low, high := measured.Low, measured.High
	if low >= band.Low && high <= band.High {
		o.Passed++
		return
	}
	edge := band.Low // The one that the interval crosses or, if it crosses both, the nearer.
	highIsNearer := math.Abs(measured.Value-band.High) < math.Abs(measured.Value-band.Low)
	if low >= band.Low || high > band.High && highIsNearer {
		edge = band.High
	}
	if measured.MCSE == 0 && high > low { // A rate of 0 or 1 has an interval, but no SE.
		measured.MCSE = (high - low) / (2 * measure.Z95)
	}
	z := (measured.Value - edge) / measured.MCSE
	line := func() string {
		return fmt.Sprintf("%s: %s is %s, expected [%v, %v], z = %.1f",
			row.Name(), band.Measure, table.PlusMinus(measured.Value, measured.MCSE), band.Low, band.High, z)
	}
	if high < band.Low || low > band.High {
		o.Failures.add(line)
		return
	}
	spreadAtEdge := 1.0
	if scale == measure.Share { // Its interval asks how the share would vary at the edge.
		spreadAtEdge = math.Sqrt(edge*(1-edge)/float64(row.Defined())) / measured.MCSE
	}
	o.Undecided.add(func() string { return line() + "; " + advice(row.Replicates, z, spreadAtEdge) })
}

// advice says how many replicates might decide an estimate that is z standard errors from a band's edge. The interval
// clears the edge 9 times in 10 once |z| reaches 1.96·spreadAtEdge + z90, where spreadAtEdge is the SE that a value at
// the edge would have, over the estimate's own. Errors shrink as 1/√replicates, so
//
//	needed = replicates·((1.96·spreadAtEdge + z90)/z)²
//
// rounded up to two digits. Where |z| is under 1, the distance is mostly noise, and no count is given.
func advice(replicates int64, z, spreadAtEdge float64) string {
	shortfall := (measure.Z95*spreadAtEdge + z90) / z
	needed := float64(replicates) * shortfall * shortfall
	if !(math.Abs(z) >= 1) || needed > engine.MaxReplicates {
		return "more replicates may decide it, but this run can't say how many"
	}
	step := math.Pow(10, math.Floor(math.Log10(needed))-1)
	return fmt.Sprintf("about %.0f replicates would decide it, if the true value is as measured",
		math.Ceil(needed/step)*step)
}
