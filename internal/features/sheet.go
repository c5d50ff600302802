package features

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
)

// sheet is the file that has a row for each sample of a table with features in rows. It is held whole.
type sheet struct {
	reader *table.Reader
	rows   []sheetRow
	naming []int // The columns that could name the samples, with the likeliest first.
}

type sheetRow struct {
	record []string
	line   int
}

func (r sheetRow) name(column int) string { return table.Name(r.record[column]) }

// names are the different names in a column, in their order.
func (s *sheet) names(column int) (names []string) {
	seen := map[string]bool{"": true}
	for _, row := range s.rows {
		if name := row.name(column); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// holdsText reports whether a column has a name that is no number.
func (s *sheet) holdsText(column int) bool {
	return slices.ContainsFunc(s.names(column), func(name string) bool { return !table.IsNumber(name) })
}

// title is a column's name for a message.
func (s *sheet) title(column int) string { return columnTitle(s.reader, column) }

// columnTitle is a column's name in quotes or, if it has none, its place.
func columnTitle(reader *table.Reader, column int) string {
	if reader.Header[column] == "" {
		return strconv.Itoa(column + 1)
	}
	return input.Quote(reader.Header[column])
}

func (p *pass) readSheet(file *tablefile.File) (*sheet, error) {
	reader, err := p.openSamples(file)
	if err != nil {
		return nil, err
	}
	if err := p.findSampleColumns(reader); err != nil {
		return nil, err
	}
	p.learnGrouping(reader, p.helperColumns())
	s := &sheet{reader: reader}
	err = eachRow(reader, func(record []string) error {
		if len(s.rows) == table.MaxColumns {
			return reader.Fault("lists over %s samples, the limit", table.Grouped(table.MaxColumns))
		}
		s.rows = append(s.rows, sheetRow{slices.Clone(record), reader.Line})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, s.findNaming(p.options.SampleColumn, p.target)
}

// findNaming lists the columns that could name the samples: the given one, or else any that has a different name for
// most of them. Row numbers come last.
func (s *sheet) findNaming(given string, target int) error {
	if given != "" {
		column, err := s.reader.Require(given)
		if err == nil && s.names(column) == nil {
			err = input.At(s.reader.File, 0, "the column %s, which --sample-column names, is empty", input.Quote(given))
		}
		s.naming = []int{column}
		return err
	}
	var indices []int
	for column := range s.reader.Header {
		switch {
		case column == target || 2*len(s.names(column)) <= len(s.rows):
		case countsRows(s.reader, column):
			indices = append(indices, column)
		default:
			s.naming = append(s.naming, column)
		}
	}
	if s.naming = append(s.naming, indices...); s.naming == nil {
		return input.At(s.reader.File, 0, "a column besides the target must name the samples, but none has a "+
			"different name in most rows; if one should serve, name it with --sample-column")
	}
	return nil
}

// wanted lists the sample names by which the reader recognises the table's header line. From any column of the sheet
// but the likeliest it leaves out numbers, such as ages, since a row of data might hold those too.
func (s *sheet) wanted() []string {
	wanted := s.names(s.naming[0])
	for _, column := range s.naming {
		names := s.names(column)
		wanted = append(wanted, slices.DeleteFunc(append(names, stems(names)...), table.IsNumber)...)
	}
	return wanted
}

// addSamples takes in the samples that both files have, and returns which of the table's columns the sheet names.
func (s *featureRows) addSamples(sheet *sheet, m match) (inSheet map[int]bool, err error) {
	inSheet, used := map[int]bool{}, map[int]bool{}
	var absent []string
	for _, row := range sheet.rows {
		name := row.name(m.sheetColumn)
		column, found := m.columns[name]
		if found {
			inSheet[column] = true
		}
		switch {
		case s.isDropped(sheet.reader, row.record):
			continue
		case name == "":
			return nil, input.At(s.File, row.line, "the sample has no name in the column %s",
				sheet.title(m.sheetColumn))
		case !found:
			absent = append(absent, name)
			continue
		case used[column]:
			return nil, input.At(s.File, row.line, "the sample %s is listed twice", input.Quote(name))
		}
		if _, err := s.reader.Require(s.reader.Header[column]); err != nil {
			return nil, err
		}
		used[column] = true
		delete(s.unseen, name) // --ignore may name a sample as the sheet does.
		if !s.ignored[s.reader.Header[column]] && !s.ignored[name] && s.addSample(row.record, row.line) {
			s.columns = append(s.columns, column)
		}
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
