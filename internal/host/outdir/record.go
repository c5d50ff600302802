package outdir

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
)

// Digests gives the SHA-256 of each named file.
type Digests map[string]string

// Files is the part of a JSON record that lists what was written with it.
type Files struct {
	Files Digests `json:"files"`
}

// Record is a pointer to a struct that embeds [Files].
type Record interface{ list(Digests) }

func (f *Files) list(files Digests) { f.Files = files }

// past is what is known of the files that a commit finds in its way.
type past struct {
	recorded Digests // The earlier record's files, and that record itself.
	foreign  bool    // They are the results of other work, to be kept together.
	adopted  Digests // Files known to be ours without a record.
	named    bool    // The user asked for the staged names to be written, whatever is there.
}

// StageRecord stages the last file: a JSON record that embeds the list of the others.
// The next commit of the same record uses that list to tell its own files from the user's.
func (d *Dir) StageRecord(ctx context.Context, name string, record Record) error {
	d.record = name
	d.past.recorded = d.listedIn(name)
	record.list(d.Staged())
	return d.stageJSON(ctx, name, record)
}

// ExtendRecord stages a record that lists the staged files and also those of the earlier record, which stay.
// So a later commit can replace any of them, and still never a file of the user's.
func (d *Dir) ExtendRecord(ctx context.Context, name string) error {
	all := Digests{}
	d.past.adopted = d.listedIn(name)
	maps.Copy(all, d.past.adopted)
	maps.Copy(all, d.Staged())
	delete(all, name)
	return d.stageJSON(ctx, name, Files{all})
}

// listedIn gives the files of the folder's record with that name, and the record itself.
func (d *Dir) listedIn(name string) Digests {
	var earlier Files
	path := filepath.Join(d.Path, name)
	if !ReadRecord(path, &earlier) || earlier.Files == nil {
		return nil
	}
	maps.DeleteFunc(earlier.Files, func(name, _ string) bool { return name != filepath.Base(name) })
	earlier.Files[name] = DigestOf(path)
	return earlier.Files
}

func (d *Dir) stageJSON(ctx context.Context, name string, content any) error {
	return d.Stage(ctx, name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(content)
	})
}

// Staged lists the files staged so far.
func (d *Dir) Staged() Digests {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return maps.Clone(d.staged)
}

// KeepEarlier says that the earlier record is of other work, so that its files are set aside and not replaced.
func (d *Dir) KeepEarlier() { d.past.foreign = true }

// Adopt names files that may be replaced although no record lists them, so long as they have these digests.
func (d *Dir) Adopt(files Digests) { d.past.adopted = files }

// largestRecord is far above any record's size. It keeps a stray file of that name out of memory.
const largestRecord = 64 << 20

// ReadRecord decodes the JSON record at a path, and reports whether there is one.
func ReadRecord(path string, record any) bool {
	file, ok := openPlain(path)
	if !ok {
		return false
	}
	defer file.Close()
	return json.NewDecoder(io.LimitReader(file, largestRecord)).Decode(record) == nil
}

func isRecord(path string) bool {
	var record Files
	return ReadRecord(path, &record) && record.Files != nil
}

// openPlain opens only a regular file. A link is the user's doing, and a pipe might never answer.
func openPlain(path string) (file *os.File, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(path)
	return file, err == nil
}

// DigestOf is a file's SHA-256. It is empty unless there is a regular file that can be read.
func DigestOf(path string) string {
	file, ok := openPlain(path)
	if !ok {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Physical is a path's one spelling, absolute and with no links, as far as that can be found.
func Physical(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute, path)
}
