package engine

import "example.com/imputesim/internal/measure"

// joiner puts blocks together again from their pieces. A slow imputer has short blocks, and its group is cut to fit.
// To merge the pieces' tallies would round a cell's sums by its neighbours' cuts, so their outcomes are tallied afresh.
type joiner struct {
	plan    *Plan
	collect func(Scored) error
	open    map[int]*openBlock // By cell.
}

// openBlock is a block of which only the first pieces have come.
type openBlock struct {
	scorers     []*measure.Scorer
	missingRows float64
}

// add takes in a cell's next piece, and collects its block if that is now whole.
func (j *joiner) add(piece Scored, newScorer func() *measure.Scorer) error {
	block := j.plan.blockAt(piece.Cell, piece.First)
	if piece.Block == block {
		return j.collect(piece)
	}
	if piece.First == block.First {
		j.open[piece.Cell] = newOpenBlock(len(piece.Outcomes), newScorer)
	}
	open := j.open[piece.Cell]
	open.add(piece)
	if piece.end() < block.end() {
		return nil
	}
	delete(j.open, piece.Cell)
	return j.collect(open.close(block))
}

func newOpenBlock(statistics int, newScorer func() *measure.Scorer) *openBlock {
	b := &openBlock{}
	for range statistics {
		b.scorers = append(b.scorers, newScorer())
	}
	return b
}

func (b *openBlock) add(piece Scored) {
	b.missingRows += piece.Tally.MissingRows
	for statistic, outcomes := range piece.Outcomes {
		for _, outcome := range outcomes {
			b.scorers[statistic].Add(outcome)
		}
	}
}

func (b *openBlock) close(block Block) Scored {
	tally := &measure.Cell{Replicates: block.Count, MissingRows: b.missingRows}
	for _, scorer := range b.scorers {
		tally.Statistics = append(tally.Statistics, scorer.Take())
	}
	return Scored{Block: block, Tally: tally}
}
