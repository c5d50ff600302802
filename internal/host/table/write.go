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

// Column is a CSV column of rows of type R.
type Column[R any] struct {
	Name  string
	Value func(R) string
}

// MeasureColumn is a column of measures.
func MeasureColumn[R any](name string, value func(R) float64) Column[R] {
	return Column[R]{name, func(row R) string { return Measure(value(row)) }}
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
