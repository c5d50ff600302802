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
	"example.com/imputesim/internal/host/version"
)

// TalliesFile holds a finished run, so that one with more replicates can go on from it.
const TalliesFile = "tallies.bin"

// WriteFinished writes a finished run's [TalliesFile]. It holds no path, so equal runs give equal files.
func (p *Part) WriteFinished(w io.Writer) error {
	file, err := p.stored()
	if err != nil {
		return err
	}
	file.Arguments, file.Command.Folder, file.Earlier = nil, "", 0
	file.Build, file.Program = version.BuildDigest(), p.command.program()
	return file.write(w)
}

// GoOn starts the part from the finished run in the file at path, if that had fewer replicates and was otherwise the
// same. It then calls goingOn with a message for the user. If the file can't be used, it calls afresh with the reason.
// It calls neither if there is no file, or if it holds this very run.
//
// A block's tally doesn't depend on how many follow it, so the result is that of one longer run in the same blocks.
// Only a last block that was short is done again.
func (p *Part) GoOn(ctx context.Context, path string, goingOn, afresh func(string)) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	finished, err := p.openFinished(ctx, path)
	if reason, foreign := errors.AsType[unusable](err); foreign {
		afresh(fmt.Sprintf("starting afresh, as the finished run in %s %s", path, reason))
		return nil
	}
	if finished == nil {
		return err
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
	goingOn(fmt.Sprintf("going on from the %s in %s", table.Plural(p.earlier, "replicate"), path))
	return nil
}

// openFinished returns the finished run at path if it differs from p only in having fewer replicates. It returns nil
// and no error if it is the very same run, and an [unusable] if it differs in any other way.
func (p *Part) openFinished(ctx context.Context, path string) (*Part, error) {
	file, err := read(ctx, path)
	if err != nil {
		return nil, err
	}
	own, err := p.stored()
	if err != nil {
		return nil, err
	}
	// A run that is repeated has the same scenario, whose grid need not be expanded again.
	finished, err := (&opener{methods: p.Scenario.Loader.Methods, last: own, blank: p}).part(path, file)
	if err != nil {
		return nil, err
	}
	longer := *finished
	longer.Scenario = new(*finished.Scenario)
	longer.Scenario.Replicates, longer.Shard = max(finished.Scenario.Replicates, p.Scenario.Replicates), p.Shard
	switch reason := cmp.Or(longer.differs(p), longer.streamDiffers(p)); {
	case reason != "":
		return nil, unusable(reason)
	case file.Build != version.BuildDigest():
		return nil, unusable("was made by another build of this program")
	case !slices.Equal(finished.command.Scripts, p.command.Scripts) || finished.command.Edits != nil:
		return nil, unusable("was begun before " + p.scriptNames() + " changed")
	case file.Program != p.command.program():
		return nil, unusable("was made before " + p.command.Words[0] + " changed")
	case finished.Scenario.Replicates == p.Scenario.Replicates:
		return nil, nil
	}
	return finished, nil
}
