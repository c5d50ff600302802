package store

import (
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
)

// formatVersion is raised when an earlier program would misread a file.
//
// gob matches fields by name, and gives one that a file lacks its zero value. So never rename a stored field,
// and give a new one a zero value that is true of earlier files. Format 1 is read in just that way.
const formatVersion = 2

// stored is the content of a part's file.
type stored struct {
	Streams   int
	Shard     Shard
	Scenario  []byte // As JSON, so that merging needs no other file.
	Arguments []string
	Trees     [][]storedNode

	// Since format 2.
	Measures []string // Those that each statistic has Means of.
	Command  command
}

type storedNode struct {
	First, Blocks int64
	Tally         storedCell
}

type storedCell struct {
	Replicates  int64
	MissingRows float64
	Statistics  []storedStatistic
	Outside     []storedOutside // Since format 2.
}

type storedOutside struct {
	Name, AlphaRule string
	Alpha           float64
	Lines           int64
	Statistic       storedStatistic
}

type storedStatistic struct {
	Moments    storedMoments
	Rejections []int64      // For each level.
	Means      []storedMean // For each level, one for each of the file's Measures. Since format 2.
}

type storedMoments struct {
	Count        int64
	MeanD, MeanV float64
	D2, D3, D4   float64
	V2, VD, VD2  float64
}

type storedMean struct{ Sum, Squares float64 }

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (p *Part) stored() (*stored, error) {
	text, err := p.Scenario.MarshalJSON()
	return &stored{
		Streams: p.Scenario.Stream, Shard: p.Shard, Scenario: text, Arguments: p.Arguments,
		Trees:    each(p.Trees, func(tree measure.Tree) []storedNode { return each(tree, storeNode) }),
		Measures: measure.Names(measure.Tallied), Command: p.command,
	}, err
}

func storeNode(node measure.Node) storedNode {
	return storedNode{node.First, node.Blocks, storedCell{
		Replicates: node.Tally.Replicates, MissingRows: node.Tally.MissingRows,
		Statistics: each(node.Tally.Statistics, storeStatistic),
		Outside: each(node.Tally.Outside, func(o measure.Outside) storedOutside {
			return storedOutside{o.Name, o.AlphaRule, o.Alpha, o.Lines, storeStatistic(o.Statistic)}
		}),
	}}
}

func storeStatistic(s measure.Statistic) storedStatistic {
	means := each(s.Means, func(mean measure.Mean) storedMean { return storedMean(mean) })
	return storedStatistic{storedMoments(s.Moments), s.Rejections, means}
}

func (f *stored) trees() []measure.Tree {
	return each(f.Trees, func(nodes []storedNode) measure.Tree { return each(nodes, f.node) })
}

func (f *stored) node(node storedNode) measure.Node {
	return measure.Node{First: node.First, Blocks: node.Blocks, Tally: &measure.Cell{
		Replicates: node.Tally.Replicates, MissingRows: node.Tally.MissingRows,
		Statistics: each(node.Tally.Statistics, f.statistic),
		Outside: each(node.Tally.Outside, func(o storedOutside) measure.Outside {
			return measure.Outside{
				Name: o.Name, AlphaRule: o.AlphaRule, Alpha: o.Alpha, Lines: o.Lines,
				Statistic: f.statistic(o.Statistic),
			}
		}),
	}}
}

// statistic gives NaN sums to a measure that the file lacks. They make NA of whatever they are merged with.
func (f *stored) statistic(s storedStatistic) measure.Statistic {
	tally := measure.Statistic{Moments: measure.Moments(s.Moments), Rejections: s.Rejections}
	for level := range s.Rejections {
		for _, m := range measure.Tallied {
			mean := measure.Mean{Sum: math.NaN(), Squares: math.NaN()}
			if i := slices.Index(f.Measures, m.Name); i >= 0 {
				mean = measure.Mean(s.Means[level*len(f.Measures)+i])
			}
			tally.Means = append(tally.Means, mean)
		}
	}
	return tally
}

// lacks names the measures that the file never stored.
func (f *stored) lacks() []string {
	isStored := func(name string) bool { return slices.Contains(f.Measures, name) }
	return slices.DeleteFunc(measure.Names(measure.Tallied), isStored)
}
