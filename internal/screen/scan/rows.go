package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// rowScanner reads a table that has a row for each sample.
type rowScanner struct {
	*scanner
	reader *table.Reader
	batch  batch
	// Every row walks through these two, so they lie together in memory, and not among the features' sums.
	indices  []int     // Of each feature's column.
	contents []content // By column.
	counters []columnCounter
}

// columnCounter watches a feature that may be only the row numbers.
type columnCounter struct {
	*Column
	counter
}

// Rows reads a table that has a row for each sample, and a column for each feature.
func Rows(open Opener, options Options) (*Table, error) {
	reader, err := open([]string{options.Target})
	if err != nil {
		return nil, err
	}
	s := &rowScanner{scanner: newScanner(options), reader: reader, contents: make([]content, len(reader.Header))}
	if err := s.findSampleColumns(reader); err != nil {
		return nil, s.orTransposed(err)
	}
	if err := s.chooseFeatures(); err != nil {
		return nil, err
	}
	s.batch, s.catchUp = newBatch(len(s.Features)), func() { s.takeBatch() }
	if err := eachRow(reader, s.add); err != nil {
		return nil, err
	}
	s.limitHolding(s.takeBatch())
	if err := cmp.Or(s.checkLabels(), s.finishHelpers(s.File)); err != nil {
		return nil, err
	}
	if s.suggester != nil {
		s.suggester.start(s.Features)
	}
	s.leaveOutIndices()
	if err := s.finish("column", s.helpers.list); err != nil {
		return nil, err
	}
	return s.Table, nil
}

func (s *rowScanner) chooseFeatures() error {
	ignored := map[string]bool{s.Target: true}
	for _, name := range splitList(s.options.Ignore, isColumnOf(s.reader)) {
		index, err := s.reader.Require(name)
		if err != nil {
			return err
		}
		ignored[s.reader.Header[index]] = true
	}
	if s.options.Only != "" {
		return s.chooseOnly(ignored)
	}
	leading := true // Only indices have come so far.
	for i, name := range s.reader.Header {
		switch {
		case isUnnamed(name) && (i == 0 || strings.HasPrefix(name, "Unnamed: 0")): // Row names, whatever they hold.
			s.unnamedColumns++
		case !ignored[name]:
			c := s.choose(i)
			c.IsHelper = s.helperAt(i) != nil
			if leading || isUnnamed(name) {
				s.counters = append(s.counters, columnCounter{Column: c})
			}
		}
		leading = leading && IsIndexName(name)
	}
	if s.options.Suggest && s.helpers.list == nil {
		s.suggester = &suggester{}
	}
	return nil
}

func (s *rowScanner) chooseOnly(ignored map[string]bool) error {
	index, err := requireOne(s.reader, s.options.Only)
	if err != nil {
		return err
	}
	name := s.reader.Header[index]
	if ignored[name] || s.helperAt(index) != nil {
		return input.Errorf("--fit needs a feature, not the target, the helper or an ignored column")
	}
	s.choose(index)
	return nil
}

func (s *rowScanner) choose(index int) *Column {
	s.indices, s.contents[index] = append(s.indices, index), s.newContent()
	return s.addFeature(s.reader.Header[index], index+1, &s.contents[index])
}

func (s *rowScanner) add(record []string) error {
	for i := range s.counters {
		s.counters[i].counter.add(record[s.counters[i].place-1])
	}
	class, kept := s.addSample(record, s.reader.Line, s.options.Hold != HoldNothing)
	if s.labels.hopeless() {
		return s.checkLabels()
	}
	if err := s.checkSize(); err != nil || !kept {
		return err
	}
	s.readRow(record, s.batch.addRow(class, s.helpers.row))
	if s.batch.isFull() {
		s.limitHolding(s.takeBatch())
	}
	return nil
}

func (s *rowScanner) readRow(record []string, values []float64) {
	line, transforms := s.reader.Line, s.options.transforms()
	for i, index := range s.indices {
		field := record[index]
		x, k := s.format.parse(field)
		s.contents[index].count(k, field, line)
		if transforms && k.isNumber() {
			x = s.transform(s.Features[i], x, field, line)
		}
		values[i] = x
	}
}

// takeBatch takes the waiting rows into each feature, and returns how many values are then held.
func (s *rowScanner) takeBatch() (held int) {
	defer s.batch.clear()
	for i, c := range s.Features {
		c.add(s.batch.valuesOf(i), &s.batch.samples)
		held += s.releaseUnneeded(c)
	}
	if s.suggester != nil {
		for row, class := range s.batch.classes {
			s.suggester.add(class, s.Features, s.batch.rows[row])
		}
	}
	return held
}

// limitHolding lets go of everything once the values are too many to hold, or none is needed.
func (s *rowScanner) limitHolding(held int) {
	if s.options.Hold == HoldNothing || held > 0 && s.fits(held) {
		return
	}
	s.releaseFeatures()
	s.ClassOf = nil
	for _, h := range s.helpers.list {
		h.values = series{}
	}
}

func (s *rowScanner) checkLabels() error {
	err := s.labels.check(s.File, s.Target, s.Sizes)
	if err != nil && s.target == 0 && len(s.labels.met) > 2 {
		return s.orTransposed(err)
	}
	return err
}

// orTransposed adds a pointer to --samples to a fault of the target, where the top rows look like features: each has a
// name of its own in the first column, and no text repeats down any column as labels would.
func (s *rowScanner) orTransposed(err error) error {
	const leastSamples = 4
	top, foundTarget := s.reader.Top, s.reader.Find(s.options.Target)
	if len(top) < 3 || foundTarget > 0 || foundTarget == 0 && s.Sizes[0] == 0 {
		return err
	}
	numeric := 0
	for i := range s.reader.Header {
		texts, distinct := 0, map[string]bool{}
		for _, row := range top {
			field := row[min(i, len(row)-1)]
			if _, k := s.format.parse(field); k == text {
				texts, distinct[field] = texts+1, true
			}
		}
		switch {
		case i == 0 && len(distinct) < len(top)*9/10, texts > 1 && 2*len(distinct) <= texts:
			return err
		case texts <= 1:
			numeric++
		}
	}
	if numeric < leastSamples {
		return err
	}
	return fmt.Errorf("%w\nIf each row is a feature and each column a sample, give --samples SHEET: a file whose "+
		"first column names the samples, and which holds %s", err, input.Quote(s.options.Target))
}

// leaveOutIndices drops the row numbers that R and pandas write, and unnamed columns that are empty.
func (s *rowScanner) leaveOutIndices() {
	dropped := map[*Column]bool{}
	for _, c := range s.counters {
		counts := !c.broken && !c.IsHelper
		switch {
		case isUnnamed(c.Key) && (counts || c.Observed() == 0):
			dropped[c.Column] = true
			s.unnamedColumns++
		case counts && IsIndexName(c.Key):
			dropped[c.Column] = true
			s.rowNumbers = append(s.rowNumbers, c.Key)
		case counts:
			s.warn("%s only counts the rows, but is tested; --ignore leaves it out", input.Quote(c.Key))
		}
	}
	s.Features = slices.DeleteFunc(s.Features, func(c *Column) bool { return dropped[c] })
}
