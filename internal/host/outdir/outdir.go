// Package outdir writes a set of files into a folder so that each appears whole, and only once all are written.
package outdir

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Dir is an output folder that this process holds.
type Dir struct {
	Path string

	staging string
	lock    *lock
	created []string // Folders that Open made, innermost first.
	mutex   sync.Mutex
	staged  map[string]string // Each file's SHA-256.
	record  string
}

// Open makes the folder, proves it writable, and locks it against others with the same role.
func Open(path, role string) (*Dir, error) {
	d := &Dir{Path: path, staging: filepath.Join(path, "."+role+".staging"), staged: map[string]string{}}
	for folder := filepath.Clean(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); !errors.Is(err, os.ErrNotExist) {
			break
		}
		d.created = append(d.created, folder)
	}
	err := os.MkdirAll(path, 0o777)
	if err == nil {
		d.lock, err = acquire(filepath.Join(path, "."+role+".lock"))
	}
	if err == nil { // Whatever is there was left by a run that was killed.
		err = errors.Join(os.RemoveAll(d.staging), os.Mkdir(d.staging, 0o777))
	}
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("can't write to %s: %w", path, err)
	}
	return d, nil
}

// Close discards what was not committed and frees the folder. Folders that Open made go too, if they are empty.
func (d *Dir) Close() {
	if d.lock == nil {
		return
	}
	// A leftover here is harmless: the next run clears it.
	_ = os.RemoveAll(d.staging)
	d.lock.release()
	d.lock = nil
	for _, folder := range d.created {
		_ = os.Remove(folder)
	}
}

type cancellable struct {
	io.Writer
	cancelled func() error
}

func (c cancellable) Write(data []byte) (int, error) {
	if err := c.cancelled(); err != nil {
		return 0, err
	}
	return c.Writer.Write(data)
}

// writeFile writes a file through to the disk, and returns its digest.
func writeFile(ctx context.Context, path string, write func(io.Writer) error) (digest string, err error) {
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	buffered := bufio.NewWriterSize(cancellable{io.MultiWriter(file, hash), ctx.Err}, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), errors.Join(err, file.Close())
}

// Stage writes a file that will appear at [Dir.Commit]. It is safe for concurrent use.
func (d *Dir) Stage(ctx context.Context, name string, write func(io.Writer) error) error {
	digest, err := writeFile(ctx, filepath.Join(d.staging, name), write)
	if err != nil {
		return fmt.Errorf("writing %s: %w", filepath.Join(d.Path, name), err)
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.staged[name] = digest
	return nil
}

// Replace writes one file whole, at once, and apart from the staged set.
func (d *Dir) Replace(ctx context.Context, name string, write func(io.Writer) error) error {
	temporary := filepath.Join(d.staging, name)
	if _, err := writeFile(ctx, temporary, write); err != nil {
		return fmt.Errorf("writing %s: %w", filepath.Join(d.Path, name), err)
	}
	return os.Rename(temporary, filepath.Join(d.Path, name))
}

// Files is the part of a JSON record that lists what was written with it, by SHA-256.
type Files struct {
	Files map[string]string `json:"files"`
}

// StageRecord stages the last file: a JSON record that embeds the list of the others.
// The next commit of the same record uses that list to tell its own stale files from the user's.
func (d *Dir) StageRecord(ctx context.Context, name string, record func(Files) any) error {
	d.record = name
	return d.Stage(ctx, name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(record(Files{maps.Clone(d.staged)}))
	})
}

// Commit moves the staged files into place, and removes the earlier record's figures and pages that they don't replace.
func (d *Dir) Commit() error {
	names := slices.Sorted(maps.Keys(d.staged))
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(d.Path, name)); err == nil && info.IsDir() {
			return fmt.Errorf("can't write %s: a folder has that name", filepath.Join(d.Path, name))
		}
	}
	stale := d.stale()
	for _, name := range names {
		if err := os.Rename(filepath.Join(d.staging, name), filepath.Join(d.Path, name)); err != nil {
			return err
		}
	}
	var failures []error
	for _, path := range stale {
		failures = append(failures, os.Remove(path))
	}
	return errors.Join(failures...)
}

// stale lists the earlier run's figures and pages that nobody has changed since. Tables are never stale, since they may be input.
func (d *Dir) stale() (paths []string) {
	var earlier Files
	if text, err := os.ReadFile(filepath.Join(d.Path, d.record)); err != nil || json.Unmarshal(text, &earlier) != nil {
		return nil // With no record, nothing here is known to be ours.
	}
	for name, digest := range earlier.Files {
		if d.staged[name] != "" || name != filepath.Base(name) || filepath.Ext(name) == ".csv" {
			continue
		}
		path := filepath.Join(d.Path, name)
		if content, err := os.ReadFile(path); err == nil && fmt.Sprintf("%x", sha256.Sum256(content)) == digest {
			paths = append(paths, path)
		}
	}
	return paths
}
