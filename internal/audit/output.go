package audit

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

type column = table.Column[Band]

// WriteCSV writes a row for all probes, and one for each band.
func (a *Audit) WriteCSV(w io.Writer) error {
	return table.Write(w, []column{
		{Name: "missing", Value: func(b Band) string { return b.Missing }},
		{Name: "probes", Value: func(b Band) string { return table.Count(int64(b.Probes)) }},
		{Name: "undefined", Value: func(b Band) string { return table.Count(int64(b.Undefined)) }},
		table.MeasureColumn("level", func(Band) float64 { return a.Level }),
		table.MeasureColumn("rejection_rate", func(b Band) float64 { return b.Rate.Value }),
		table.MeasureColumn("rejection_mcse", func(b Band) float64 { return b.Rate.MCSE }),
		table.MeasureColumn("rejection_low", func(b Band) float64 { return b.Rate.Low }),
		table.MeasureColumn("rejection_high", func(b Band) float64 { return b.Rate.High }),
		{Name: "verdict", Value: func(b Band) string { return string(b.Verdict) }},
	}, slices.Values(a.Bands()))
}

// Terminal is the answer, what it can't see, the rates, and what was done.
func (a *Audit) Terminal() string {
	bands := a.Bands()
	return strings.Join([]string{
		table.Wrap(a.answer(bands), ""), table.Wrap(blindSpot, ""), "  " + table.Printable(a.Compare) + "\n",
		grid(bands).String(), table.Wrap(a.Describe()+" "+a.method(), ""),
	}, "\n")
}

func grid(bands []Band) table.Grid {
	return table.NewGrid([]column{
		{Name: "missing", Value: func(b Band) string { return b.Missing }},
		{Name: "probes", Value: func(b Band) string { return table.Grouped(b.Probes) }},
		{Name: "undefined", Value: func(b Band) string { return table.Grouped(b.Undefined) }},
		{Name: "rate", Value: func(b Band) string { return twoDigits(b.Rate.Value) }},
		{Name: "95% interval", Value: func(b Band) string { return interval(b.Rate) }},
		{Name: "verdict", Value: func(b Band) string { return string(b.Verdict) }},
	}, bands)
}

func twoDigits(x float64) string {
	if x > 0 && x < 1 {
		return fmt.Sprintf("%#.2g", x)
	}
	return table.Brief(x)
}

func interval(rate measure.Rate) string {
	if math.IsNaN(rate.Low) {
		return table.NA
	}
	return twoDigits(rate.Low) + " to " + twoDigits(rate.High)
}

// answer gives the rate and its interval, and then what they show. It never clears the imputer.
func (a *Audit) answer(bands []Band) string {
	all := bands[0]
	if all.Verdict == measure.Undefined {
		return "There is no answer: once completed, the probes do not vary within the classes, so they have no t-test."
	}
	text := fmt.Sprintf("After this imputation, a t-test at level %v rejects the probes, shuffled copies of features "+
		"that differ only by chance, at a rate of %s (95%% interval %s). ",
		a.Level, twoDigits(all.Rate.Value), interval(all.Rate))
	switch {
	case all.Verdict == measure.Liberal:
		return text + fmt.Sprintf("That is %.1f times the level: it makes false positives on this table.",
			all.Rate.Value/a.Level)
	case all.Verdict == measure.Conservative:
		text += "That is under the level, which may cost power, and says nothing of the real features."
	case all.Verdict == measure.Calibrated:
		text += "That is within a tenth of the level, but only for the probes: it says nothing of the real features."
	case all.Rate.Low > a.Level:
		text += "It may make false positives on this table, but the interval is too wide to judge. " +
			"More --probes would tell."
	default:
		text += "That interval is too wide to judge. For it to lie within a tenth of the level takes " +
			a.probesToDecide() + " --probes or more."
	}
	for _, b := range bands[1:] {
		if b.Verdict == measure.Liberal {
			text += fmt.Sprintf(" Where %s is missing it makes false positives, at %s.",
				b.Missing, twoDigits(b.Rate.Value))
		}
	}
	return text
}

// probesToDecide is the fewest independent probes whose interval could fit in Bradley's band, which is the level
// give or take a tenth: level·(1 − level)/MCSE², at the MCSE whose interval just fills it.
func (a *Audit) probesToDecide() string {
	_, high := measure.BradleyBand(a.Level)
	mcse := (high - a.Level) / measure.Z95
	least := a.Level * (1 - a.Level) / (mcse * mcse)
	return roundedUp(least, 100)
}

func (a *Audit) method() string {
	return fmt.Sprintf("Each of %s added %s to the table: copies of features that have gaps, shuffled over the rows, "+
		"and so null. The command completed the table, and each probe got the ordinary t-test. The intervals allow "+
		"for the probes of a round failing together, and a verdict needs %s probes. Rows (samples) are taken to be "+
		"independent.", table.Plural(a.Rounds, "round"), table.Plural(len(a.probeNames), "probe"),
		roundedUp(measure.MinExpectedRejections/a.Level, 1))
}

func roundedUp(x, step float64) string {
	return table.Grouped(int64(min(step*math.Ceil(x/step), 1e18)))
}

// blindSpot is followed by the command [Audit.Compare].
const blindSpot = "Probes can't see three common causes of false positives: a class with more gaps, a class with " +
	"more spread, and real differences that an imputer passes on to correlated features. Shuffling takes all three " +
	"out of a probe, so the real features can fare much worse. compare keeps them, and measures the same imputer on " +
	"this table:"

// Warnings are what a user must know before trusting the rate.
func (a *Audit) Warnings() (warnings []string) {
	if undefined := a.band("", a.probes).Undefined; undefined > 0 {
		warnings = append(warnings, fmt.Sprintf("the rate leaves out %s of %s, which once completed did not vary "+
			"within the classes, and so had no t-test", table.Grouped(undefined), table.Plural(len(a.probes), "probe")))
	}
	if a.altered {
		warnings = append(warnings, fmt.Sprintf("the command changes observed values, or moves them among the rows. "+
			"The probes are tested as it printed them, by its column %s", input.Quote(a.Target)))
	}
	if empty := len(a.Features) - len(a.sent); empty > 0 {
		warnings = append(warnings, "the command was not given "+table.Plural(empty, "feature")+" with no value at all")
	}
	return append(warnings, a.Table.Warnings...)
}
