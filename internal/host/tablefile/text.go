package tablefile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/imputesim/internal/host/table"
)

var lineEnds = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

// asCSV writes a sheet's values, with all their digits.
func (w *workbook) asCSV(of sheet, s *survey) (*bytes.Buffer, error) {
	rows, err := w.book.Rows(of.name)
	if err != nil {
		return nil, w.damaged(err)
	}
	text := &bytes.Buffer{}
	out, carried := csv.NewWriter(text), map[merge]string{}
	for number := 1; rows.Next(); number++ {
		row, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, w.damaged(err)
		}
		for i := range row {
			row[i] = cmp.Or(s.shown[place{number, i + 1}], lineEnds.Replace(row[i]))
		}
		if err := out.Write(w.fillMerged(row, number, s.merged[number], carried)); err != nil {
			return nil, err
		}
		if text.Len() > mostWorkbookBytes {
			return nil, w.tooLarge()
		}
	}
	out.Flush()
	if err := rows.Close(); err != nil {
		return nil, w.damaged(fmt.Errorf("%s: %w", of.name, err))
	}
	return text, nil
}

// fillMerged gives a row the values of the merged ranges that began above it, which are in carried, and adds those
// that start in it. A value goes only down: across, it would turn a title into a header, or one sample into several.
// Nor does a wanted name, which would turn the second line of a header into a row with that label.
func (w *workbook) fillMerged(row []string, number int, starting []merge, carried map[merge]string) []string {
	for m, value := range carried {
		row = append(row, make([]string, max(m.column-len(row), 0))...)
		row[m.column-1] = value
		if m.lastRow == number {
			delete(carried, m)
		}
	}
	for _, m := range starting {
		if m.lastRow > number && m.column <= len(row) && !w.wanted[table.Loosely(row[m.column-1])] {
			carried[m] = row[m.column-1]
		}
	}
	return row
}
