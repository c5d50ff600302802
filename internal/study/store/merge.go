package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
)

// Merged is a run joined from its shards.
type Merged struct {
	Scenario  *scenario.Scenario
	Tallies   []*measure.Cell
	Arguments []string // What names the scenario, on its stream version, on a command line.
	Command   []string // The user's program that was scored, if any. It is only to be shown.
	Notes     []string // On files that were passed over, and on what the parts lack.
}

// found is the usable parts of a folder.
type found struct {
	methods   *method.Registry
	program   string
	first     *Part
	firstFile *stored
	firstPath string
	parts     map[int]*Part // By shard index.
	lacking   []string      // Measures that some part never stored.
	notes     []string
}

// Merge joins the shards in a folder. It refuses unless they are all the parts of one run, each finished.
// program starts the commands that it gives for the parts that are wanting.
func Merge(ctx context.Context, folder string, methods *method.Registry, program string) (*Merged, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, input.Errorf("%v", err)
	}
	f := &found{methods: methods, program: program, parts: map[int]*Part{}}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), shardSuffix) || entry.IsDir() {
			continue
		}
		if err := f.add(ctx, filepath.Join(folder, entry.Name())); err != nil {
			return nil, err
		}
	}
	f.notes = firstFew(f.notes, "files were not used")
	if faults := f.gaps(folder); len(faults) > 0 {
		asError := func(text string) error { return input.Errorf("%s", text) }
		return nil, errors.Join(each(append(faults, f.notes...), asError)...)
	}
	if len(f.lacking) > 0 {
		f.notes = append(f.notes, fmt.Sprintf("parts from an earlier release kept no %s, so these are NA",
			strings.Join(f.lacking, ", ")))
	}
	if f.first.command.mixesScripts() {
		f.notes = append(f.notes, f.first.watched()+" was not the same for all the parts; "+
			"if the change alters its estimates, remove the parts and run them again")
	}
	return &Merged{f.first.Scenario, f.totals(), f.arguments(), f.first.command.Words, f.notes}, nil
}

// add takes in one file, or notes why not.
func (f *found) add(ctx context.Context, path string) error {
	err := f.addPart(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = unusable("leads to no file")
	}
	if reason, ok := errors.AsType[unusable](err); ok {
		f.notes = append(f.notes, fmt.Sprintf("%s %s, and was not used", path, reason))
		return ctx.Err()
	}
	return err
}

func (f *found) addPart(ctx context.Context, path string) error {
	file, err := read(ctx, path)
	if err != nil {
		return err
	}
	like, err := f.restore(path, file)
	if err != nil {
		return err
	}
	part, err := file.part(like)
	if err != nil {
		return err
	}
	if f.first == nil {
		f.first, f.firstFile, f.firstPath = part, file, path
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
	f.first.command.addScripts(part.command)
	if lacking := file.lacks(); len(lacking) > len(f.lacking) {
		f.lacking = lacking
	}
	return nil
}

// restore spares each of many shards the work of expanding the same grid.
func (f *found) restore(path string, file *stored) (*Part, error) {
	first := f.firstFile
	if first != nil && file.Streams == first.Streams && bytes.Equal(file.Scenario, first.Scenario) &&
		slices.Equal(file.Command.Words, first.Command.Words) {
		return f.first, nil
	}
	return file.restore(path, f.methods)
}

func (f *found) belongs(path string, part *Part) error {
	reason, cure := part.differs(f.first), "move one of them out of the folder"
	if reason == "" {
		older := min(part.Scenario.Stream, f.first.Scenario.Stream)
		reason, cure = part.streamDiffers(f.first), fmt.Sprintf("run the newer one again with --set stream=%d", older)
	}
	if reason != "" {
		return input.Errorf("%s doesn't belong with %s: it %s; %s", path, f.firstPath, reason, cure)
	}
	part.Scenario = f.first.Scenario // One copy of a large grid is enough.
	return nil
}

// arguments name the stream version wherever the scenario alone would get a later one.
func (f *found) arguments() []string {
	stream := fmt.Sprint("stream=", f.first.Scenario.Stream)
	if f.first.Scenario.Stream == rng.Version || slices.Contains(f.first.Arguments, stream) {
		return f.first.Arguments
	}
	return slices.Concat(f.first.Arguments, []string{"--set", stream})
}

// totals pushes each cell's nodes in the order of their blocks, which gives the tree of a run that was not split.
func (f *found) totals() []*measure.Cell {
	trees := make([]measure.Tree, len(f.first.Trees))
	for cell := range trees {
		var nodes []measure.Node
		for _, part := range f.parts {
			nodes = append(nodes, part.Trees[cell]...)
		}
		slices.SortFunc(nodes, func(a, b measure.Node) int { return cmp.Compare(a.First, b.First) })
		for _, node := range nodes {
			trees[cell].Push(node)
		}
	}
	return measure.Totals(trees)
}
