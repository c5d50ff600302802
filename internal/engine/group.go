package engine

import (
	"cmp"
	"iter"
	"slices"

	"example.com/imputesim/internal/source/population"
)

// defaultShared bounds a worker's memory. Past so many cells, the draw is a small part of their work.
const defaultShared = 64

// Group is cells that have the same datasets, which are drawn once for them all. It lists their indices in the plan.
type Group []int

// Groups sorts the plan's cells into groups, in the order of each group's first cell.
func (p *Plan) Groups() []Group {
	type datasets struct {
		population population.Population
		sampler    Sampler
		stream     int
		blockSize  int64 // 0 where it may differ.
	}
	var groups []Group
	open := map[datasets]int{}
	for i, cell := range p.Cells {
		key := datasets{population: cell.Population, sampler: cell.Sampler, stream: cell.Stream}
		if p.longestPiece == 0 {
			key.blockSize = cell.BlockSize()
		}
		group, found := open[key]
		if !found {
			group, open[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
		if len(groups[group]) == cmp.Or(p.MostShared, defaultShared) {
			delete(open, key)
		}
	}
	return groups
}

// replicates are those from first up to but not including end.
type replicates struct{ first, end int64 }

// toDo is the replicates in a cell's span.
func (p *Plan) toDo(cell int) replicates {
	if p.Span == nil {
		return replicates{0, p.Replicates}
	}
	span, size := p.Span(cell), p.Cells[cell].BlockSize()
	return replicates{min(span.First*size, p.Replicates), min(span.End*size, p.Replicates)}
}

// stretch is some replicates, with those of a group's cells that are to do them.
// A group has several where its cells' spans differ, as they may in a shard or after a checkpoint.
type stretch struct {
	replicates
	cells      []int
	cutsBlocks bool // The group's blocks differ in size, so a piece may be only part of one.
}

// stretches gives each group's in turn, by rising replicates.
func (p *Plan) stretches() iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for _, group := range p.Groups() {
			for _, stretch := range p.stretchesOf(group) {
				if !yield(stretch) {
					return
				}
			}
		}
	}
}

func (p *Plan) stretchesOf(group Group) (all []stretch) {
	var toDo []replicates
	var edges []int64
	cutsBlocks := false
	for i, cell := range group {
		toDo = append(toDo, p.toDo(cell))
		edges = append(edges, toDo[i].first, toDo[i].end)
		cutsBlocks = cutsBlocks || p.Cells[cell].BlockSize() != p.Cells[group[0]].BlockSize()
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for edge := range len(edges) - 1 {
		next := stretch{replicates: replicates{edges[edge], edges[edge+1]}, cutsBlocks: cutsBlocks}
		for i, cell := range group {
			if toDo[i].first <= next.first && next.end <= toDo[i].end {
				next.cells = append(next.cells, cell)
			}
		}
		if next.cells != nil {
			all = append(all, next)
		}
	}
	return all
}

// pieces cuts a stretch wherever a block of one of its cells ends. Each piece is a task for a worker.
func (p *Plan) pieces(s stretch) iter.Seq[replicates] {
	return func(yield func(replicates) bool) {
		for first := s.first; first < s.end; {
			end := s.end
			if s.cutsBlocks {
				end = min(end, first+p.longestPiece)
			}
			for _, cell := range s.cells {
				end = min(end, p.blockAt(cell, first).end())
			}
			if !yield(replicates{first, end}) {
				return
			}
			first = end
		}
	}
}
