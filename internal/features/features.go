// Package features reads a user's table of samples and features, either way round. It knows nothing of tests.
//
// [Read] makes one pass. It sorts the samples into two classes by a target, tells features from text and from row
// numbers, and gives the values to a [Sink] as they come, so that its own memory doesn't grow with the rows.
// A [Holder] is a sink that keeps them all.
//
// Anything that could be misread is refused with its line and its cure, and whatever is left out is counted.
package features

import (
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
)

// Source is the files to read. Without a Sheet, the table has a row for each sample, and holds the target and the
// helpers. With one, it has a row for each feature, and the sheet has a row for each sample.
type Source struct{ Table, Sheet *tablefile.File }

// Options name the table's columns, and say how to read its values.
type Options struct {
	Target string
	Only   string // If set, the one feature to read.
	// These hold flags' values as they were typed, each of which may be a list.
	Helpers, Ignore, Gaps, Keep []string
	Classes                     []string // Two labels, or nil.
	Drop                        []string // Each is COL=VALUE.
	MinObserved                 float64  // The share of its values that a feature needs in some class.

	// With features in rows, these settle what would otherwise be inferred.
	SampleColumn, SamplePrefix, Names string

	Decimal                      Decimal
	Log2, ZeroIsGap, ExactLabels bool
}

// Sink takes a table's values as they are read. What it is given lasts only until the next call of Samples or,
// for a feature's values, of Values.
type Sink interface {
	// Samples announces the next samples: a few rows at a time or, with features in rows, all of them at once.
	Samples(t *Table, s *Samples) error
	// Values gives one feature's values in those samples, with NaN in the gaps. The feature's counts include them.
	Values(f *Feature, values []float64) error
	// SwapClasses is called at the end if the 0s and 1s given in [Samples.Classes] must be exchanged. During the pass,
	// 0 is the label met first. In the finished [Table] it is the label that sorts first, which is not known until both
	// have been met.
	SwapClasses()
}

// Samples are some of a table's samples, in the file's order.
type Samples struct {
	Classes []uint8     // 0 or 1.
	Helpers [][]float64 // By sample and then helper: a number, the index of a level, or NaN in a gap.
}

// Table is what a pass learnt of a table. The values are the sink's to keep.
type Table struct {
	File, Target string
	Labels       [2]string
	Sizes        [2]int
	// Features are in the file's order. Until the pass ends, they include those that will be left out as text.
	Features       []*Feature
	Helpers        []*Helper
	Kept           []string // The columns that --keep names, whose text is in [Feature.Kept].
	Log2           bool
	FeaturesInRows bool
	Warnings       []string

	inferred []string // Phrases for [Table.Remarks].
	leftOut
}

// Read passes over a table once, and gives its values to the sink.
func Read(source Source, options Options, sink Sink) (*Table, error) {
	p := &pass{Table: &Table{Log2: options.Log2, FeaturesInRows: source.Sheet != nil}, options: options, sink: sink}
	if p.FeaturesInRows {
		return p.Table, readFeaturesInRows(p, source)
	}
	if options.SampleColumn+options.SamplePrefix+options.Names != "" || options.Keep != nil {
		return nil, input.Errorf("--sample-column, --sample-prefix, --names and --keep are for a table with features " +
			"in rows, which needs --samples")
	}
	return p.Table, readSamplesInRows(p, source)
}

func (t *Table) warn(format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf(format, args...))
}

// MissingFraction is the share of a class's samples in which a feature has a gap.
func (t *Table) MissingFraction(f *Feature, class int) float64 {
	return float64(f.Classes[class].Missing) / float64(t.Sizes[class])
}

// Describe says what was read, and what was left out.
func (t *Table) Describe() string {
	scale := ""
	if t.Log2 {
		scale = ", as log₂,"
	}
	return strings.TrimSpace(fmt.Sprintf("%s%s against %s. Class 1 is %s (n = %d) and class 2 is %s (n = %d). %s",
		table.Plural(len(t.Features), "feature"), scale, input.Quote(t.Target),
		input.Quote(t.Labels[0]), t.Sizes[0], input.Quote(t.Labels[1]), t.Sizes[1], t.Remarks()))
}

// Remarks says in one line what was inferred and what was left out. It may be empty.
func (t *Table) Remarks() string {
	if t.inferred == nil {
		return t.LeftOut()
	}
	return strings.TrimSpace("Read: " + strings.Join(t.inferred, "; ") + ". " + t.LeftOut())
}

func (t *Table) infer(format string, args ...any) {
	t.inferred = append(t.inferred, fmt.Sprintf(format, args...))
}
