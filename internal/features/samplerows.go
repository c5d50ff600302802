package features

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// Rows wait in a batch, so that a sink can keep a feature's sums in registers while it takes in many values.
const (
	batchRows   = 64
	batchValues = 1 << 19 // 4 MB. A wide table's batch has fewer rows.
)

// sampleRows reads a table that has a row for each sample.
type sampleRows struct {
	*pass
	reader *table.Reader
	// Every row walks through these two, so they lie together in memory, and not among the features.
	columns  []int     // By feature.
	contents []content // By column.

	batch    [][]float64        // By row and then feature.
	values   [batchRows]float64 // One feature's, in the batch.
	suspects []suspect
	layout   layout
}

// suspect is a feature that may be only the row numbers.
type suspect struct {
	*Feature
	counter counter
}

func readSamplesInRows(p *pass, source Source) error {
	reader, err := p.openSamples(source.Table)
	if err != nil {
		return err
	}
	s := &sampleRows{pass: p, reader: reader, contents: make([]content, len(reader.Header))}
	if err := s.findSampleColumns(reader); err != nil {
		return s.orTransposed(err)
	}
	if err := cmp.Or(s.findDrops(reader), s.chooseFeatures()); err != nil {
		return err
	}
	s.learnGrouping(reader, append(s.helperColumns(), s.columns...))
	s.layout, s.loading.skip = s.newLayout(), len(s.Features)/featuresScored
	for range min(batchValues/max(len(s.Features), 1), batchRows) {
		s.batch = append(s.batch, make([]float64, len(s.Features)))
	}
	if err := eachRow(reader, s.addRow); err != nil {
		return err
	}
	if err := cmp.Or(s.giveBatch(), s.checkLabels(), s.checkHelpers()); err != nil {
		return err
	}
	s.leaveOutRowNumbers()
	if err := s.finish(); err != nil {
		return err
	}
	if warning := s.layout.warning(); warning != "" { // It puts every other in doubt, so it comes first.
		s.Warnings = slices.Insert(s.Warnings, 0, warning)
	}
	return nil
}

func (s *sampleRows) chooseFeatures() error {
	ignored := map[string]bool{s.Target: true}
	for _, name := range splitList(s.options.Ignore, s.reader.Has) {
		column := s.reader.Find(name)
		if column < 0 {
			return s.reader.NoColumn(name)
		}
		ignored[s.reader.Header[column]] = true
	}
	if s.options.Only != "" {
		return s.chooseOnly(ignored)
	}
	leading := true // Only columns with the name of an index have come so far.
	for column, name := range s.reader.Header {
		switch {
		case isUnnamed(name) && (column == 0 || strings.HasPrefix(name, "Unnamed: 0")): // R's or pandas' row names.
			s.unnamedColumns++
		case ignored[name]:
		case leading || isUnnamed(name):
			s.suspects = append(s.suspects, suspect{Feature: s.choose(column)})
		default:
			s.choose(column)
		}
		leading = leading && isIndexName(name)
	}
	return nil
}

func (s *sampleRows) chooseOnly(ignored map[string]bool) error {
	column, err := s.reader.Require(s.options.Only)
	if err != nil {
		return err
	}
	if f := s.choose(column); ignored[f.Key] || f.IsHelper {
		return input.Errorf("--fit needs a feature, not the target, the helper or an ignored column")
	}
	return nil
}

func (s *sampleRows) choose(column int) *Feature {
	s.columns = append(s.columns, column)
	f := s.addFeature(s.reader.Header[column], column+1, &s.contents[column])
	f.IsHelper = s.isHelper(column)
	return f
}

func (s *sampleRows) addRow(record []string) error {
	for i := range s.suspects {
		s.suspects[i].counter.add(record[s.suspects[i].place-1])
	}
	kept := !s.isDropped(s.reader, record) && s.addSample(record, s.reader.Line)
	if s.labels.hopeless() {
		return s.checkLabels()
	}
	if !kept {
		return nil
	}
	waiting := len(s.samples.Classes)
	s.layout.add(record, s.samples.Classes[waiting-1])
	s.parseRow(record, s.batch[waiting-1])
	if waiting == len(s.batch) {
		return s.giveBatch()
	}
	return nil
}

func (s *sampleRows) parseRow(record []string, values []float64) {
	line, transforms := s.reader.Line, s.options.transforms()
	for i, column := range s.columns {
		field := record[column]
		x, k := s.format.parse(field)
		s.contents[column].count(k, field, line)
		if transforms && k.isNumber() {
			x = s.transform(s.Features[i], x, field, line)
		}
		values[i] = x
	}
}

// giveBatch hands the waiting rows to the sink, a feature at a time.
func (s *sampleRows) giveBatch() error {
	rows := s.batch[:len(s.samples.Classes)]
	if len(rows) == 0 {
		return nil
	}
	if err := s.announce(); err != nil {
		return err
	}
	values := s.values[:len(rows)]
	for i, f := range s.Features {
		for r, row := range rows {
			values[r] = row[i]
		}
		if err := s.give(f, values); err != nil {
			return err
		}
	}
	s.samples.Classes, s.samples.Helpers = s.samples.Classes[:0], s.samples.Helpers[:0]
	return nil
}

func (s *sampleRows) checkLabels() error {
	return s.orTransposed(s.labels.check(s.File, s.Target, s.Sizes))
}

// orTransposed adds a pointer to --samples to a fault of the target, if the first column's top rows could be the names
// of features.
func (s *sampleRows) orTransposed(err error) error {
	names := slices.Compact(slices.Sorted(slices.Values(s.topTexts(s.reader, 0))))
	if err == nil || s.target > 0 || len(names) < max(len(s.reader.Top), 3) {
		return err
	}
	return fmt.Errorf("%w\nIf each row is a feature and each column a sample, give --samples SHEET: a file that "+
		"names the samples, and holds %s", err, input.Quote(s.options.Target))
}

// topTexts are the fields in a column's top rows that are neither numbers nor gaps.
func (p *pass) topTexts(reader *table.Reader, column int) []string {
	return slices.DeleteFunc(slices.Collect(reader.TopOf(column)), func(field string) bool {
		_, k := p.format.parse(field)
		return k != text
	})
}

// leaveOutRowNumbers drops the row numbers that R and pandas write, and unnamed columns that are empty.
func (s *sampleRows) leaveOutRowNumbers() {
	dropped := map[*Feature]bool{}
	for _, f := range s.suspects {
		counts := !f.counter.broken && !f.IsHelper
		switch {
		case isUnnamed(f.Key) && (counts || f.Observed() == 0):
			dropped[f.Feature] = true
			s.unnamedColumns++
		case counts && isIndexName(f.Key):
			dropped[f.Feature] = true
			s.rowNumbers = append(s.rowNumbers, f.Key)
		case counts:
			s.warn("%s only counts the rows, but is tested; --ignore leaves it out", input.Quote(f.Key))
		}
	}
	s.Features = slices.DeleteFunc(s.Features, func(f *Feature) bool { return dropped[f] })
}
