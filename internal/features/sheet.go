package features

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
)

// sheetRow is a sample as its sheet gives it.
type sheetRow struct {
	name   string
	record []string
	line   int
}

// readSheet reads the sheet of samples. Its first column, after any row numbers, names the table's columns.
func (s *featureRows) readSheet(file *tablefile.File) (rows []sheetRow, err error) {
	reader, err := s.openSamples(file)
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
	err = eachRow(reader, func(record []string) error {
		name := table.Name(record[nameColumn])
		switch {
		case name == "":
			return reader.Fault("the sample has no name; the first column must name a column of the table")
		case len(rows) == table.MaxColumns:
			return reader.Fault("lists over %s samples, the limit", table.Grouped(table.MaxColumns))
		}
		rows = append(rows, sheetRow{name, slices.Clone(record), reader.Line})
		return nil
	})
	return rows, err
}

// matchSamples takes in the samples that both files have, and returns which of the table's columns the sheet names.
func (s *featureRows) matchSamples(sheet []sheetRow) (inSheet map[int]bool, err error) {
	inSheet = map[int]bool{}
	var absent []string
	for _, row := range sheet {
		if !s.reader.Has(row.name) {
			absent = append(absent, row.name)
			continue
		}
		column, err := s.reader.Require(row.name)
		if err != nil {
			return nil, err
		}
		if inSheet[column] {
			return nil, input.At(s.File, row.line, "the sample %s is listed twice", input.Quote(row.name))
		}
		inSheet[column] = true
		if !s.ignored[s.reader.Header[column]] && s.addSample(row.record, row.line) {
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
	if err := s.labels.check(s.File, s.Target, s.Sizes); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, strings.Join(s.Warnings, "\n")) // Absent samples may be the cause.
	}
	return inSheet, cmp.Or(s.checkHelpers(), s.checkMarks())
}
