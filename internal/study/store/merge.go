package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/rng"
	"example.com/imputesim/internal/study/summary"
)

// Merged is a run joined from its shards.
type Merged struct {
	*summary.Summary
	Arguments []string // What named the scenario on the command line.
	Notes     []string // On files that were passed over.
}

// found is the usable parts of a folder.
type found struct {
	first     *Part
	firstPath string
	scenario  *scenario.Scenario
	parts     map[int]*Part // By shard index.
	notes     []string
}

// Merge joins the shards in a folder. It refuses unless they are all the parts of one run, each finished.
func Merge(ctx context.Context, folder string) (*Merged, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	f := &found{parts: map[int]*Part{}}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), shardSuffix) && !entry.IsDir() {
			if err := errors.Join(ctx.Err(), f.add(filepath.Join(folder, entry.Name()))); err != nil {
				return nil, err
			}
		}
	}
	var faults []error
	if f.first == nil {
		faults = []error{input.At(folder, 0, "holds no usable shard; make them with: imputesim run SCENARIO --shard I/N --out %s", shell.Join(folder))}
	} else {
		faults = f.gaps(folder)
	}
	if len(faults) > 0 {
		for _, note := range f.notes {
			faults = append(faults, input.Errorf("%s", note))
		}
		return nil, errors.Join(faults...)
	}

	shards := f.first.Shard.Of
	trees := make([]measure.Tree, len(f.scenario.Cells))
	for cell := range trees {
		for share := range shards { // Undo the rotation of Shard.Span.
			for _, node := range f.parts[(share+shards-cell%shards)%shards+1].Trees[cell] {
				trees[cell].Push(node)
			}
		}
	}
	return &Merged{&summary.Summary{Scenario: f.scenario, Tallies: measure.Totals(trees)}, f.first.Arguments, f.notes}, nil
}

func (f *found) add(path string) error {
	part, err := Read(path)
	if reason, ok := errors.AsType[Unusable](err); ok {
		f.notes = append(f.notes, fmt.Sprintf("%s %s, and was not used", path, reason))
		return nil
	} else if err != nil {
		return err
	}
	if f.first == nil {
		if f.scenario, err = scenario.Restore(path, part.Scenario); err != nil {
			return err
		}
		f.first, f.firstPath = part, path
	}
	if reason := part.Differs(f.first); reason != "" {
		return input.Errorf("%s doesn't belong with %s: it %s; move one of them out of the folder", path, f.firstPath, reason)
	}
	if part.Streams != rng.Version {
		return input.At(path, 0, "has stream version %d, but this imputesim has %d; merge it with the release that made it", part.Streams, rng.Version)
	}
	if earlier := f.parts[part.Shard.Index]; earlier != nil {
		f.notes = append(f.notes, fmt.Sprintf("%s is a second copy of part %v, which counts once", path, part.Shard))
		if _, left := earlier.Cost(f.scenario); left == 0 {
			return nil
		}
	}
	f.parts[part.Shard.Index] = part
	return nil
}

// gaps names each part that is missing or unfinished, with the command that reruns it.
func (f *found) gaps(folder string) (faults []error) {
	for index := 1; index <= f.first.Shard.Of; index++ {
		shard, state := Shard{index, f.first.Shard.Of}, "missing"
		if part := f.parts[index]; part != nil {
			done, left := part.Cost(f.scenario)
			if left == 0 {
				continue
			}
			state = fmt.Sprintf("unfinished (%d%% done)", int(100*done/(done+left)))
		}
		rerun := slices.Concat([]string{"imputesim", "run"}, f.first.Arguments, []string{"--shard", shard.String(), "--out", folder})
		faults = append(faults, input.Errorf("part %v is %s; run: %s", shard, state, shell.Join(rerun...)))
	}
	return faults
}
