package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/imputesim/internal/host/outdir"
)

// Resume takes over the work in the file at path, if that is the same part of the same run. Unless the scenario
// names a stream version, it then moves to the file's. Any other file there is renamed, with a warning.
func (p *Part) Resume(ctx context.Context, path string) (warnings []string, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	warnings, err = p.takeOver(ctx, path)
	reason, foreign := errors.AsType[unusable](err)
	if !foreign {
		return warnings, err
	}
	aside := outdir.FreeName(path + ".set-aside")
	if err := os.Rename(path, aside); err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("%s %s, so it is not used, and is set aside as %s", path, reason, aside)}, nil
}

func (p *Part) takeOver(ctx context.Context, path string) (warnings []string, err error) {
	saved, err := (&opener{methods: p.Scenario.Loader.Methods}).open(ctx, path)
	if err != nil {
		return nil, err
	}
	reason, otherStream := saved.differs(p), saved.streamDiffers(p)
	if p.Scenario.Sets("stream") {
		reason = cmp.Or(reason, otherStream)
	}
	if reason == "" && saved.Shard != p.Shard {
		reason = "holds shard " + saved.Shard.String()
	}
	if reason != "" {
		return nil, unusable(reason)
	}

	if otherStream != "" {
		p.Scenario.UseStream(saved.Scenario.Stream)
		p.adopt("--set", fmt.Sprint("stream=", saved.Scenario.Stream))
		warnings = append(warnings, fmt.Sprintf("%s was begun on stream version %d, so this run stays on it; "+
			"--set stream=%[2]d gives its numbers again", path, saved.Scenario.Stream))
	}
	p.adoptBlocks(saved)
	p.Trees, p.job, p.earlier = saved.Trees, saved.job, saved.earlier
	p.absorb(saved)
	return append(warnings, p.Caveats()...), nil
}
