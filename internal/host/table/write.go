// Package table reads and writes CSV files, and prints tables for a terminal.
package table

import (
	"encoding/csv"
	"io"
	"iter"
	"strings"
)

// Text keeps a user's text from being run as a spreadsheet formula, by the usual leading apostrophe.
func Text(text string) string {
	if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}

// Column is a column of rows of type R, in a CSV file, in a terminal or on a page.
type Column[R any] struct {
	Name  string
	Value func(R) string
	// Number, if set, gives the number that Value shows before it was rounded. A page filters and sorts by it.
	Number func(R) float64
}

// RoundedColumn is a column of numbers, which format rounds.
func RoundedColumn[R any](name string, format func(float64) string, number func(R) float64) Column[R] {
	return Column[R]{Name: name, Value: func(row R) string { return format(number(row)) }, Number: number}
}

// BriefColumn is a column of numbers for a reader.
func BriefColumn[R any](name string, number func(R) float64) Column[R] {
	return RoundedColumn(name, Brief, number)
}

// MeasureColumn is a column of measures.
func MeasureColumn[R any](name string, value func(R) float64) Column[R] {
	return RoundedColumn(name, Measure, value)
}

// Write writes a header and the rows.
func Write[R any](w io.Writer, columns []Column[R], rows iter.Seq[R]) error {
	out, record := csv.NewWriter(w), make([]string, len(columns))
	for i, column := range columns {
		record[i] = column.Name
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range rows {
		for i, column := range columns {
			record[i] = column.Value(row)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
