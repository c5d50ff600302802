package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
)

// Commit moves the staged files of all the folders into place, or on any failure leaves every folder as it was.
// All the old files leave before a new one comes, so that not even a crash leaves the two mixed.
func Commit(dirs ...*Dir) error {
	plans := make([]plan, len(dirs))
	for i, d := range dirs {
		if err := d.Reserve(slices.Sorted(maps.Keys(d.staged))...); err != nil {
			return err
		}
		plans[i] = d.plan()
	}
	defer interrupt.Hold()()
	if err := carryOut(plans); err != nil {
		return err
	}
	for _, p := range plans {
		if len(p.kept) > 0 && p.dir.guard.Warn != nil {
			p.dir.guard.Warn(p.warning())
		}
	}
	return nil
}

// plan is one folder's share of a commit: the moves that take old files out, and those that bring new ones in.
type plan struct {
	dir     *Dir
	out, in []move
	kept    []string // The names that out moves into aside.
	aside   string
}

type move struct{ from, to string }

// fate is what becomes of a file that is already in the folder.
type fate int

const (
	stays    fate = iota
	goes          // It is deleted, since the program wrote it or the new file is the same.
	setAside      // It moves into a folder such as earlier-1.
)

func (d *Dir) plan() plan {
	p := plan{dir: d, aside: FreeName(filepath.Join(d.Path, "earlier"))}
	// The record leaves last and comes first, so that it always answers for the files beside it.
	names := slices.Concat(slices.Collect(maps.Keys(d.staged)), slices.Collect(maps.Keys(d.past.recorded)))
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if at := slices.Index(names, d.record); at >= 0 {
		names = append(slices.Delete(names, at, at+1), d.record)
	}
	for _, name := range names {
		path := filepath.Join(d.Path, name)
		switch d.fate(name) {
		case goes:
			p.out = append(p.out, move{path, filepath.Join(d.staging, name+".old")})
		case setAside:
			p.out = append(p.out, move{path, filepath.Join(p.aside, name)})
			p.kept = append(p.kept, name)
		case stays:
		}
		if d.staged[name] != "" {
			p.in = append(p.in, move{filepath.Join(d.staging, name), path})
		}
	}
	slices.Reverse(p.in)
	return p
}

// fate judges a name that is staged, or that the earlier record lists. A file is the program's own to delete only
// while it has the digest that was recorded for it. Any other is set aside if it is in the way, and else stays.
func (d *Dir) fate(name string) fate {
	path := filepath.Join(d.Path, name)
	if _, err := os.Lstat(path); err != nil {
		return stays
	}
	if d.past.named {
		return goes
	}
	inTheWay, isInput := d.staged[name] != "", d.guard.Inputs.Spare(path) != nil
	if d.past.foreign && d.past.recorded[name] != "" && (inTheWay || !isInput) {
		return setAside
	}
	if !inTheWay && (isInput || filepath.Ext(name) == ".csv") { // A table may be the input of a later command.
		return stays
	}
	digest := DigestOf(path)
	ours := !isInput && (digest == d.past.recorded[name] || digest == d.past.adopted[name])
	switch {
	case digest != "" && (ours || digest == d.staged[name]):
		return goes
	case inTheWay:
		return setAside
	}
	return stays
}

// FreeName is the first of the paths stem-1, stem-2 and so on at which there is no file.
func FreeName(stem string) string {
	for number := 1; ; number++ {
		path := fmt.Sprint(stem, "-", number)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// rename is a variable so that tests can refuse one, as Windows does for a file that is open.
var rename = os.Rename

func carryOut(plans []plan) error {
	var out, in []move
	for _, p := range plans {
		p.dir.mutex.Lock() // A forced exit closes the folder, and so waits for the moves.
		defer p.dir.mutex.Unlock()
		if p.dir.lock == nil {
			return fmt.Errorf("can't write to %s: %w", p.dir.Path, fs.ErrClosed)
		}
		if len(p.kept) > 0 {
			if err := os.Mkdir(p.aside, 0o777); err != nil {
				return err
			}
			defer func() { _ = os.Remove(p.aside) }() // It is empty only after a failure.
		}
		out, in = append(out, p.out...), append(in, p.in...)
	}
	moves := slices.Concat(out, in)
	for i, m := range moves {
		if err := rename(m.from, m.to); err != nil {
			return undo(moves[:i], err)
		}
	}
	return nil
}

// undo takes back the moves that were made before one failed.
func undo(made []move, cause error) error {
	var failures []error
	for _, m := range slices.Backward(made) {
		failures = append(failures, rename(m.to, m.from))
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("can't replace a file: %w; nor put the earlier ones back: %w", cause, err)
	}
	return fmt.Errorf("can't replace a file: %w; is it open in another program? No result was changed", cause)
}

func (p plan) warning() string {
	if p.dir.past.foreign {
		return fmt.Sprintf("%s held the results of other work; they are set aside in %s", p.dir.Path, p.aside)
	}
	return fmt.Sprintf("%s held files that are not this run's to replace; set aside in %s: %s",
		p.dir.Path, p.aside, input.Shorten(strings.Join(p.kept, ", "), 100))
}
