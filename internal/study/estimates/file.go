package estimates

import (
	"context"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Score reads files of estimates of a scenario's datasets, and measures each statistic in them.
func Score(ctx context.Context, s *scenario.Scenario, paths ...string) (*summary.Summary, error) {
	all := Datasets{Cells: s.Cells, First: 1, Last: s.Replicates}
	t := newTallier(s, student.NewTests(s.Levels), all, "the scenario")
	for _, path := range paths {
		if err := t.readFile(ctx, path); err != nil {
			return nil, err
		}
	}
	tallies := make([]*measure.Cell, len(s.Cells))
	for i := range tallies {
		tallies[i] = &measure.Cell{Replicates: s.Replicates, Outside: t.tallies(i + 1)}
		if tallies[i].Outside == nil {
			return nil, input.At(strings.Join(paths, ", "), 0,
				"there are no estimates for %s; has the grid changed since the datasets were written?", s.CellName(i))
		}
	}
	return summary.OfEstimates(s, tallies)
}

func (t *tallier) readFile(ctx context.Context, path string) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return t.read(ctx, path, file)
}
