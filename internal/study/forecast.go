package study

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// Describe words the size of a scenario's work in a sentence or two.
func Describe(s *scenario.Scenario) string {
	text := fmt.Sprintf("%s: %s × %s = %s.", s.Name, table.Plural(len(s.Cells), "cell"),
		table.Plural(s.Replicates, "replicate"), table.Plural(int64(len(s.Cells))*s.Replicates, s.Noun()))
	if s.Key("sampler") != nil {
		var samplers []string
		cells := s.Samplers()
		for _, sampler := range slices.Sorted(maps.Keys(cells)) {
			samplers = append(samplers, fmt.Sprintf("%s for %s", sampler, table.Plural(cells[sampler], "cell")))
		}
		text += " Sampler: " + strings.Join(samplers, ", ") + "."
	}
	return table.Wrap(text, "  ")
}

// Work is something that is done to a scenario, such as simulating or tuning it.
type Work struct {
	// Costs gives the work of one replicate of each cell, in any unit.
	Costs func(*scenario.Scenario) []float64
	Do    func(context.Context, engine.Pool, *scenario.Scenario) error
}

// Simulating is the work of a [Run], less that of any command.
var Simulating = Work{
	Costs: func(s *scenario.Scenario) []float64 { return s.Job(engine.Options{}).Costs },
	Do: func(ctx context.Context, pool engine.Pool, s *scenario.Scenario) error {
		_, err := s.Job(engine.Options{}).Tally(ctx, pool)
		return err
	},
}

// Sizes of the trials that time a scenario.
const (
	trialsOfEachKind = 4
	trialDuration    = 15 * time.Millisecond
	// longerThanAnyWait is a time that even a busy machine doesn't spend waiting for a core.
	longerThanAnyWait = 300 * time.Millisecond
)

// Forecast is the seconds that the work would take on one worker. A cost is only a model, and what a unit of it takes
// differs from method to method. So it times a few groups of each kind, and scales each up to its neighbours.
func (w Work) Forecast(ctx context.Context, s *scenario.Scenario) (seconds float64, err error) {
	costs := w.Costs(s)
	for _, groups := range kindsOf(s) {
		for similar := range slices.Chunk(groups, (len(groups)+trialsOfEachKind-1)/trialsOfEachKind) {
			perCost, err := w.trial(ctx, s.Shrunk(similar[len(similar)/2]...))
			if err != nil {
				return 0, err
			}
			for _, cell := range slices.Concat(similar...) {
				seconds += perCost * costs[cell] * float64(s.Replicates)
			}
		}
	}
	return seconds, nil
}

// kindsOf sorts the groups of cells that share their datasets, so that within a kind a unit of cost takes as long.
func kindsOf(s *scenario.Scenario) map[string][][]int {
	kinds := map[string][][]int{}
	for _, group := range s.Job(engine.Options{}).Groups {
		kind := s.Cells[group[0]].Pace()
		for _, cell := range group {
			kind += " " + s.Cells[cell].Imputation.Name
		}
		kinds[kind] = append(kinds[kind], group)
	}
	return kinds
}

// trial measures the seconds that one unit of group's cost takes. It times one replicate, which is mostly setting up,
// and then R of them, with R growing fourfold until the time stands well clear of that. The result is (time of R − time
// of 1)/((R − 1)·cost of one replicate), in which the setting up cancels.
func (w Work) trial(ctx context.Context, group *scenario.Scenario) (float64, error) {
	group.Replicates = 1
	costOfOne := floats.Sum(w.Costs(group))
	single, err := w.time(ctx, group, 0)
	if err != nil || single > longerThanAnyWait { // Methods as slow as that dwarf the setting up.
		return single.Seconds() / costOfOne, err
	}
	enough := single + max(trialDuration, single)
	if group.Shuffles() { // Most of the time goes to a few datasets, and the trial must meet several of them.
		enough = max(enough, longerThanAnyWait)
	}
	for {
		group.Replicates *= 4
		elapsed, err := w.time(ctx, group, enough)
		if err != nil || elapsed > enough {
			return (elapsed - single).Seconds() / (costOfOne * float64(group.Replicates-1)), err
		}
	}
}

// time does the work on s up to three times, and returns the shortest timing. The first also builds lookup tables, and
// on a busy machine any may wait for a core; scaled up, either would turn seconds into hours. It stops early once the
// shortest is at most brief, or is too long for a wait to explain.
func (w Work) time(ctx context.Context, s *scenario.Scenario, brief time.Duration) (time.Duration, error) {
	var timings []time.Duration
	for {
		start := time.Now()
		err := w.Do(ctx, engine.Pool{Workers: 1}, s)
		timings = append(timings, time.Since(start))
		shortest := slices.Min(timings)
		if err != nil || len(timings) == 3 || shortest <= brief || shortest > longerThanAnyWait {
			return shortest, err
		}
	}
}

// Duration words a time in its most natural unit.
func Duration(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}} {
		if seconds >= 2*unit.seconds {
			return fmt.Sprintf("%.1f %s", seconds/unit.seconds, unit.name)
		}
	}
	return fmt.Sprintf("%.1f seconds", max(seconds, 0.1))
}
