package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// columnScanner reads a table that has a column for each sample.
type columnScanner struct {
	*scanner
	reader  *table.Reader
	samples samples   // Those in the two classes.
	columns []int     // Of each of those.
	values  []float64 // Scratch for a feature's.
	name    int       // The column that names the features.
	ignored map[string]bool
	unseen  map[string]bool // Ignored names that no column or feature has had yet.
	held    int
}

// sheetRow is a sample as its sheet gives it.
type sheetRow struct {
	name   string
	record []string
	line   int
}

// Columns reads a table that has a row for each feature. The first column of the sheet names the table's columns, and
// the sheet holds the target and the helpers.
func Columns(openTable, openSheet Opener, options Options) (*Table, error) {
	s := &columnScanner{scanner: newScanner(options)}
	s.featuresInRows = true
	sheet, err := s.readSheet(openSheet)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, row := range sheet {
		names = append(names, row.name)
	}
	s.reader, err = openTable(names)
	if err != nil {
		return nil, err
	}
	s.readIgnored()
	inSheet, err := s.matchSamples(sheet)
	if err != nil {
		return nil, err
	}
	s.setFormat(s.reader)
	s.sortOtherColumns(inSheet)
	if err := eachRow(s.reader, s.add); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.checkNames(), s.finish("line", nil)); err != nil {
		return nil, err
	}
	if last := s.Features[len(s.Features)-1]; summaryName.MatchString(last.Key) && options.Only == "" {
		s.warn("the last row, %s, looks like a summary, but is tested; --ignore leaves it out", input.Quote(last.Key))
	}
	return s.Table, nil
}

func (s *columnScanner) readSheet(open Opener) (rows []sheetRow, err error) {
	reader, err := open([]string{s.options.Target})
	if err != nil {
		return nil, err
	}
	if err := s.findSampleColumns(reader); err != nil {
		return nil, err
	}
	nameColumn := 0
	if countsRows(reader, 0) && s.target != 1 {
		nameColumn = 1
	}
	if nameColumn == s.target {
		return nil, input.At(s.File, 0, "the first column must name the samples, but it is the target")
	}
	seen := map[string]bool{}
	err = eachRow(reader, func(record []string) error {
		name := table.Name(record[nameColumn])
		switch {
		case name == "":
			return reader.Fault("the sample has no name; the first column must name a column of the table")
		case seen[name]:
			return reader.Fault("the sample %s is listed twice; the first column must name the samples",
				input.Quote(name))
		case len(rows) == table.MaxColumns:
			return reader.Fault("lists over %s samples, the limit", table.Grouped(table.MaxColumns))
		}
		seen[name], rows = true, append(rows, sheetRow{name, slices.Clone(record), reader.Line})
		return nil
	})
	return rows, err
}

// countsRows reports whether a column has the name of an index, and counts the top rows.
func countsRows(reader *table.Reader, column int) bool {
	var c counter
	for _, row := range reader.Top {
		c.add(row[min(column, len(row)-1)])
	}
	return IsIndexName(reader.Header[column]) && !c.broken
}

// readIgnored takes --ignore to name columns or features. A feature's name is not known yet, so a value counts both
// whole and as a list.
func (s *columnScanner) readIgnored() {
	s.ignored, s.unseen = map[string]bool{}, map[string]bool{}
	for _, value := range s.options.Ignore {
		s.ignored[table.Name(value)] = value != ""
	}
	for _, name := range splitList(s.options.Ignore, isColumnOf(s.reader)) {
		if index := s.reader.Find(name); index >= 0 {
			s.ignored[s.reader.Header[index]] = true
		} else {
			s.ignored[table.Name(name)], s.unseen[table.Name(name)] = true, true
		}
	}
}

// matchSamples takes in the samples that both files have, and returns which of the table's columns the sheet names.
func (s *columnScanner) matchSamples(sheet []sheetRow) (inSheet map[int]bool, err error) {
	inSheet = map[int]bool{}
	var absent []string
	for _, row := range sheet {
		if s.reader.Find(row.name) < 0 {
			absent = append(absent, row.name)
			continue
		}
		column, err := requireOne(s.reader, row.name)
		if err != nil {
			return nil, err
		}
		if inSheet[column] {
			return nil, input.At(s.File, row.line, "the sample %s is listed twice", input.Quote(row.name))
		}
		inSheet[column] = true
		if s.ignored[s.reader.Header[column]] {
			continue
		}
		if _, kept := s.addSample(row.record, row.line, true); kept {
			s.columns = append(s.columns, column)
		}
	}
	if len(absent) == len(sheet) {
		return nil, input.At(s.reader.File, 0,
			"no column has the name of a sample in the first column of %s, such as %s; %s",
			s.File, input.Quote(absent[0]), input.Nearest(absent[0], s.reader.Header))
	}
	if absent != nil {
		s.warn("the table has no column for %s of the sheet, left out: %s",
			table.Plural(len(absent), "sample"), listNames(absent))
	}
	return inSheet, s.finishSheet()
}

// finishSheet checks the labels and the helpers, and gives each sample its helpers' variables.
func (s *columnScanner) finishSheet() error {
	if err := s.labels.check(s.File, s.Target, s.Sizes); err != nil {
		return fmt.Errorf("%w\n%s", err, strings.Join(s.Warnings, "\n")) // Absent samples may be the cause.
	}
	if err := cmp.Or(s.finishHelpers(s.File), s.checkMarks(s.helpers.list, nil), s.checkSize()); err != nil {
		return err
	}
	for i, class := range s.ClassOf {
		for _, h := range s.helpers.list {
			h.encode(h.values.at(i), s.helpers.row)
		}
		s.samples.add(int(class), s.helpers.row)
	}
	s.values = make([]float64, len(s.columns))
	return nil
}

// sortOtherColumns picks the column that names the features: the first that is no sample, index or ignored column.
// Of the rest, it counts those of text, and names those of numbers, which may be samples that the sheet lacks.
func (s *columnScanner) sortOtherColumns(inSheet map[int]bool) {
	s.name = -1
	var unlisted []string
	leading := true // No sample has come yet.
	for i, name := range s.reader.Header {
		leading = leading && !inSheet[i]
		switch {
		case inSheet[i] || s.ignored[name]:
		case countsRows(s.reader, i) || isUnnamed(name) && s.name >= 0:
			s.unnamedColumns++
		case s.name < 0 && (leading || s.hasText(i)):
			s.name = i
		case s.hasText(i):
			s.annotations = append(s.annotations, name)
		default:
			unlisted = append(unlisted, name)
		}
	}
	if unlisted != nil {
		s.warn("the sheet has no row for %s of the table, left out: %s",
			table.Plural(len(unlisted), "numeric column"), listNames(unlisted))
	}
}

func (s *columnScanner) hasText(column int) bool {
	return slices.ContainsFunc(s.reader.Top, func(row []string) bool {
		_, k := s.format.parse(row[min(column, len(row)-1)])
		return k == text
	})
}

func (s *columnScanner) add(record []string) error {
	name := ""
	if s.name >= 0 {
		name = strings.Clone(table.Name(record[s.name]))
	}
	switch {
	case s.ignored[name]:
		for _, piece := range append(strings.Split(name, ","), name) {
			delete(s.unseen, table.Name(piece))
		}
		return nil
	case s.options.Only != "" && name != table.Name(s.options.Only):
		return nil
	case len(s.Features) == table.MaxColumns:
		return s.reader.Fault("has over %s features, the limit", table.Grouped(table.MaxColumns))
	}
	c := s.addFeature(name, s.reader.Line, new(s.newContent()))
	c.add(s.readFeature(c, record), &s.samples)
	s.held += s.releaseUnneeded(c)
	if s.options.Hold != HoldNothing && !s.fits(s.held) {
		s.releaseFeatures()
	}
	return s.checkSize()
}

// readFeature gives a feature's value in each sample. It lasts until the next call.
func (s *columnScanner) readFeature(c *Column, record []string) []float64 {
	for i, column := range s.columns {
		field := record[column]
		x, k := s.format.parse(field)
		c.count(k, field, s.reader.Line)
		if s.options.transforms() && k.isNumber() {
			x = s.transform(c, x, field, s.reader.Line)
		}
		s.values[i] = x
	}
	return s.values
}

// checkNames refuses a name in --ignore or --fit that turned out to be nobody's.
func (s *columnScanner) checkNames() error {
	for _, name := range splitList(s.options.Ignore, isColumnOf(s.reader)) {
		if s.unseen[table.Name(name)] {
			return input.At(s.File, 0, "no column or feature is named %s, which --ignore names", input.Quote(name))
		}
	}
	switch only := input.Quote(s.options.Only); {
	case s.options.Only == "" || len(s.Features) == 1:
		return nil
	case len(s.Features) > 1:
		return input.At(s.File, s.Features[1].place, "two features are named %s; rename the one that is not meant",
			only)
	default:
		return input.At(s.File, 0, "no feature is named %s, which --fit names", only)
	}
}
