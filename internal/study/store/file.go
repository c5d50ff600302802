package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
)

// A file is this line with the format's version, a gob of a [stored], and the SHA-256 of both.
const (
	firstLine      = "imputesim part %d\n"
	firstLineBytes = 32 // At most.
)

// Write writes the part's file.
func (p *Part) Write(w io.Writer) error {
	content, err := p.stored()
	if err != nil {
		return err
	}
	return content.write(w)
}

func (f *stored) write(w io.Writer) error {
	digest := sha256.New()
	body := io.MultiWriter(w, digest)
	if _, err := fmt.Fprintf(body, firstLine, formatVersion); err != nil {
		return err
	}
	if err := gob.NewEncoder(body).Encode(f); err != nil {
		return err
	}
	_, err := w.Write(digest.Sum(nil))
	return err
}

// unusable is why a file can't be taken as a part.
type unusable string

func (u unusable) Error() string { return string(u) }

const (
	corrupt unusable = "is cut short or corrupt"
	stray   unusable = "is not imputesim's, or is cut short or corrupt"
)

// read reads a part's file. A fault in its content is an [unusable].
// Browsers name their downloads *.part too, so nothing is held in memory until it has proved to be ours.
func read(ctx context.Context, path string) (*stored, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // Opening a pipe would wait for its writer.
		return nil, stray
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	var version int
	if _, err := fmt.Fscanf(io.LimitReader(file, firstLineBytes), firstLine, &version); err != nil {
		return nil, stray
	}
	if version > formatVersion {
		return nil, unusable(fmt.Sprintf("has format %d, from a later imputesim", version))
	}
	start, end := int64(len(fmt.Sprintf(firstLine, version))), info.Size()-sha256.Size
	if end < start {
		return nil, corrupt
	}
	if err := verify(ctx, file, end); err != nil {
		return nil, err
	}
	var content stored
	if gob.NewDecoder(io.NewSectionReader(file, start, end-start)).Decode(&content) != nil {
		return nil, corrupt
	}
	return &content, nil
}

// verify checks the digest that follows a file's first so many bytes.
func verify(ctx context.Context, file *os.File, end int64) error {
	const chunk = 4 << 20 // Some milliseconds between looks at ctx.
	digest := sha256.New()
	for at := int64(0); at < end; at += chunk {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := io.Copy(digest, io.NewSectionReader(file, at, min(chunk, end-at))); err != nil {
			return err
		}
	}
	written, err := io.ReadAll(io.NewSectionReader(file, end, sha256.Size))
	if err == nil && !bytes.Equal(written, digest.Sum(nil)) {
		return corrupt
	}
	return err
}

// restore reads the file's scenario, as a part with nothing done.
func (f *stored) restore(path string, methods *method.Registry) (*Part, error) {
	if f.Streams > rng.Version {
		return nil, unusable(fmt.Sprintf("has stream version %d, from a later imputesim", f.Streams))
	}
	s, err := scenario.Loader{Methods: methods, Command: f.Command.Words != nil}.Restore(path, f.Scenario)
	if err != nil {
		firstFault, _, _ := strings.Cut(err.Error(), "\n")
		return nil, unusable(fmt.Sprintf("is of a scenario that only the program that made it can read (%s)",
			input.Shorten(firstFault, len(path)+80)))
	}
	s.UseStream(f.Streams)
	return NewPart(s, f.Shard, nil, nil), nil
}

// part is the file's work on the scenario of like, which restore gave for this file or for its equal.
func (f *stored) part(like *Part) (*Part, error) {
	p := &Part{
		Scenario: like.Scenario, turns: like.turns,
		Shard: f.Shard, Arguments: f.Arguments, Trees: f.trees(), command: f.Command,
	}
	if !p.fits() {
		return nil, unusable("was cut into other blocks, by another version of imputesim")
	}
	return p, nil
}
