package summary

import (
	"math"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// New summarises a run's tallies, which it takes over. Each outside statistic in them becomes a series.
func New(s *scenario.Scenario, tallies []*measure.Cell) (*Summary, error) {
	extended := *s
	extended.Series, extended.Statistics = slices.Clone(s.Series), slices.Clone(s.Statistics)
	summary := &Summary{Scenario: &extended, Tallies: tallies}
	return summary, summary.addOutside()
}

// OfEstimates is [New] for tallies of a file of estimates, whose statistics replace the scenario's.
func OfEstimates(s *scenario.Scenario, tallies []*measure.Cell) (*Summary, error) {
	emptied := *s
	emptied.Series, emptied.Statistics = nil, nil
	summary := &Summary{Scenario: &emptied, Tallies: tallies, fromFile: true}
	return summary, summary.addOutside()
}

// External reports whether the estimates came from a file.
func (s *Summary) External() bool { return s.fromFile }

// MaxOutside is the most statistics and α's that other programs may give in a run.
const MaxOutside = 1000

// CheckOutside refuses so many outside series beside a scenario's own, if they are too many.
func CheckOutside(s *scenario.Scenario, own, outside int) error {
	if outside > MaxOutside || (own+outside)*len(s.Cells)*len(s.Levels) > scenario.MaxRows {
		return input.Errorf("too many statistics and α's: the limits are %d, and %d summary rows",
			MaxOutside, scenario.MaxRows)
	}
	return nil
}

func (s *Summary) addOutside() error {
	own := len(s.Series)
	var known []*measure.Outside
	place := func(theirs *measure.Outside) int { return slices.IndexFunc(known, theirs.Same) }
	for _, tally := range s.Tallies {
		for i := range tally.Outside {
			if theirs := &tally.Outside[i]; place(theirs) < 0 {
				known = append(known, theirs)
				s.addSeries(theirs)
			}
		}
		if err := CheckOutside(s.Scenario, own, len(known)); err != nil {
			return err
		}
	}
	if len(known) == 0 {
		return nil
	}
	for _, tally := range s.Tallies {
		for range known {
			tally.Statistics = append(tally.Statistics, measure.NewStatistic(len(s.Levels)))
		}
		reported := make([]int64, len(s.Series))
		for i := range tally.Outside {
			series := own + place(&tally.Outside[i])
			tally.Statistics[series], reported[series] = tally.Outside[i].Statistic, tally.Outside[i].Lines
		}
		s.reported = append(s.reported, reported)
	}
	return nil
}

func (s *Summary) addSeries(theirs *measure.Outside) {
	series := scenario.NewSeries(method.NewOutside(theirs.Name))
	series.Alpha = scenario.Value{Number: theirs.Alpha}
	if theirs.AlphaRule != "" {
		series.Alpha = scenario.Value{Word: theirs.AlphaRule}
	}
	s.Series = append(s.Series, series)
	if !slices.Contains(s.Statistics, theirs.Name) {
		s.Statistics = append(s.Statistics, theirs.Name)
	}
}

func outsideNames(all []scenario.Series) (names []string) {
	for _, series := range all {
		if series.Method.Origin == method.Outside && !slices.Contains(names, series.Statistic) {
			names = append(names, series.Statistic)
		}
	}
	return names
}

// ExternalImputation stands for the imputation of another program.
const ExternalImputation = "external"

// outsideValue is a cell key's value for another program's statistic, which never met the scenario's imputer.
// A swept key keeps its value even so, since it is what tells the cells apart.
func (s *Summary) outsideValue(cell *scenario.Cell, key *scenario.Key) scenario.Value {
	swept := func(axis scenario.Axis) bool { return slices.Contains(axis.Keys, key) }
	switch {
	case slices.ContainsFunc(s.Axes, swept):
	case key.Name == "imputation":
		return scenario.Value{Word: ExternalImputation}
	case key.Name == "noise":
		return scenario.Value{Number: math.NaN()}
	case key.Name == "sampler":
		return scenario.Value{Word: string(engine.Rows)} // As the dataset command draws them.
	}
	return key.Resolved(cell)
}
