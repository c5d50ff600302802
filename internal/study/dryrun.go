package study

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/scenario"
)

// Sizes of the trial that times a scenario.
const (
	trialCells    = 4
	trialDuration = 15 * time.Millisecond
	trialLargestN = 100_000 // Cost is linear in n from well below this.
	listedCells   = 20
)

// Forecast describes a scenario's work, without doing it.
type Forecast struct {
	Text    string
	Seconds float64 // On one worker.
}

// NewForecast times a few cells of each sampler.
func NewForecast(ctx context.Context, s *scenario.Scenario, listCells bool) (Forecast, error) {
	bySampler := map[engine.Sampler][]int{}
	for i := range s.Cells {
		bySampler[s.Cells[i].Sampler] = append(bySampler[s.Cells[i].Sampler], i)
	}
	var forecast Forecast
	var samplers []string
	tests := student.NewTests(s.Levels)
	for _, sampler := range slices.Sorted(maps.Keys(bySampler)) {
		cells := bySampler[sampler]
		samplers = append(samplers, fmt.Sprintf("%s for %s", sampler, table.Plural(len(cells), "cell")))
		for group := range slices.Chunk(cells, (len(cells)+trialCells-1)/trialCells) {
			perCost, err := trial(ctx, s.Job(group[len(group)/2], tests))
			if err != nil {
				return Forecast{}, err
			}
			for _, cell := range group {
				forecast.Seconds += perCost * s.Cells[cell].Cost(s.Replicates)
			}
		}
	}
	forecast.Text = table.Wrap(fmt.Sprintf("%s: %s × %s = %s. Sampler: %s.", s.Name, table.Plural(len(s.Cells), "cell"),
		table.Plural(s.Replicates, "replicate"), table.Plural(int64(len(s.Cells))*s.Replicates, "dataset"), strings.Join(samplers, ", ")), "  ")
	if listCells {
		forecast.Text += table.Wrap(s.ImputerText()+" "+s.PopulationText(), "  ")
		for i := range min(len(s.Cells), listedCells) {
			forecast.Text += table.Wrap(fmt.Sprintf("%s: %s", s.CellName(i), s.Cells[i].Sampler), "  ")
		}
		if len(s.Cells) > listedCells {
			forecast.Text += fmt.Sprintf("… and %s more\n", table.Grouped(len(s.Cells)-listedCells))
		}
	}
	return forecast, nil
}

// trial measures the seconds that a unit of a job's cost takes.
func trial(ctx context.Context, job *engine.Job) (float64, error) {
	cell := *job.Cell
	for i := range cell.Population.Classes {
		cell.Population.Classes[i].N = min(cell.Population.Classes[i].N, trialLargestN)
	}
	job.Cell = &cell
	for job.Replicates = 1; ; job.Replicates *= 4 {
		start := time.Now()
		if _, err := (engine.Pool{Workers: 1}).Tally(ctx, []*engine.Job{job}); err != nil {
			return 0, err
		}
		if elapsed := time.Since(start); elapsed > trialDuration && job.Replicates > 1 { // The first pass builds tables.
			return elapsed.Seconds() / cell.Cost(job.Replicates), nil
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
