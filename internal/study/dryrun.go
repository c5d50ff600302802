package study

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// Sizes of the trial that times a scenario.
const (
	trialsOfEachKind  = 4
	trialDuration     = 15 * time.Millisecond
	longerThanAnyWait = 300 * time.Millisecond
	listedCells       = 20
)

// Forecast describes a scenario's work, without doing it.
type Forecast struct {
	Text    string
	Seconds float64 // On one worker.
}

// NewForecast times a few cells of each kind.
func NewForecast(ctx context.Context, s *scenario.Scenario, listCells bool) (forecast Forecast, err error) {
	if forecast.Seconds, err = timeToSimulate(ctx, s); err != nil {
		return Forecast{}, err
	}
	var samplers []string
	cells := s.Samplers()
	for _, sampler := range slices.Sorted(maps.Keys(cells)) {
		samplers = append(samplers, fmt.Sprintf("%s for %s", sampler, table.Plural(cells[sampler], "cell")))
	}
	forecast.Text = table.Wrap(fmt.Sprintf("%s: %s × %s = %s. Sampler: %s.", s.Name, table.Plural(len(s.Cells), "cell"),
		table.Plural(s.Replicates, "replicate"), table.Plural(int64(len(s.Cells))*s.Replicates, "dataset"),
		strings.Join(samplers, ", ")), "  ")
	if listCells {
		forecast.Text += table.Wrap(s.ImputerText()+" "+s.PopulationText(), "  ")
		for i := range min(len(s.Cells), listedCells) {
			forecast.Text += table.Wrap(fmt.Sprintf("%s: %s", s.CellName(i), s.Cells[i].Sampler), "  ")
		}
		if len(s.Cells) > listedCells {
			forecast.Text += fmt.Sprintf("… and %s more\n", table.Grouped(len(s.Cells)-listedCells))
		}
	}
	if s.Loader.Command {
		forecast.Text += table.Wrap(fmt.Sprintf("The command would start %s. Its own time is not counted below.",
			table.Plural(batches(s), "time")), "")
	}
	return forecast, nil
}

func batches(s *scenario.Scenario) (count int64) {
	for i := range s.Cells {
		count += s.Cells[i].Blocks(s.Replicates)
	}
	return count
}

// kindsOf sorts groups of cells so that, within a kind, a unit of their cost takes about as long.
// An effect matters, since a permutation test shuffles only where its p is small.
func kindsOf(s *scenario.Scenario) map[string][]engine.Group {
	kinds := map[string][]engine.Group{}
	for _, group := range new(s.Scoring(false)).Grouped().Groups() {
		first := &s.Cells[group[0]]
		kind := fmt.Sprint(first.Sampler, first.Population.SpareHelpers > 0, first.Work > 0 && isPlain(first))
		for _, cell := range group {
			kind += " " + s.Cells[cell].Imputation.Name
		}
		kinds[kind] = append(kinds[kind], group)
	}
	return kinds
}

// isPlain reports whether a cell's effect is so many standard errors that most datasets show it.
func isPlain(cell *scenario.Cell) bool {
	const standardErrors = 2
	p, variance := &cell.Population, 0.0
	for class := range p.Classes {
		variance += p.SD(class) * p.SD(class) / p.ExpectedObserved(class)
	}
	return math.Abs(p.Effect()) > standardErrors*math.Sqrt(variance)
}

// timeToSimulate scales up a few trials of each kind.
func timeToSimulate(ctx context.Context, s *scenario.Scenario) (seconds float64, err error) {
	for _, groups := range kindsOf(s) {
		for similar := range slices.Chunk(groups, (len(groups)+trialsOfEachKind-1)/trialsOfEachKind) {
			perCost, err := trial(ctx, s.Shrunk(similar[len(similar)/2]...))
			if err != nil {
				return 0, err
			}
			for _, group := range similar {
				for _, cell := range group {
					seconds += perCost * s.Cells[cell].Cost(s.Replicates)
				}
			}
		}
	}
	return seconds, nil
}

// trial measures the seconds that a unit of a group's cost takes.
func trial(ctx context.Context, group *scenario.Scenario) (float64, error) {
	group.Replicates = 1
	part, cost := group.Scoring(false), group.Cost()
	timed := func() (time.Duration, error) {
		start := time.Now()
		_, err := engine.Pool{Workers: 1}.Tally(ctx, part)
		return time.Since(start), err
	}
	if _, err := timed(); err != nil { // The first pass builds tables.
		return 0, err
	}
	// What one replicate takes is mostly the setting up, unless the methods are slow.
	single, err := timed()
	if err != nil {
		return 0, err
	}
	enough := single + max(trialDuration, single)
	if group.Shuffles() { // Most of the time goes to a few datasets, and the trial must meet several of them.
		enough = max(enough, longerThanAnyWait)
	}
	for {
		part.Replicates *= 4
		elapsed, err := LongAgain(timed, enough)
		if err != nil || elapsed > enough {
			return (elapsed - single).Seconds() / (cost * float64(part.Replicates-1)), err
		}
	}
}

// LongAgain is the shortest of a few timings, and stops at one that is not long. On a busy machine, a few
// microseconds of work can wait many milliseconds for a core, and scaled up that would turn seconds into hours.
func LongAgain(timed func() (time.Duration, error), long time.Duration) (shortest time.Duration, err error) {
	const mostTimings = 3
	shortest, err = timed()
	for i := 1; i < mostTimings && err == nil && shortest > long && shortest < longerThanAnyWait; i++ {
		var again time.Duration
		again, err = timed()
		shortest = min(shortest, again)
	}
	return shortest, err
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
