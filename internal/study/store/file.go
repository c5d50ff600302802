package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
)

// A file is firstLine with the format's version, a gob of a [stored], and the SHA-256 of both.
const (
	firstLine      = "imputesim part %d\n"
	firstLineBytes = 32 // At most.
	// formatVersion is raised when an earlier program would misread a file.
	formatVersion = 3
)

// stored is the content of a part's file.
//
// gob matches fields by name, and gives one that a file lacks its zero value. So never rename a field here or in the
// tallies of package measure, and give a new one a zero value that is true of earlier files. Formats 1 and 2 are
// read in just that way.
type stored struct {
	Streams   int
	Shard     Shard
	Scenario  []byte // As JSON, so that merging needs no other file.
	Arguments []string
	Trees     []measure.Tree

	// Since format 2.
	Measures []string // Those that each statistic has Means of.
	Command  command

	// Since format 3.
	BlockSizes []int64 // For each cell. Earlier formats used the engine's defaults.
	Earlier    int64   // The replicates of the finished run that the part goes on from, or 0.
	// In a finished run, Build is a digest of this program, and Program of the one that the command starts.
	Build, Program string
}

// Write writes the part's file.
func (p *Part) Write(w io.Writer) error {
	file, err := p.stored()
	if err != nil {
		return err
	}
	return file.write(w)
}

func (p *Part) stored() (*stored, error) {
	text, err := p.Scenario.MarshalJSON()
	return &stored{
		Streams: p.Scenario.Stream, Shard: p.Shard, Scenario: text, Arguments: p.Arguments, Trees: p.Trees,
		Measures: measure.Names(measure.Tallied), Command: p.command, BlockSizes: p.job.BlockSizes,
		Earlier: p.earlier,
	}, err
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

// unusable is why a file can't be taken as a part, worded to follow the file's name, as in "is cut short or corrupt".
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
	if err != nil || !info.Mode().IsRegular() { // Opening a pipe would wait for its writer.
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
	if err := interrupt.Abandon(ctx, func() error { return verify(file, end) }); err != nil {
		return nil, err
	}
	var content stored
	if gob.NewDecoder(io.NewSectionReader(file, start, end-start)).Decode(&content) != nil {
		return nil, corrupt
	}
	return &content, nil
}

// verify checks the bytes before end against the digest that follows them.
func verify(file *os.File, end int64) error {
	digest := sha256.New()
	if _, err := io.Copy(digest, io.NewSectionReader(file, 0, end)); err != nil {
		return err
	}
	written, err := io.ReadAll(io.NewSectionReader(file, end, sha256.Size))
	if err == nil && !bytes.Equal(written, digest.Sum(nil)) {
		return corrupt
	}
	return err
}

// opener reads parts' files. The shards of a run hold the same scenario, so it expands that grid only once.
type opener struct {
	methods *method.Registry
	last    *stored
	blank   *Part // The last file's scenario, with nothing done.
}

// open reads the part in a file. A fault in its content is an [unusable].
func (o *opener) open(ctx context.Context, path string) (*Part, error) {
	file, err := read(ctx, path)
	if err != nil {
		return nil, err
	}
	return o.part(path, file)
}

func (o *opener) part(path string, file *stored) (*Part, error) {
	if o.last == nil || !file.sameScenario(o.last) {
		s, err := file.restore(path, o.methods)
		if err != nil {
			return nil, err
		}
		o.last, o.blank = file, NewPart(s, Whole, nil, nil)
	}
	p := *o.blank
	p.Shard, p.Arguments, p.Trees = file.Shard, file.Arguments, file.Trees
	p.command, p.earlier = file.Command, file.Earlier
	if file.BlockSizes != nil {
		p.job.BlockSizes = file.BlockSizes
	}
	if !p.fits() {
		return nil, unusable("was cut into other blocks, by another version of imputesim")
	}
	p.lacking = slices.DeleteFunc(measure.Names(measure.Tallied), func(name string) bool {
		return slices.Contains(file.Measures, name)
	})
	file.updateMeans()
	return &p, nil
}

func (f *stored) sameScenario(other *stored) bool {
	return f.Streams == other.Streams && bytes.Equal(f.Scenario, other.Scenario) &&
		slices.Equal(f.Command.Words, other.Command.Words)
}

// restore reads the file's scenario with today's keys.
func (f *stored) restore(path string, methods *method.Registry) (*scenario.Scenario, error) {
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
	return s, nil
}

// updateMeans lays out every statistic's Means by today's measures. One that the file lacks gets NaN sums,
// which make NA of whatever they are merged with.
func (f *stored) updateMeans() {
	if slices.Equal(f.Measures, measure.Names(measure.Tallied)) {
		return
	}
	update := func(s *measure.Statistic) {
		var means []measure.Mean
		for level := range s.Rejections {
			for _, m := range measure.Tallied {
				mean := measure.Mean{Sum: math.NaN(), Squares: math.NaN()}
				if i := slices.Index(f.Measures, m.Name); i >= 0 {
					mean = s.Means[level*len(f.Measures)+i]
				}
				means = append(means, mean)
			}
		}
		s.Means = means
	}
	for _, node := range slices.Concat(f.Trees...) {
		for i := range node.Tally.Len() {
			update(node.Tally.At(i))
		}
	}
}
