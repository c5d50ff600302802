package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.com/imputesim/internal/host/table"
)

// TalliesFile holds a finished run, so that one with more replicates can go on from it.
const TalliesFile = "tallies.bin"

// WriteFinished writes a finished run's [TalliesFile]. It holds no path, so equal runs give equal files.
func (p *Part) WriteFinished(w io.Writer) error {
	file, err := p.stored()
	if err != nil {
		return err
	}
	file.Arguments, file.Command.Folder, file.Earlier, file.Programs = nil, "", 0, p.command.programs()
	return file.write(w)
}

// GoOn takes over the finished run in the file at path, if that had fewer replicates and was otherwise the same.
// It returns a sentence that says so, or why not. It says nothing where no run had fewer replicates.
//
// A block's tally doesn't depend on how many follow it, so the result is that of one longer run in the same blocks.
// Only a last block that was short is done again.
func (p *Part) GoOn(ctx context.Context, path string) (string, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	finished, err := p.openFinished(ctx, path)
	if reason, foreign := errors.AsType[unusable](err); foreign {
		return fmt.Sprintf("starting afresh, as the finished run in %s %s", path, reason), nil
	}
	if finished == nil {
		return "", err
	}
	p.earlier = finished.Scenario.Replicates
	p.adoptBlocks(finished)
	for cell, tree := range finished.Trees {
		for _, node := range tree {
			if p.share(cell).First == 0 && node.First+node.Blocks <= p.kept(cell) {
				p.Trees[cell] = append(p.Trees[cell], node)
			}
		}
	}
	return fmt.Sprintf("going on from the %s in %s", table.Plural(p.earlier, "replicate"), path), nil
}

// openFinished gives nil for a run that is no shorter, and an [unusable] for one that differs in another way.
func (p *Part) openFinished(ctx context.Context, path string) (*Part, error) {
	file, err := read(ctx, path)
	if err != nil || file.Replicates >= p.Scenario.Replicates {
		return nil, err
	}
	finished, err := (&opener{methods: p.Scenario.Loader.Methods}).part(path, file)
	if err != nil {
		return nil, err
	}
	longer := *finished
	longer.Scenario = new(*finished.Scenario)
	longer.Scenario.Replicates, longer.Shard = p.Scenario.Replicates, p.Shard
	switch reason := cmp.Or(longer.differs(p), longer.streamDiffers(p)); {
	case reason != "":
		return nil, unusable(reason)
	case file.Programs != p.command.programs():
		return nil, unusable("was made before the program changed")
	case !slices.Equal(finished.command.Scripts, p.command.Scripts) || finished.command.Edits != nil:
		return nil, unusable("was begun before a file that the command names changed")
	}
	return finished, nil
}
