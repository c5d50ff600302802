package estimates

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Command scores a user's program beside a scenario's statistics. It starts the program once for each block.
type Command struct {
	command  child.Command
	scenario *scenario.Scenario
	tests    []*student.Test

	mutex sync.Mutex
	named map[seriesName]bool // Every series so far, so that too many stop the run early.
}

// NewCommand prepares a command for a scenario that was loaded for one.
func NewCommand(command child.Command, s *scenario.Scenario) *Command {
	return &Command{command: command, scenario: s, tests: student.NewTests(s.Levels), named: map[seriesName]bool{}}
}

// Tally gives the program a block's datasets, and tallies what it prints. Blocks may run side by side.
func (c *Command) Tally(ctx context.Context, block engine.Block) ([]measure.Outside, error) {
	s := c.scenario
	batch := Datasets{
		Cells: s.Cells[block.Cell : block.Cell+1],
		Seed:  s.Seed,
		First: block.First + 1,
		Last:  block.First + block.Count,
	}
	t := &tallier{scenario: s, tests: c.tests, own: len(s.Series), admit: c.admitting(batch)}
	feed := func(w io.Writer) error { return batch.Write(ctx, w) }
	read := func(r io.Reader) error {
		if err := t.read(ctx, "its output", r); err != nil {
			return err
		}
		if t.series == nil {
			return input.Errorf("it printed a header and no estimates")
		}
		return nil
	}
	if err := c.command.Run(ctx, c.seed(block), feed, read); err != nil {
		return nil, fmt.Errorf("in %s, replicates %d to %d: %w", s.CellName(block.Cell), batch.First, batch.Last, err)
	}
	t.finish()
	tallies := t.tallies(block.Cell + 1)
	return tallies, c.count(tallies)
}

// admitting refuses the lines that are not of a batch, or that would pass for a built-in statistic's.
func (c *Command) admitting(batch Datasets) func(cell, replicate int64, statistic string) error {
	number := int64(batch.Cells[0].Number)
	return func(cell, replicate int64, statistic string) error {
		switch {
		case cell != number || replicate < batch.First || replicate > batch.Last:
			return fmt.Errorf("cell %d, replicate %d is not in this batch; copy both columns from the input",
				cell, replicate)
		case slices.Contains(c.scenario.Statistics, statistic):
			return fmt.Errorf("%s is among the scenario's statistics; give the command's another name",
				input.Quote(statistic))
		}
		return nil
	}
}

// seed is a batch's IMPUTESIM_SEED. A cell's first follows from its keys and not its number, so that its neighbours
// don't change it. Later batches count on from there, so no two of a cell share one.
func (c *Command) seed(block engine.Block) uint64 {
	var keys strings.Builder
	for _, key := range c.scenario.Keys() {
		if cell := &c.scenario.Cells[block.Cell]; key.Stated(cell) {
			value := key.Resolved(cell)
			fmt.Fprintf(&keys, "%s=%s%.10g ", key.Name, value.Word, value.Number)
		}
	}
	var stream rng.Stream
	stream.Seek(rng.NewKey(c.scenario.Seed, keys.String(), "command"), 0)
	return stream.Uint64() + uint64(block.Number)
}

// count notes a batch's series, and refuses them once the run has too many.
func (c *Command) count(tallies []measure.Outside) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i := range tallies {
		c.named[nameOf(&tallies[i])] = true
	}
	return summary.CheckOutside(c.scenario, len(c.scenario.Series), len(c.named))
}
