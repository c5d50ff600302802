package estimates

import (
	"context"
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Score reads files of estimates of a scenario's datasets, and measures each statistic in them.
func Score(ctx context.Context, s *scenario.Scenario, paths ...string) (*summary.Summary, error) {
	t := &tallier{scenario: s, tests: student.NewTests(s.Levels)}
	t.admit = func(cell, replicate int64, _ string) error {
		switch {
		case cell < 1 || cell > int64(len(s.Cells)):
			return fmt.Errorf("the scenario has no cell %d; its cells are 1 to %d", cell, len(s.Cells))
		case replicate < 1 || replicate > s.Replicates:
			return fmt.Errorf("the scenario has no replicate %d; its replicates are 1 to %d (see --replicates)",
				replicate, s.Replicates)
		}
		return nil
	}
	for _, path := range paths {
		if err := t.readFile(ctx, path); err != nil {
			return nil, err
		}
	}
	t.finish()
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
