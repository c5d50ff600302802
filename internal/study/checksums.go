package study

import (
	"bufio"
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

// Sub opens the folder of one of a sweep's scenarios. The caller closes its Dir.
func (o Output) Sub(name, command string) (Output, error) {
	dir, err := o.Dir.Sub(name, "run")
	if err != nil {
		return Output{}, err
	}
	o.Dir, o.Origin.Command, o.inSweep = dir, command, true
	if err := o.Reserve("run"); err != nil {
		dir.Close()
		return Output{}, err
	}
	return o, nil
}

// CommitSweep adds the checksums and sweep.json, and makes the files of all the folders appear together.
func (o Output) CommitSweep(ctx context.Context, seed uint64, runs []Output) error {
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
	if err := o.stageRecord(ctx, "sweep.json", record{Seed: seed}); err != nil {
		return err
	}
	return outdir.Commit(all...)
}

// readChecksums gives the earlier sweep's files, by folder. A list that can be read is itself one of them.
func readChecksums(folder string) map[string]outdir.Digests {
	listPath := filepath.Join(folder, checksumsFile)
	file, err := os.Open(listPath)
	if err != nil {
		return nil
	}
	defer file.Close()
	listed := map[string]outdir.Digests{".": {checksumsFile: outdir.DigestOf(listPath)}}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		digest, name, ok := strings.Cut(lines.Text(), "  ")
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
