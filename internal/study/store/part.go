// Package store keeps unfinished and partial runs on disk.
//
// A [Part] is the work done so far on one shard of a run, and a checkpoint is the part of a run that is not split.
// [Part.Resume] takes up a saved part, and [Merge] joins the parts of a run.
//
// A file holds the scenario itself, and no digest of it. Whether two files are of one run is decided by reading both
// scenarios with today's keys, so a key that a later release adds makes no file foreign. Measures are stored by name,
// and one that a file lacks is NA. The stored types are in format.go, apart from those that the engine works with.
package store

import (
	"fmt"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
)

// CheckpointFile holds the progress of a run that is not split.
const CheckpointFile = "checkpoint.bin"

// Part is the work done so far on one shard of a run.
type Part struct {
	Scenario  *scenario.Scenario
	Shard     Shard
	Arguments []string       // What named the scenario on the command line.
	Trees     []measure.Tree // One for each cell.

	command command
	turns   []int
}

// NewPart is a shard with nothing done. command is the user's program that the run scores, if there is one.
func NewPart(s *scenario.Scenario, shard Shard, arguments, command []string) *Part {
	return &Part{
		Scenario: s, Shard: shard, Arguments: arguments, Trees: make([]measure.Tree, len(s.Cells)),
		command: newCommand(s, command), turns: turns(s),
	}
}

// span is all the blocks of a cell that fall to the part.
func (p *Part) span(cell int) engine.Span {
	return p.Shard.span(p.turns[cell], p.Scenario.Cells[cell].Blocks(p.Scenario.Replicates))
}

// Remaining is the blocks of a cell that the part has yet to do.
func (p *Part) Remaining(cell int) engine.Span {
	span := p.span(cell)
	span.First += p.Trees[cell].Blocks()
	return span
}

// replicates counts those in some blocks of a cell.
func (p *Part) replicates(cell int, span engine.Span) int64 {
	size := p.Scenario.Cells[cell].BlockSize()
	return max(min(span.End*size, p.Scenario.Replicates)-span.First*size, 0)
}

// Cost is the part's work done and left, in the units of [engine.Cell.Cost].
func (p *Part) Cost() (done, left float64) {
	for i := range p.Scenario.Cells {
		cell, remaining := &p.Scenario.Cells[i], p.replicates(i, p.Remaining(i))
		done += cell.Cost(p.replicates(i, p.span(i)) - remaining)
		left += cell.Cost(remaining)
	}
	return done, left
}

// Progress words how much of the part's work is done, as in "29% done".
func (p *Part) Progress() string {
	done, left := p.Cost()
	return fmt.Sprintf("%d%% done", int(100*done/(done+left)))
}

// fits reports whether the trees hold the first blocks of the part's spans, as this program cuts them.
func (p *Part) fits() bool {
	if len(p.Trees) != len(p.Scenario.Cells) {
		return false
	}
	for cell, tree := range p.Trees {
		span := p.span(cell)
		for _, node := range tree {
			held := engine.Span{First: node.First, End: node.First + node.Blocks}
			inPlace := held.First == span.First && held.End <= span.End
			if !inPlace || node.Tally.Replicates != p.replicates(cell, held) {
				return false
			}
			span.First = held.End
		}
	}
	return true
}

// differs says how p fails to belong to the same run as other, or nothing if it does. It leaves out the stream.
func (p *Part) differs(other *Part) string {
	ours, theirs := p.Scenario, other.Scenario
	switch {
	case !slices.Equal(p.command.Words, other.command.Words):
		return fmt.Sprintf("was made with %v, not %v", p.command, other.command)
	case ours.Seed != theirs.Seed:
		return fmt.Sprintf("has seed %d, not %d", ours.Seed, theirs.Seed)
	case ours.Replicates != theirs.Replicates:
		return fmt.Sprintf("has %d replicates, not %d", ours.Replicates, theirs.Replicates)
	case ours != theirs && ours.Fingerprint() != theirs.Fingerprint():
		return "is of another scenario"
	case p.Shard.Of != other.Shard.Of:
		return fmt.Sprintf("is of a split into %d, not %d", p.Shard.Of, other.Shard.Of)
	}
	return ""
}

// streamDiffers says that p has other datasets than other for its stream version alone, or nothing.
func (p *Part) streamDiffers(other *Part) string {
	if p.Scenario.Stream == other.Scenario.Stream || !p.Scenario.StreamMatters() {
		return ""
	}
	return fmt.Sprintf("has stream version %d, not %d", p.Scenario.Stream, other.Scenario.Stream)
}
