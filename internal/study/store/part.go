// Package store keeps the tallies of runs on disk.
//
// A [Part] is the work done so far on one shard of a run, and a checkpoint is the part of a run that is not split.
// [Part.Resume] takes up a saved part, [Merge] joins the parts of a run, and [Part.GoOn] lengthens a finished one.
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
	// Adopted are flags, also at the end of Arguments, that state what was taken from a file and not asked for.
	Adopted []string

	job     engine.Job // It is never run, and only says how the cells are cut into blocks.
	batch   int64      // The block size that was asked for, or 0.
	earlier int64      // The replicates of the finished run that the part goes on from.
	command command
	scripts []script // The command's files that have not changed yet.
	lacking []string // The measures that the part's file was too old to hold.
}

// NewPart is a shard with nothing done. command is the user's program that the run scores, or nil.
func NewPart(s *scenario.Scenario, shard Shard, arguments, command []string) *Part {
	p := &Part{Scenario: s, Shard: shard, Arguments: arguments, Trees: make([]measure.Tree, len(s.Cells))}
	p.job = s.Job(engine.Options{})
	p.command, p.scripts = newCommand(s, command)
	return p
}

// SetBatch gives the command of a new part that many datasets at each start. 0 leaves the default.
func (p *Part) SetBatch(datasets int64) {
	if p.batch = datasets; datasets > 0 {
		p.job.BlockSizes = slices.Repeat([]int64{datasets}, len(p.Trees))
	}
}

// Batch is the number of datasets that the command gets at each start, or 0 if there is no command.
func (p *Part) Batch() int64 {
	if p.command.Words == nil {
		return 0
	}
	return p.job.BlockSizes[0]
}

// adopt adds flags to those that repeat the run.
func (p *Part) adopt(flags ...string) {
	p.Adopted, p.Arguments = append(p.Adopted, flags...), slices.Concat(p.Arguments, flags)
}

// adoptBlocks cuts the part as other is cut.
func (p *Part) adoptBlocks(other *Part) {
	if other.Batch() != p.Batch() {
		p.adopt("--batch", fmt.Sprint(other.Batch()))
	}
	p.job.BlockSizes = other.job.BlockSizes
}

// Caveats are what a reader must know of the history of the part's work.
func (p *Part) Caveats() []string {
	warnings := slices.Clone(p.command.Edits)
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
	p.command.Edits = union(p.command.Edits, other.command.Edits)
}

// Command is the user's program that the run scores, or nil.
func (p *Part) Command() []string { return p.command.Words }

// share is all the blocks of a cell that fall to the part. Each shard takes a run of consecutive blocks.
// The shards' order rotates by the cell's turn, so that the blocks left over are spread evenly among them.
// Where the run goes on from a finished one, the new blocks are shared out, and the first share also has the old.
func (p *Part) share(cell int) engine.Blocks {
	place, of := int64((p.Shard.Index-1+p.job.Turns[cell])%p.Shard.Of), int64(p.Shard.Of)
	kept := p.kept(cell)
	added := p.job.Blocks(cell) - kept
	share := engine.Blocks{First: kept + added*place/of, End: kept + added*(place+1)/of}
	if place == 0 {
		share.First = 0
	}
	return share
}

// kept is the number of a cell's whole blocks in the finished run that the part goes on from.
func (p *Part) kept(cell int) int64 { return p.earlier / p.job.BlockSizes[cell] }

func (p *Part) remaining(cell int) engine.Blocks {
	blocks := p.share(cell)
	blocks.First += p.Trees[cell].Blocks()
	return blocks
}

// Job is the work that the part has yet to do. Its blocks go to [Part.Add].
func (p *Part) Job(options engine.Options) engine.Job {
	job := p.Scenario.Job(options)
	job.BlockSizes, job.ToDo = p.job.BlockSizes, p.remaining
	return job
}

// Add takes in the next block of a cell. It fails once a command has named too many statistics, so that one which makes
// up a new name for each block is stopped early.
func (p *Part) Add(block engine.Scored) error {
	p.push(block.Cell, block.Node())
	return summary.CheckOutside(p.Scenario, len(p.Scenario.Series), len(p.Trees[block.Cell][0].Tally.Outside))
}

// push adds node to the cell's tree. A last block that is short stays a node of its own, so that [Part.GoOn] can drop
// it and keep all the full ones.
func (p *Part) push(cell int, node measure.Node) {
	if node.Tally.Replicates < node.Blocks*p.job.BlockSizes[cell] {
		p.Trees[cell] = append(p.Trees[cell], node)
	} else {
		p.Trees[cell].Push(node)
	}
}

// Summary totals a run that is finished and not split. It merges copies of the nodes, and so leaves the part as it is.
func (p *Part) Summary() (*summary.Summary, error) {
	total := func(tree measure.Tree) *measure.Cell { return measure.Totals([]measure.Tree{tree})[0] }
	totals := make([]*measure.Cell, len(p.Trees))
	for cell, nodes := range p.Trees {
		var tree measure.Tree
		for _, node := range nodes {
			node.Tally = total(measure.Tree{node})
			tree.Push(node)
		}
		totals[cell] = total(tree)
	}
	result, err := summary.New(p.Scenario, totals)
	result.Remark = strings.Join(p.command.Edits, "; ")
	return result, err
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
	case other.batch > 0 && p.Batch() != other.batch:
		return fmt.Sprintf("has batches of %d, not %d", p.Batch(), other.batch)
	case p.Shard.Of != other.Shard.Of:
		return fmt.Sprintf("is of a split into %d, not %d", p.Shard.Of, other.Shard.Of)
	}
	return ""
}

// streamDiffers is [Part.differs] for the stream version. It is empty if the versions are equal, or if no cell draws
// rows, since the datasets are then the same in every version.
func (p *Part) streamDiffers(other *Part) string {
	if p.Scenario.Stream == other.Scenario.Stream || !p.Scenario.StreamMatters() {
		return ""
	}
	return fmt.Sprintf("has stream version %d, not %d", p.Scenario.Stream, other.Scenario.Stream)
}
