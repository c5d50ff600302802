package publish

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/outdir"
)

// checksumsFile lists the files of a sweep that are worth keeping in git, in the format of sha256sum. The records
// name the program's version, and so stay out of git. In a fresh clone, this list tells the sweep its own files.
const checksumsFile = "sweep.sha256"

var keptInGit = []string{".csv", ".png", ".md"}

// Sub opens the folder of one of a sweep's scenarios. command is the line that runs that scenario alone.
func (o *Output) Sub(name, command string) (*Output, error) {
	run, err := Open(o.Path(name), Run, command, o.Options)
	if err == nil {
		run.inSweep = true
	}
	return run, err
}

// CommitSweep stages a sweep's own table and page, the checksums and sweep.json, which takes the place of
// front.Record. It then makes the files of all the folders appear together.
func (o *Output) CommitSweep(ctx context.Context, front Results, seed uint64, runs []*Output) error {
	if err := o.stageFindings(ctx, front); err != nil {
		return err
	}
	dirs := map[string]*outdir.Dir{".": o.Dir}
	for _, run := range runs {
		dirs[filepath.Base(run.Dir.Path)] = run.Dir
	}
	earlier := readChecksums(o.Dir.Path)
	now := outdir.Digests{}
	var all []*outdir.Dir
	for _, folder := range slices.Sorted(maps.Keys(dirs)) {
		dir := dirs[folder]
		dir.Adopt(earlier[folder])
		all = append(all, dir)
		for name, digest := range dir.Staged() {
			if slices.Contains(keptInGit, path.Ext(name)) {
				now[path.Join(folder, name)] = digest
			}
		}
	}
	err := o.Dir.Stage(ctx, checksumsFile, func(w io.Writer) error {
		for _, name := range slices.Sorted(maps.Keys(now)) {
			if _, err := fmt.Fprintf(w, "%s  %s\n", now[name], name); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := o.stageRecord(ctx, o.seedRecord(seed)); err != nil {
		return err
	}
	return outdir.Commit(all...)
}

// readChecksums gives the earlier sweep's files, by folder. A list that can be read is itself one of them.
func readChecksums(folder string) map[string]outdir.Digests {
	listPath := filepath.Join(folder, checksumsFile)
	text, _ := os.ReadFile(listPath) // With no list, no file is known.
	listed := map[string]outdir.Digests{".": {checksumsFile: outdir.DigestOf(listPath)}}
	for line := range strings.Lines(string(text)) {
		digest, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if !ok {
			return nil
		}
		if listed[path.Dir(name)] == nil {
			listed[path.Dir(name)] = outdir.Digests{}
		}
		listed[path.Dir(name)][path.Base(name)] = digest
	}
	return listed
}
