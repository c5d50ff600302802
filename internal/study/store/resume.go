package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Resume takes over the work in the file at path, if that is the same part of the same run. Unless the scenario
// names a stream version, it then moves to the file's. Any other file there is renamed, with a warning.
func (p *Part) Resume(ctx context.Context, path string) (warnings []string, err error) {
	warnings, err = p.takeOver(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	reason, foreign := errors.AsType[unusable](err)
	if !foreign {
		return warnings, err
	}
	aside := freeName(path)
	if err := os.Rename(path, aside); err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("%s %s, so this run starts afresh; it is set aside as %s", path, reason, aside)}, nil
}

func freeName(path string) string {
	for i := 1; ; i++ {
		aside := fmt.Sprintf("%s.set-aside-%d", path, i)
		if _, err := os.Lstat(aside); err != nil {
			return aside
		}
	}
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
		warnings = append(warnings, fmt.Sprintf("%s was begun on stream version %d, so this run stays on it; "+
			"--set stream=%[2]d gives its numbers again", path, saved.Scenario.Stream))
	}
	p.Trees, p.job = saved.Trees, saved.job
	if len(saved.lacking) > 0 {
		warnings = append(warnings, fmt.Sprintf("%s is from a release that kept no %s, so these are NA in the cells "+
			"that it had begun", path, strings.Join(saved.lacking, ", ")))
	}
	p.command.addScripts(saved.command)
	if p.command.mixesScripts() {
		warnings = append(warnings, fmt.Sprintf("%s has changed since %s was begun, and the batches done before "+
			"are kept; if the change alters its estimates, remove %[2]s and run again", p.watched(), path))
	}
	return warnings, nil
}
