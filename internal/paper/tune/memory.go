package tune

import (
	"cmp"
	"runtime"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
)

const (
	mostBytes   = 2e9 // That one cell may hold.
	sharedBytes = 5e7 // That may be spent only to save time: on cells that share datasets, or on workers' stores.

	lineBytes  = 24
	valueBytes = 10 // Of an α_i in a store, with the store's spare room.
)

// memory counts the bytes that a cell needs in the first pass, which can go one of two ways. With a few small
// levels it keeps, for each level, only the largest α_i (allStores). With many levels it costs less to keep every
// dataset's line, and then to fill one level's store at a time (lines and largestStore).
type memory struct{ allStores, largestStore, lines float64 }

func newMemory(s *scenario.Scenario) memory {
	replicates := float64(s.Replicates)
	m := memory{largestStore: slices.Max(s.Levels) * replicates * valueBytes, lines: replicates * lineBytes}
	for _, level := range s.Levels {
		m.allStores += level * replicates * valueBytes
	}
	return m
}

func (m memory) bytes() float64 { return min(m.allStores, m.lines+m.largestStore) }

func (m memory) keepsLines() bool { return m.bytes() < m.allStores }

func (m memory) cellsAtOnce() int { return int(sharedBytes / max(m.bytes(), 1)) }

// limit cuts a pool's workers to as many as there is memory for, since each fills a store of its own.
func (m memory) limit(pool engine.Pool) engine.Pool {
	affordable := 1 + int(sharedBytes/max(m.largestStore, 1))
	pool.Workers = min(cmp.Or(pool.Workers, runtime.GOMAXPROCS(0)), affordable)
	return pool
}
