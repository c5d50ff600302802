// Package outdir writes results without losing anything of the user's.
//
// A command opens a folder, stages its files out of sight, and commits them: they appear together or not at all. The
// last file is a record that lists the others by digest, which is how the next commit tells its own files from the
// user's. It replaces its own, sets the others aside, and refuses to touch a file that the command reads.
package outdir

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
)

// Guard is what a command's folders need to know of it. The zero Guard has no inputs, and warns nobody.
type Guard struct {
	Inputs input.Files
	Warn   func(warnings ...string) // Hears where files were set aside.
}

// Dir is an output folder that this process holds.
type Dir struct {
	Path string

	guard   Guard
	staging string
	created []string // Folders that Open made, innermost first.
	forget  func()   // Ends the tidying at a forced exit.

	mutex  sync.Mutex
	lock   *flock.Flock
	staged Digests
	record string // The staged record's name.
	past   past
}

// Open makes the folder, proves it writable, and locks it against other processes with the same role. A role names
// the set of files that will be written, such as "run" or one shard, so that different sets can share a folder.
func (g Guard) Open(path, role string) (*Dir, error) {
	d := &Dir{Path: path, guard: g, staging: filepath.Join(path, "."+role+".staging"), staged: Digests{}}
	for folder := filepath.Clean(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); !errors.Is(err, os.ErrNotExist) {
			break
		}
		d.created = append(d.created, folder)
	}
	d.mutex.Lock()
	d.forget = interrupt.AtExit(d.Close)
	err := os.MkdirAll(path, 0o777)
	if err == nil {
		d.lock, err = acquire(filepath.Join(path, "."+role+".lock"))
	}
	if err == nil { // Whatever is there was left by a run that was killed.
		err = errors.Join(os.RemoveAll(d.staging), os.Mkdir(d.staging, 0o777))
	}
	d.mutex.Unlock()
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("can't write to %s: %w", path, err)
	}
	return d, nil
}

// Close discards what was not committed and frees the folder. Folders that Open made go too, if they are empty.
func (d *Dir) Close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	defer d.forget()
	if d.lock == nil {
		return
	}
	// A leftover here is harmless: the next run clears it.
	_ = os.RemoveAll(d.staging)
	release(d.lock)
	d.lock = nil
	for _, folder := range d.created {
		_ = os.Remove(folder)
	}
}

// Reserve refuses now, before any long work, a name that could not be written later.
func (d *Dir) Reserve(names ...string) error {
	for _, name := range names {
		path := filepath.Join(d.Path, name)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("can't write %s: a folder has that name", path)
		}
		// To repeat a run in its own folder is no mistake. The commit keeps that record, by setting it aside.
		if err := d.guard.Inputs.Spare(path); err != nil && !isRecord(path) {
			return err
		}
	}
	return nil
}

// Stage writes a file that will appear at [Commit]. It is safe for concurrent use.
func (d *Dir) Stage(ctx context.Context, name string, write func(io.Writer) error) error {
	digest, err := d.write(ctx, name, write)
	if err != nil {
		return err
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.staged[name] = digest
	return nil
}

// Replace writes one file whole, at once, and apart from the staged set.
func (d *Dir) Replace(ctx context.Context, name string, write func(io.Writer) error) error {
	if _, err := d.write(ctx, name, write); err != nil {
		return err
	}
	return os.Rename(filepath.Join(d.staging, name), filepath.Join(d.Path, name))
}

// write puts a file in the staging folder and through to the disk, and returns its digest.
func (d *Dir) write(ctx context.Context, name string, write func(io.Writer) error) (digest string, err error) {
	if err := d.Reserve(name); err != nil {
		return "", err
	}
	path := filepath.Join(d.Path, name)
	file, err := os.Create(filepath.Join(d.staging, name))
	if err != nil {
		return "", fmt.Errorf("writing %s: %w", path, err)
	}
	if old, err := os.Stat(path); err == nil && old.Mode().IsRegular() {
		_ = file.Chmod(old.Mode().Perm()) // A private file stays private, on a disk that has modes.
	}
	hash := sha256.New()
	buffered := bufio.NewWriterSize(cancellable{io.MultiWriter(file, hash), ctx.Err}, 1<<16)
	err = write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("writing %s: %w", path, err)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// cancellable is a writer that fails once a context has ended.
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
