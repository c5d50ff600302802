package estimates

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
)

// Command scores a user's program beside a scenario's statistics. It starts the program once for each block.
type Command struct {
	command  child.Command
	scenario *scenario.Scenario
	clock    startClock
}

// NewCommand prepares a command for a scenario that was loaded for one. advise may hear of a better batch size.
func NewCommand(command child.Command, s *scenario.Scenario, advise func(string)) *Command {
	return &Command{command: command, scenario: s, clock: startClock{advise: advise, replicates: s.Replicates}}
}

// Report gives the program a block's datasets, and returns what it prints. Blocks may run side by side.
func (c *Command) Report(ctx context.Context, block engine.Block) ([]engine.Reported, error) {
	s := c.scenario
	batch := Datasets{s.Cells[block.Cell : block.Cell+1], s.Seed, block.First + 1, block.First + block.Count}
	t := newTallier(s, batch, "this batch")
	t.taken = s.Statistics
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
	var starting time.Duration
	call := child.Call{
		Seed: c.seed(block), Variables: s.Cells[block.Cell].Variables(), Feed: feed, Read: read,
		Started: func(after time.Duration) { starting = after },
	}
	begun := time.Now()
	if err := c.command.Do(ctx, call); err != nil {
		return nil, fmt.Errorf("in %s, replicates %d to %d: %w", s.CellName(block.Cell), batch.First, batch.Last, err)
	}
	c.clock.add(block.Count, starting, time.Since(begun))
	return t.reported(block.Cell + 1), nil
}

// seed is a batch's IMPUTESIM_SEED: a hash of the scenario's seed and the cell's key values, plus the block's number.
// The cell's number is left out, so that adding other cells doesn't change it. No two batches of a cell share one.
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
