// Package store keeps unfinished and partial runs on disk.
//
// A [Part] is the work done so far on one shard of a run, and a checkpoint is the part of a run that is not split.
// [Part.Resume] takes up a saved part, and [Merge] joins the parts of a run.
//
// A file holds the scenario itself, and no digest of it. Whether two files are of one run is decided by reading both
// scenarios with today's keys, so a key that a later release adds makes no file foreign. A file also holds its block
// sizes, which fix how sums are rounded, so a run keeps them even if a later release would choose others.
package store

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// CheckpointFile holds the progress of a run that is not split.
const CheckpointFile = "checkpoint.bin"

// Part is the work done so far on one shard of a run.
type Part struct {
	Scenario  *scenario.Scenario
	Shard     Shard
	Arguments []string       // What named the scenario on the command line.
	Trees     []measure.Tree // One for each cell.

	job     engine.Job // It is never run, and only says how the cells are cut into blocks.
	command command
	lacking []string // The measures that the part's file was too old to hold.
}

// NewPart is a shard with nothing done. command is the user's program that the run scores, or nil.
func NewPart(s *scenario.Scenario, shard Shard, arguments, command []string) *Part {
	return &Part{
		Scenario: s, Shard: shard, Arguments: arguments, Trees: make([]measure.Tree, len(s.Cells)),
		job: s.Job(engine.Options{}), command: newCommand(s, command),
	}
}

// caveats are what a reader must know of work that was taken from files.
func (p *Part) caveats() (warnings []string) {
	if len(p.lacking) > 0 {
		warnings = append(warnings, fmt.Sprintf("an earlier release kept no %s, so these are NA in the cells that it "+
			"worked on", strings.Join(p.lacking, ", ")))
	}
	if len(p.command.Scripts) > 1 {
		warnings = append(warnings, "a file that the command names, or the program that holds your methods, "+
			"has changed and was not the same for all the parts of the work. What was done before is kept; "+
			"if the change alters its estimates, remove the checkpoint or the shards and run again")
	}
	return warnings
}

// absorb takes in the history of other's work: the code behind it, and the measures that it lacks.
func (p *Part) absorb(other *Part) {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	p.command.Scripts, p.lacking = union(p.command.Scripts, other.command.Scripts), union(p.lacking, other.lacking)
}

// Command is the user's program that the run scores, or nil.
func (p *Part) Command() []string { return p.command.Words }

// share is all the blocks of a cell that fall to the part. Each shard takes a run of consecutive blocks.
// The shards' order rotates by the cell's turn, so that the blocks left over are spread evenly among them.
func (p *Part) share(cell int) engine.Blocks {
	place, of := int64((p.Shard.Index-1+p.job.Turns[cell])%p.Shard.Of), int64(p.Shard.Of)
	blocks := p.job.Blocks(cell)
	return engine.Blocks{First: blocks * place / of, End: blocks * (place + 1) / of}
}

func (p *Part) remaining(cell int) engine.Blocks {
	blocks := p.share(cell)
	blocks.First += p.Trees[cell].Blocks()
	return blocks
}

// Job is the work that the part has yet to do. Its blocks go to [Part.Add].
func (p *Part) Job(options engine.Options) engine.Job {
	remaining := make([]engine.Blocks, len(p.Trees))
	for cell := range remaining {
		remaining[cell] = p.remaining(cell)
	}
	job := p.Scenario.Job(options)
	job.BlockSizes = p.job.BlockSizes
	job.ToDo = func(cell int) engine.Blocks { return remaining[cell] }
	return job
}

// Add takes in the next block of a cell. It stops early a command that keeps naming new statistics.
func (p *Part) Add(block engine.Scored) error {
	tree := &p.Trees[block.Cell]
	tree.Push(block.Node())
	return summary.CheckOutside(p.Scenario, len(p.Scenario.Series), len((*tree)[0].Tally.Outside))
}

// Summary totals a run that is finished and not split.
func (p *Part) Summary() (*summary.Summary, error) {
	return summary.New(p.Scenario, measure.Totals(p.Trees))
}

// Cost is the part's work done and left, in the units of [engine.Job.Cost].
func (p *Part) Cost() (done, left float64) {
	for cell, each := range p.job.Costs {
		all, remaining := p.job.ReplicatesIn(cell, p.share(cell)), p.job.ReplicatesIn(cell, p.remaining(cell))
		done += each * float64(all-remaining)
		left += each * float64(remaining)
	}
	return done, left
}

// Progress words how much of the part's work is done, as in "29% done".
func (p *Part) Progress() string {
	done, left := p.Cost()
	return fmt.Sprintf("%d%% done", int(100*done/(done+left)))
}

// fits reports whether each tree holds the first blocks of the part's share, in order and at their full size.
func (p *Part) fits() bool {
	if len(p.Trees) != len(p.Scenario.Cells) || len(p.job.BlockSizes) != len(p.Trees) {
		return false
	}
	for cell, tree := range p.Trees {
		left := p.share(cell)
		for _, node := range tree {
			held := engine.Blocks{First: node.First, End: node.First + node.Blocks}
			inPlace := held.First == left.First && held.End <= left.End
			if !inPlace || node.Tally.Replicates != p.job.ReplicatesIn(cell, held) {
				return false
			}
			left.First = held.End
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
