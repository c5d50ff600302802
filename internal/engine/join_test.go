package engine_test

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/source/population"
)

// unlikeBlocks are cells of one population whose blocks don't line up. Some of their replicates are undefined.
func unlikeBlocks(t *testing.T) (cells []*engine.Cell) {
	var sizes []int64
	for i, imputer := range []string{"by-class", "pmm", "hot-deck", "mean"} {
		cell := newCell(engine.Rows, 80, imputer, imputer == "by-class")
		cell.Needs, cell.Work = estimator.ObservedRows, []float64{0, 1e6, 2e5, 0}[i]
		cell.Population.Mechanism, cell.Population.Classes[1].Missing = population.MCARBernoulli, 0.95
		cell.Population.Classes[1].Mean = 0.3
		cells, sizes = append(cells, cell), append(sizes, cell.BlockSize())
	}
	if want := []int64{819, 64, 256, 819}; !slices.Equal(sizes, want) {
		t.Fatalf("the blocks hold %d replicates, want %d", sizes, want)
	}
	return cells
}

func TestCellsWithUnlikeBlocksKeepTheirOwnNumbers(t *testing.T) {
	cells, statistics := unlikeBlocks(t), builtIn("naive", "two_phase", "permutation")
	for i, got := range tally(t, 3, scoring(1700, cells, statistics...)) {
		if alone := tally(t, 1, scoring(1700, cells[i:i+1], statistics...))[0]; !same(got, alone) {
			t.Errorf("%s has %v in the group, but %v alone", cells[i].Imputer.Name, got, alone)
		}
	}
}

func TestCellsWithUnlikeBlocksShareEachDataset(t *testing.T) {
	const replicates = 1700
	cells := unlikeBlocks(t)
	for _, cell := range cells { // A statistic is then shown every dataset.
		cell.Population.Classes[1].Missing = 0.3
	}
	var datasets atomic.Int64
	counter := spy(func(*estimator.Dataset) { datasets.Add(1) })
	counter.Shared = "counter"
	s := scoring(replicates, cells, counter)
	tally(t, 2, s)
	if got := datasets.Swap(0); got != replicates {
		t.Errorf("a whole run drew %d datasets, want %d", got, replicates)
	}

	job := s.Job(engine.Options{})
	job.ToDo = func(cell int) engine.Blocks { return engine.Blocks{First: 1, End: job.Blocks(cell)} }
	testkit.Must(t, job.Run(t.Context(), engine.Pool{Workers: 2}, func(engine.Scored) error { return nil }))
	if got, want := datasets.Load(), replicates-cells[1].BlockSize(); got != want {
		t.Errorf("after each cell's first block it drew %d datasets, want %d", got, want)
	}
}

// Wherever a run stops, some cell is in the middle of a block.
func TestCellsWithUnlikeBlocksResumeFromAnyStop(t *testing.T) {
	s := scoring(1700, unlikeBlocks(t), builtIn("naive", "two_phase")...)
	want, trees := tally(t, 1, s), make([]measure.Tree, len(s.Cells))
	job := s.Job(engine.Options{})
	job.ToDo = func(cell int) engine.Blocks { return engine.Blocks{First: trees[cell].Blocks(), End: job.Blocks(cell)} }
	const blocksInATurn = 5
	for err, turns := errStopped, 0; err != nil; turns++ {
		if turns > 20 {
			t.Fatal("the run doesn't end:", err)
		}
		blocks := 0
		err = job.Run(t.Context(), engine.Pool{Workers: 2}, func(block engine.Scored) error {
			trees[block.Cell].Push(block.Node())
			if blocks++; blocks == blocksInATurn {
				return errStopped
			}
			return nil
		})
	}
	for i, got := range measure.Totals(trees) {
		if !same(got, want[i]) {
			t.Errorf("cell %d: the turns give %v, and the whole run %v", i+1, got, want[i])
		}
	}
}

var errStopped = errors.New("stopped")

// A stored run goes on in the blocks that it began with, whatever the methods now cost.
func TestAJobKeepsToTheBlockSizesThatItIsGiven(t *testing.T) {
	cells, statistics := unlikeBlocks(t), builtIn("naive", "two_phase")
	recorded := scoring(1000, cells, statistics...).Job(engine.Options{})
	want, err := recorded.Tally(t.Context(), engine.Pool{})
	testkit.Must(t, err)
	cells[0].Work, cells[1].Work = 3e6, 0
	retuned := scoring(1000, cells, statistics...).Job(engine.Options{})
	for _, keeps := range []bool{false, true} {
		if keeps {
			retuned.BlockSizes = recorded.BlockSizes
		}
		got, err := retuned.Tally(t.Context(), engine.Pool{})
		testkit.Must(t, err)
		if (same(got[0], want[0]) && same(got[1], want[1])) != keeps {
			t.Errorf("in blocks of %v the tallies are %v, against %v", retuned.BlockSizes, got[0], want[0])
		}
	}
}
