package store

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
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
