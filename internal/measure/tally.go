package measure

import (
	"cmp"
	"slices"
)

// Statistic is one statistic's tally over its defined replicates.
//
// Checkpoints and shards store the tallies of this package by the names of their fields. So never rename a field,
// and give a new one a zero value that is true of earlier files.
type Statistic struct {
	Moments    Moments   // Of Δ and V. A pipeline's has only the count of tables.
	Rejections []int64   // One count for each level.
	Means      []Mean    // For each level, one for each of [Tallied].
	Averages   []Average // Of a pipeline's measures, and of paired differences.
	LogP       Histogram // Empty unless power is adjusted.
}

// NewStatistic is the tally of no replicates, with room for the given number of levels.
func NewStatistic(levels int) Statistic {
	return Statistic{Rejections: make([]int64, levels), Means: make([]Mean, levels*len(Tallied))}
}

// Merge adds other's replicates.
func (s *Statistic) Merge(other Statistic) {
	if s.Rejections == nil {
		s.Rejections, s.Means = make([]int64, len(other.Rejections)), make([]Mean, len(other.Means))
	}
	s.Moments.Merge(other.Moments)
	for level, count := range other.Rejections {
		s.Rejections[level] += count
	}
	for i, mean := range other.Means {
		s.Means[i] = s.Means[i].plus(mean)
	}
	s.LogP.merge(other.LogP)
	for _, theirs := range other.Averages {
		ours := s.average(theirs.Measure, theirs.Level)
		ours.Count, ours.Sums = ours.Count+theirs.Count, ours.Sums.plus(theirs.Sums)
	}
}

// Outside is the tally of a statistic that another program computed, which is known only by its name.
type Outside struct {
	Name      string
	AlphaRule string  // The word that stands for its α in the scenario, if there is one.
	Alpha     float64 // Otherwise its α, or NaN.
	Lines     int64   // The replicates that the program reported, defined or not.
	Statistic
}

// Same reports whether two tallies are of one statistic.
func (o *Outside) Same(other *Outside) bool {
	return o.Name == other.Name && o.AlphaRule == other.AlphaRule && cmp.Compare(o.Alpha, other.Alpha) == 0
}

// Cell is the tally of some replicates of one cell.
type Cell struct {
	Replicates  int64
	MissingRows float64     // A float, since 10¹¹ replicates of 10⁹ rows overflow an integer.
	Statistics  []Statistic // The scenario's.
	Outside     []Outside   // In the order that they first came.
}

// Merge adds other's replicates.
func (c *Cell) Merge(other *Cell) {
	c.Replicates += other.Replicates
	c.MissingRows += other.MissingRows
	for i := range c.Statistics {
		c.Statistics[i].Merge(other.Statistics[i])
	}
	for _, theirs := range other.Outside {
		i := c.indexOf(&theirs)
		if i < 0 {
			i = len(c.Outside)
			c.Outside = append(c.Outside, Outside{Name: theirs.Name, AlphaRule: theirs.AlphaRule, Alpha: theirs.Alpha})
		}
		c.Outside[i].Lines += theirs.Lines
		c.Outside[i].Merge(theirs.Statistic)
	}
}

// Len counts the cell's statistics, the outside ones included.
func (c *Cell) Len() int { return len(c.Statistics) + len(c.Outside) }

// At is the tally of statistic i, where the outside ones follow the scenario's.
func (c *Cell) At(i int) *Statistic {
	if i < len(c.Statistics) {
		return &c.Statistics[i]
	}
	return &c.Outside[i-len(c.Statistics)].Statistic
}

// OutsideLike is the cell's tally of the same statistic as like, or an empty one if the cell has none.
func (c *Cell) OutsideLike(like *Outside) *Outside {
	if i := c.indexOf(like); i >= 0 {
		return &c.Outside[i]
	}
	return new(Outside)
}

func (c *Cell) indexOf(like *Outside) int {
	return slices.IndexFunc(c.Outside, func(ours Outside) bool { return ours.Same(like) })
}

// Node is the tally of blocks First to First + Blocks − 1. Blocks is a power of two that divides First.
type Node struct {
	First, Blocks int64
	Tally         *Cell
}

// Tree merges the tallies of consecutive blocks in pairs: 0 with 1, 2 with 3, then those two results, and so on.
// Floating-point sums depend on their order. Here block numbers alone fix the order, so the total has the same
// bits however the blocks were shared among workers and shards. A tree holds only the nodes that still wait for
// their pair, about log₂ of the blocks, and those are what a checkpoint stores.
type Tree []Node

// Push adds the node that follows the last one, and takes ownership of its tally.
func (t *Tree) Push(node Node) {
	nodes := *t
	for len(nodes) > 0 {
		left := nodes[len(nodes)-1]
		if left.Blocks != node.Blocks || left.First%(2*left.Blocks) != 0 {
			break
		}
		left.Tally.Merge(node.Tally)
		node, nodes = Node{left.First, 2 * left.Blocks, left.Tally}, nodes[:len(nodes)-1]
	}
	*t = append((*t)[:len(nodes)], node)
}

// Blocks is how many blocks the tree holds.
func (t Tree) Blocks() int64 {
	if len(t) == 0 {
		return 0
	}
	last := t[len(t)-1]
	return last.First + last.Blocks - t[0].First
}

// Totals merges each tree, none of them empty, into a new tally.
func Totals(trees []Tree) []*Cell {
	totals := make([]*Cell, len(trees))
	for i, tree := range trees {
		totals[i] = &Cell{Statistics: make([]Statistic, len(tree[0].Tally.Statistics))}
		for _, node := range tree {
			totals[i].Merge(node.Tally)
		}
	}
	return totals
}
