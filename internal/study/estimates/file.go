package estimates

import (
	"context"
	"io"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Score reads files of estimates of a scenario's datasets, and measures each statistic in them.
// It also writes all that it reads to seen.
func Score(ctx context.Context, s *scenario.Scenario, seen io.Writer, paths ...string) (*summary.Summary, error) {
	all := Datasets{Cells: s.Cells, First: 1, Last: s.Replicates}
	t := newTallier(s, all, "the scenario")
	t.tests = student.NewTests(s.Levels)
	for _, path := range paths {
		if err := t.readFile(ctx, path, seen); err != nil {
			return nil, err
		}
	}
	tallies := make([]*measure.Cell, len(s.Cells))
	for i := range tallies {
		tallies[i] = &measure.Cell{Replicates: s.Replicates}
		for _, series := range t.reported(i + 1) {
			tallies[i].Outside = append(tallies[i].Outside, series.Outside)
		}
		if tallies[i].Outside == nil {
			return nil, input.At(strings.Join(paths, ", "), 0,
				"there are no estimates for %s; has the grid changed since the datasets were written?", s.CellName(i))
		}
	}
	return summary.OfEstimates(s, tallies)
}

func (t *tallier) readFile(ctx context.Context, path string, seen io.Writer) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return t.read(ctx, path, io.TeeReader(file, seen))
}
