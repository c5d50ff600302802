package table

import (
	"fmt"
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

// Percent gives a share to two digits, and to three where two would make it 100%.
func Percent(share float64) string {
	switch {
	case share == 0, share == 1, share >= 0.0995 && share < 0.995:
		return fmt.Sprintf("%.0f%%", 100*share)
	case share >= 0.00995:
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.2f%%", 100*share)
}
