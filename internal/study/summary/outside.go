package summary

import (
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// New summarises a run's tallies. Each outside statistic in them, one that another program computed, becomes a series.
func New(s *scenario.Scenario, tallies []*measure.Cell) (*Summary, error) {
	summary := newSummary(s, false)
	return summary, summary.addTallies(tallies)
}

// OfEstimates is [New] for tallies of a file of estimates, whose statistics replace the scenario's.
func OfEstimates(s *scenario.Scenario, tallies []*measure.Cell) (*Summary, error) {
	summary := newSummary(s, true)
	return summary, summary.addTallies(tallies)
}

// newSummary copies the scenario, so that series can be added to it.
func newSummary(s *scenario.Scenario, fromFile bool) *Summary {
	own := *s
	own.Series, own.Statistics = slices.Clip(s.Series), slices.Clip(s.Statistics)
	if fromFile {
		own.Series, own.Statistics = nil, nil
	}
	summary := &Summary{Scenario: &own, fromFile: fromFile}
	if summary.hasEffect() {
		summary.twins = s.Twins()
	}
	if s.AdjustPower {
		summary.exactTwins = s.ExactTwins()
	}
	return summary
}

// External reports whether the estimates came from a file.
func (s *Summary) External() bool { return s.fromFile }

// maxOutside is the most statistics and α's that other programs may give in a run.
const maxOutside = 1000

// CheckOutside refuses a count of outside series that is too many, alone or with the scenario's own.
func CheckOutside(s *scenario.Scenario, own, outside int) error {
	if outside > maxOutside || (own+outside)*len(s.Cells)*len(s.Levels) > scenario.MaxRows {
		return input.Errorf("too many statistics and α's: the limits are %d, and %d summary rows",
			maxOutside, scenario.MaxRows)
	}
	return nil
}

func (s *Summary) addTallies(tallies []*measure.Cell) error {
	s.Tallies = tallies
	own := len(s.Series)
	var known []*measure.Outside
	for _, tally := range tallies {
		for i := range tally.Outside {
			if theirs := &tally.Outside[i]; !slices.ContainsFunc(known, theirs.Same) {
				known = append(known, theirs)
				s.addSeries(outsideSeries(theirs))
			}
		}
		if err := CheckOutside(s.Scenario, own, len(known)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Summary) addSeries(series scenario.Series) {
	s.Series = append(s.Series, series)
	if !slices.Contains(s.Statistics, series.Statistic) {
		s.Statistics = append(s.Statistics, series.Statistic)
	}
}

// outsideSeries is the series of an outside tally, and identity goes back from the series to the tally's name.
func outsideSeries(theirs *measure.Outside) scenario.Series {
	series := scenario.NewSeries(method.NewOutside(theirs.Name))
	series.Alpha = scenario.Value{Word: theirs.AlphaRule}
	if theirs.AlphaRule == "" {
		series.Alpha.Number = theirs.Alpha
	}
	return series
}

func identity(series scenario.Series) *measure.Outside {
	return &measure.Outside{Name: series.Statistic, AlphaRule: series.Alpha.Word, Alpha: series.Alpha.Number}
}
