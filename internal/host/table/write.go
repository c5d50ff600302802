// Package table reads and writes CSV files, and prints tables for a terminal.
package table

import (
	"encoding/csv"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
)

// NA is written where there is no value.
const NA = "NA"

func format(x float64, digits int) string {
	switch {
	case math.IsNaN(x):
		return NA
	case x == 0:
		return "0"
	}
	return strings.TrimPrefix(strconv.FormatFloat(x, 'g', digits, 64), "+") // R and pandas read Inf.
}

// Measure gives a number to 8 significant digits.
func Measure(x float64) string { return format(x, 8) }

// Brief gives a number to 3 significant digits, for a reader. It spells out thousands.
func Brief(x float64) string {
	if size := math.Abs(x); size >= 999.5 && size < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return format(x, 3)
}

// PlusMinus gives a value to the digits that its standard error supports, as in "0.0503 ± 0.0005".
func PlusMinus(value, se float64) string {
	if !(se > 0) || math.IsInf(se, 0) {
		return Brief(value)
	}
	places := int(math.Ceil(-math.Log10(se / 2)))
	if places > 9 || math.Abs(value) >= 1e9 {
		return Brief(value) + " ± " + format(se, 1)
	}
	fixed := func(x float64) string { return strconv.FormatFloat(x, 'f', max(places, 0), 64) }
	if text := fixed(value); strings.Trim(text, "-0.") == "" {
		value = 0 // Not −0.000.
	}
	return fixed(value) + " ± " + fixed(se)
}

// AppendFull appends a number with every digit that it needs to be read back exactly.
func AppendFull(line []byte, x float64) []byte {
	switch {
	case math.IsNaN(x):
		return append(line, NA...)
	case math.IsInf(x, 1):
		return append(line, "Inf"...)
	}
	return strconv.AppendFloat(line, x, 'g', -1, 64)
}

// Count gives a whole number.
func Count(n int64) string { return strconv.FormatInt(n, 10) }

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
