package store

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
)

const maxShards = 100_000

// Shard is part Index of Of, counted from 1.
type Shard struct{ Index, Of int }

// Whole is a run that is not split.
var Whole = Shard{1, 1}

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	index, of, _ := strings.Cut(text, "/")
	i, badIndex := strconv.Atoi(index)
	n, badOf := strconv.Atoi(of)
	if badIndex != nil || badOf != nil || i < 1 || i > n || n > maxShards {
		return Shard{}, input.Errorf("--shard %s: write I/N, with I from 1 to N and N at most %d",
			input.Quote(text), maxShards)
	}
	return Shard{i, n}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

const shardSuffix = ".part"

// File is the name of the shard's file.
func (s Shard) File() string { return fmt.Sprintf("shard-%d-of-%d%s", s.Index, s.Of, shardSuffix) }

// span is the shard's contiguous share of a cell's blocks. The shares rotate by the cell's turn,
// so that odd blocks are spread evenly.
func (s Shard) span(turn int, blocks int64) engine.Span {
	share, of := int64((s.Index-1+turn)%s.Of), int64(s.Of)
	return engine.Span{First: blocks * share / of, End: blocks * (share + 1) / of}
}

// turns gives each cell its turn. Cells that share their rows take the same one, so that one shard draws a
// dataset for them all. A cell that the first release could shard keeps the turn that it had there: its index.
func turns(s *scenario.Scenario) []int {
	plan := new(s.Scoring(false)).Grouped()
	turns := make([]int, len(s.Cells))
	for number, group := range plan.Groups() {
		for _, index := range group {
			turns[index] = index
			// A command is run for each cell, so its cells gain nothing from each other.
			if cell := plan.Cells[index]; cell.Sampler == engine.Rows && cell.Stream > 1 && cell.Batch == 0 {
				turns[index] = number
			}
		}
	}
	return turns
}
