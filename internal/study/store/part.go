// Package store keeps unfinished and partial runs on disk. A checkpoint and a shard are the same kind of file:
// a line with the format's version, a gob of a [Part], and the SHA-256 of both.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/rng"
)

const (
	magic         = "imputesim part "
	formatVersion = 1
)

// CheckpointFile holds the progress of a run that is not split.
const CheckpointFile = "checkpoint.bin"

// Part is the work done so far on one shard of a run. gob stores fields by name, so a renamed one is a new format.
type Part struct {
	Streams     int
	Fingerprint string
	Seed        uint64
	Replicates  int64
	Shard       Shard
	Scenario    []byte   // As JSON, so that merging needs no other file.
	Arguments   []string // What named the scenario on the command line.
	Trees       []measure.Tree
}

// NewPart is a shard with nothing done.
func NewPart(s *scenario.Scenario, shard Shard, arguments []string) (*Part, error) {
	text, err := s.MarshalJSON()
	return &Part{
		Streams: rng.Version, Fingerprint: s.Fingerprint(), Seed: s.Seed, Replicates: s.Replicates,
		Shard: shard, Scenario: text, Arguments: arguments, Trees: make([]measure.Tree, len(s.Cells)),
	}, err
}

// Remaining is the blocks of a cell that the part has yet to do.
func (p *Part) Remaining(s *scenario.Scenario, cell int) engine.Span {
	span := p.Shard.Span(cell, s.Cells[cell].Blocks(s.Replicates))
	span.First += p.Trees[cell].Blocks()
	return span
}

// Cost is the part's work done and left, in the units of [engine.Cell.Cost].
func (p *Part) Cost(s *scenario.Scenario) (done, left float64) {
	for i := range s.Cells {
		cell, span := &s.Cells[i], p.Remaining(s, i)
		for _, node := range p.Trees[i] {
			done += cell.Cost(node.Tally.Replicates)
		}
		left += cell.Cost(max(min(span.End*cell.BlockSize(), s.Replicates)-span.First*cell.BlockSize(), 0))
	}
	return done, left
}

// Differs says how p fails to belong to the same run as other, or nothing if it does.
func (p *Part) Differs(other *Part) string {
	switch {
	case p.Streams != other.Streams:
		return fmt.Sprintf("has stream version %d, not %d", p.Streams, other.Streams)
	case p.Seed != other.Seed:
		return fmt.Sprintf("has seed %d, not %d", p.Seed, other.Seed)
	case p.Replicates != other.Replicates:
		return fmt.Sprintf("has %d replicates, not %d", p.Replicates, other.Replicates)
	case p.Fingerprint != other.Fingerprint || len(p.Trees) != len(other.Trees):
		return "is of another scenario"
	case p.Shard.Of != other.Shard.Of:
		return fmt.Sprintf("is of a split into %d, not %d", p.Shard.Of, other.Shard.Of)
	}
	return ""
}

// Write writes the part's file.
func (p *Part) Write(w io.Writer) error {
	digest := sha256.New()
	body := io.MultiWriter(w, digest)
	if _, err := fmt.Fprintf(body, "%s%d\n", magic, formatVersion); err != nil {
		return err
	}
	if err := gob.NewEncoder(body).Encode(p); err != nil {
		return err
	}
	_, err := w.Write(digest.Sum(nil))
	return err
}

// Unusable is why a file's content can't be a part.
type Unusable string

func (u Unusable) Error() string { return string(u) }

const corrupt Unusable = "is cut short or corrupt"

// Read reads a part's file. A fault in its content is an [Unusable].
func Read(path string) (*Part, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	end := max(len(content)-sha256.Size, 0)
	digest := sha256.Sum256(content[:end])
	head, body, _ := bytes.Cut(content[:end], []byte("\n"))
	version, err := strconv.Atoi(string(bytes.TrimPrefix(head, []byte(magic))))
	if err == nil && version > formatVersion {
		return nil, Unusable(fmt.Sprintf("has format %d, from a later imputesim", version))
	}
	var part Part
	if err != nil || !bytes.Equal(digest[:], content[end:]) || gob.NewDecoder(bytes.NewReader(body)).Decode(&part) != nil {
		return nil, corrupt
	}
	return &part, nil
}

// Resume takes over the work in the file at path, if that is the same part of the same run.
// It renames any other file there, and returns a warning that says so.
func (p *Part) Resume(path string) (warning string, err error) {
	saved, err := Read(path)
	reason, unusable := errors.AsType[Unusable](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case unusable:
	case err != nil:
		return "", err
	case saved.Differs(p) != "":
		reason = Unusable(saved.Differs(p))
	case saved.Shard != p.Shard:
		reason = Unusable("holds shard " + saved.Shard.String())
	default:
		p.Trees = saved.Trees
		return "", nil
	}
	for i := 1; ; i++ {
		aside := fmt.Sprintf("%s.set-aside-%d", path, i)
		if _, err := os.Lstat(aside); err != nil {
			return fmt.Sprintf("%s %s, so this run starts afresh; it is set aside as %s", path, reason, aside), os.Rename(path, aside)
		}
	}
}
