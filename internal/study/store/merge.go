package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
)

// found is the usable parts of a folder.
type found struct {
	opener
	whole     *Part // The run that they make up, as the first of them describes it.
	firstPath string
	parts     map[int]*Part // By shard index.
	notes     []string
}

// Merge joins the shards in a folder into one finished run, with notes on files that were passed over and on what
// the parts lack. It refuses unless they are all the parts of one run, each finished. program starts the commands
// that it then gives for the parts that are wanting.
func Merge(ctx context.Context, folder string, methods *method.Registry, program string) (*Part, []string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, input.Errorf("%v", err)
	}
	f := &found{opener: opener{methods: methods}, parts: map[int]*Part{}}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), shardSuffix) || entry.IsDir() {
			continue
		}
		if err := cmp.Or(f.add(ctx, filepath.Join(folder, entry.Name())), ctx.Err()); err != nil {
			return nil, nil, err
		}
	}
	f.notes = firstFew(f.notes, "files were not used")
	if faults := f.gaps(program, folder); len(faults) > 0 {
		return nil, nil, input.Errorf("%s", strings.Join(append(faults, f.notes...), "\n"))
	}
	f.join()
	return f.whole, append(f.notes, f.whole.Caveats()...), nil
}

// add takes in one file, or notes why not.
func (f *found) add(ctx context.Context, path string) error {
	part, err := f.open(ctx, path)
	if reason, ok := errors.AsType[unusable](err); ok {
		f.notes = append(f.notes, fmt.Sprintf("%s %s, and was not used", path, reason))
		return nil
	}
	if err != nil {
		return err
	}
	if f.whole == nil {
		f.begin(path, part)
	}
	if err := f.belongs(path, part); err != nil {
		return err
	}
	if earlier := f.parts[part.Shard.Index]; earlier != nil {
		f.notes = append(f.notes, fmt.Sprintf("%s is a second copy of part %v, which counts once", path, part.Shard))
		if _, left := earlier.Cost(); left == 0 {
			return nil
		}
	}
	f.parts[part.Shard.Index] = part
	return nil
}

// begin takes the run's description from its first part. The arguments name the stream version wherever
// the scenario alone would get a later one.
func (f *found) begin(path string, part *Part) {
	f.whole, f.firstPath = new(*part), path
	stream := fmt.Sprint("stream=", part.Scenario.Stream)
	if part.Scenario.Stream != rng.Version && !slices.Contains(part.Arguments, stream) {
		f.whole.adopt("--set", stream)
	}
}

func (f *found) belongs(path string, part *Part) error {
	refuse := func(reason, cure string) error {
		return input.Errorf("%s doesn't belong with %s: it %s; %s", path, f.firstPath, reason, cure)
	}
	if reason := part.differs(f.whole); reason != "" {
		return refuse(reason, "move one of them out of the folder")
	}
	if reason := part.streamDiffers(f.whole); reason != "" {
		older := min(part.Scenario.Stream, f.whole.Scenario.Stream)
		return refuse(reason, fmt.Sprintf("run the newer one again with --set stream=%d", older))
	}
	if !slices.Equal(part.job.BlockSizes, f.whole.job.BlockSizes) {
		return refuse("was cut into other blocks", "run both with the same --batch and version of imputesim")
	}
	if part.earlier != f.whole.earlier {
		return refuse("doesn't go on from the same finished run", "remove one of them, and run it again")
	}
	return nil
}

// join pushes each cell's nodes in the order of their blocks, which gives the trees of a run that was not split.
func (f *found) join() {
	whole := f.whole
	whole.Shard, whole.Trees = Whole, make([]measure.Tree, len(whole.Trees))
	for cell := range whole.Trees {
		var nodes []measure.Node
		for _, part := range f.parts {
			nodes = append(nodes, part.Trees[cell]...)
		}
		slices.SortFunc(nodes, func(a, b measure.Node) int { return cmp.Compare(a.First, b.First) })
		for _, node := range nodes {
			whole.push(cell, node)
		}
	}
	for _, part := range f.parts {
		whole.absorb(part)
	}
}
