// Package moments reduces a user's table, while it is read, to what a t-test with helpers needs of each feature: the
// means and centred products of the feature and the helpers, in each class, over its values and over its gaps.
//
// Those take memory that only the number of columns sets, so a table of any length can be tested. The values are
// held too, for the shuffles, until they pass a limit.
package moments

import (
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
)

// Limits, counted in numbers of 8 bytes.
const (
	mostVariables = 100        // Of the helpers, with their levels and the indicators of their gaps.
	mostCells     = 20_000_000 // In the moments of all features.
	mostKept      = 25_000_000 // In the moments and the held values together.
	mostInAll     = 30_000_000 // In those, and the copies that one shuffle works with.
	// copiesInShuffle is about how many numbers a shuffle works with, for each value of its feature and the helpers.
	copiesInShuffle = 3
)

// Options say what to gather beside the moments.
type Options struct {
	Hold    bool // The values of the features that need shuffles, unless they are too many.
	HoldAll bool // All values. A table with too many is refused.
	Suggest bool // Candidates for a helper, if the table has none.
}

// Table is a user's table, with the moments of its features.
type Table struct {
	*features.Table
	Columns []*Column // One for each of Features.
	Held    features.Holder

	design design
}

// Read gathers the moments of the table that read sends to its sink.
func Read(read func(features.Sink) (*features.Table, error), options Options) (*Table, error) {
	s := &sink{Table: &Table{design: design{variables: 1}}, options: options}
	s.Held.Whole = options.HoldAll
	if !options.Hold && !options.HoldAll {
		s.Held.ReleaseAll()
	}
	found, err := read(s)
	if err != nil {
		return nil, err
	}
	s.Table.Table = found
	for _, f := range found.Features {
		s.Columns = append(s.Columns, s.met[f.Index])
	}
	s.design.finish(found.Sizes[0] + found.Sizes[1])
	return s.Table, nil
}

// sink is a [Table] while it is being read.
type sink struct {
	*Table
	options Options
	met     []*Column // By [features.Feature.Index]. Some will turn out to be text.
	block   block
}

// Samples prepares for the features' values in the next samples.
func (s *sink) Samples(t *features.Table, samples *features.Samples) error {
	isFirst := s.Table.Table == nil
	s.Table.Table = t
	s.design.learn(t.Helpers, samples.Helpers, s.met)
	s.block.reset(samples.Classes, s.design.variables)
	for sample, helpers := range samples.Helpers {
		s.design.encode(s.block.variables[sample], helpers)
	}
	if !isFirst && !s.options.HoldAll && s.Held.Count() == 0 {
		s.Held.ReleaseAll() // No feature needs shuffles, so the classes and helpers needn't be held.
	}
	return s.Held.Samples(t, samples)
}

// Values takes in a feature's values in the samples that were announced last.
func (s *sink) Values(f *features.Feature, values []float64) error {
	if f.Index == len(s.met) {
		s.met = append(s.met, &Column{Feature: f})
	}
	variables := s.design.variables
	cells := 4 * offset(max(variables, pair)) * len(s.met)
	if variables-1 > mostVariables || cells > mostCells {
		return input.At(s.File, 0, "the helpers make %d columns or more, counting levels, which is too many for %s; "+
			"use fewer helpers, or screen the features in parts", variables-1, table.Plural(len(s.Features), "feature"))
	}
	s.met[f.Index].add(values, &s.block)
	if s.options.Suggest && f.Index < previewFeatures && s.Helpers == nil && !s.FeaturesInRows {
		s.met[f.Index].addToPreview(values, &s.block)
	}

	if err := s.Held.Values(f, values); err != nil || s.options.HoldAll {
		return err
	}
	if IsLarge(f) {
		s.Held.Release(f)
	}
	rows := len(s.Held.ClassOf)
	held := s.Held.Count() + rows*len(s.Helpers)
	if held > features.MostHeld || held+cells > mostKept || held+cells+rows*s.shuffleWidth() > mostInAll {
		s.Held.ReleaseAll()
	}
	return nil
}

// SwapClasses makes class 1 class 2.
func (s *sink) SwapClasses() {
	for _, c := range s.met {
		c.observed[0], c.observed[1] = c.observed[1], c.observed[0]
		c.missing[0], c.missing[1] = c.missing[1], c.missing[0]
	}
	s.Held.SwapClasses()
}

// IsLarge reports whether a feature needs no shuffle, and so is not held.
func IsLarge(f *features.Feature) bool { return f.Fewest() > pipeline.LargeClass }

// shuffleWidth is the numbers that a shuffle works with for each row.
func (t *Table) shuffleWidth() int { return copiesInShuffle * max(t.design.variables, pair) }

// ShufflesAtOnce is how many features may be shuffled side by side, within a bound on the memory of their copies.
func (t *Table) ShufflesAtOnce() int {
	const mostBeyondFirst = 4_000_000
	return 1 + mostBeyondFirst/max(len(t.Held.ClassOf)*t.shuffleWidth(), 1)
}
